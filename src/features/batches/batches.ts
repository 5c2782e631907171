import type { Database } from "../../db/database.js";
import type { Page } from "../../http/shared/schemas.js";
import type { Progress } from "../events/schema.js";
import { type Count, progressOf } from "../status/status.js";
import type { BatchQuery } from "./schema.js";

interface BatchRow {
  id: string;
  position: number;
  open: boolean;
  cancelledAt: Date | null;
}

const NEWEST = Number.MAX_SAFE_INTEGER;

// A batch has no row of its own, so its first task dates it. One that only waits to be expanded is the newest.
const LIST = `
  select id, position, exists (select from counterfoil.events where is_open and batch = page.id) as open,
    (select first_at from counterfoil.cancellations where scope = 'batch' and key = page.id) as "cancelledAt"
  from (
    select id, position from (
      select key as id, coalesce(
        (select id from counterfoil.tasks where batch >= key and batch <= key order by batch, id limit 1),
        case when sum(entered - departed) > 0 then $5::bigint else 0 end) as position
      from counterfoil.live_tallies where scope = 'batch' and strpos(lower(key collate "default"), lower($1)) > 0
      group by key offset 0) batches
    where $2::bigint is null or (position, id) < ($2, $3) order by position desc, id desc limit $4) page
  order by position desc, id desc`;

const COUNT = `
  select key, channel, state, reason, sum(entered - departed) as count from counterfoil.live_tallies
  where scope = 'batch' and key = any($1::text[]) group by key, channel, state, reason`;

/** Newest first. */
export function listBatches(db: Database, query: BatchQuery & { limit: number }): Promise<Page<Progress>> {
  const { contains = "", cursor, limit } = query;
  const [, position, id] = /^(\d+):(.*)$/s.exec(cursor ?? "") ?? [];
  return db.transaction(
    async (tx) => {
      const rows = await tx.query<BatchRow>(LIST, [contains, position, id, limit + 1, NEWEST]);
      const page = rows.slice(0, limit);
      const counts = new Map(page.map((batch): [string, Count[]] => [batch.id, []]));
      for (const count of await tx.query<Count & { key: string }>(COUNT, [[...counts.keys()]])) {
        counts.get(count.key)?.push(count);
      }
      const last = page.at(-1);
      return {
        items: page.map((batch) => progressOf("batch", batch.id, counts.get(batch.id) ?? [], batch, tx.now)),
        nextCursor: last && rows.length > limit ? `${last.position}:${last.id}` : null,
      };
    },
    { snapshot: true, byIndex: true },
  );
}
