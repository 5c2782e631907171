import type { Queryable } from "../../db/database.js";
import type { State } from "../model/states.js";

export interface CancelledScope {
  scope: "event" | "batch";
  key: string;
  /** When it was last cancelled. */
  at: Date;
  /** It has tallies of its own, and an index in id order. A small event has neither, and is read whole. */
  tallied: boolean;
}

export interface CancelledTask {
  id: number;
  state: State;
  /** It was replayed after the cancel, which overrides that. */
  replayed: boolean;
}

// The subquery reads one state for each task. As a join, it may be planned as a walk over every state from the first.
function withStates(tasks: string): string {
  return `
    select id, (select state from counterfoil.task_states where id = t.id), coalesce(replayed_at > $2, false) as replayed
    from counterfoil.tasks t where ${tasks}`;
}

const OF_BATCH = withStates("batch = $1 and id > $3 order by id limit $4");
const OF_LARGE_EVENT = withStates("event_id = $1 and tallied and id > $3 order by id limit $4");
const OF_SMALL_EVENT = withStates("event_id = $1");

const HAS_PENDING = `
  select from counterfoil.events e join counterfoil.pending p
    on (p.lane, p.occurred_at, p.event_id) = (e.lane collate "C", e.occurred_at, e.id)
  where e.id = $1 limit 1`;

export async function hasPendingRecipients(db: Queryable, eventId: string): Promise<boolean> {
  return (await db.query(HAS_PENDING, [eventId])).length > 0;
}

/** The next page of a cancelled event's or batch's tasks. */
export function readCancelledTasks(
  db: Queryable,
  { scope, key, at, tallied }: CancelledScope,
  afterId: number,
  limit: number,
): Promise<CancelledTask[]> {
  if (!tallied) return db.query(OF_SMALL_EVENT, [key, at]);
  return db.query(scope === "batch" ? OF_BATCH : OF_LARGE_EVENT, [key, at, afterId, limit]);
}
