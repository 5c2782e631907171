// Counts a tenant's tasks that could not be rendered, by the template revision that they were rendered with.
import type { Queryable } from "../../db/database.js";
import type { Reason } from "../model/reasons.js";
import { listTaskIds } from "./task-lists.js";

/** For each reason, only this many of the newest tasks are looked at. */
const MAX_COUNTED = 5_000;

const RENDER_REASONS: readonly Reason[] = [
  "missing_variable",
  "render_failed",
  "message_too_large",
  "too_many_segments",
  "invalid_data",
  "unknown_template",
];

export interface RenderFailures {
  type: string;
  revision: number | null;
  reason: Reason;
  count: number;
  lastAt: Date;
}

const GROUP = `
  select e.type, t.template_revision as revision, s.reason, count(*) as count, max(s.closed_at) as "lastAt"
  from counterfoil.tasks t join counterfoil.task_states s on s.id = t.id join counterfoil.events e on e.id = t.event_id
  where t.id = any($1::bigint[]) and t.erased_at is null and e.purged = 'nothing' and e.content is null
  group by 1, 2, 3 order by 2 desc nulls last, 4 desc`;

/** Leaves out tasks whose content is gone, since those cannot be decided again. */
export async function countRenderFailures(db: Queryable): Promise<{ groups: RenderFailures[]; isPartial: boolean }> {
  const lists: number[][] = [];
  for (const reason of RENDER_REASONS) {
    lists.push(await listTaskIds(db, { state: "failed_terminal", reason }, Number.MAX_SAFE_INTEGER, MAX_COUNTED));
  }
  const groups = await db.query<RenderFailures>(GROUP, [lists.flat()]);
  return { groups, isPartial: lists.some((ids) => ids.length === MAX_COUNTED) };
}
