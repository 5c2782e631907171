// How far a tenant's events and batches have got.

import type { Queryable } from "../../db/database.js";
import type { Lane } from "../model/states.js";
import type { Tally } from "./tallies.js";

export type Count = Pick<Tally, "channel" | "state" | "reason" | "count">;

export interface BatchRow {
  id: string;
  position: number;
  open: boolean;
  cancelledAt: Date | null;
}

const NEWEST = Number.MAX_SAFE_INTEGER;

// A batch has no row of its own, so its first task dates it. One that only waits to be expanded is the newest.
const LIST_BATCHES = `
  select id, position, exists (select from counterfoil.events where is_open and batch = page.id) as open,
    (select first_at from counterfoil.cancellations where scope = 'batch' and key = page.id) as "cancelledAt"
  from (
    select id, position from (
      select key as id, coalesce(
        (select id from counterfoil.tasks where batch >= key and batch <= key order by batch, id limit 1),
        case when sum(entered - departed) > 0 then $5::bigint else 0 end) as position
      from counterfoil.live_tallies
      where tenant = counterfoil.tenant() and scope = 'batch' and strpos(lower(key collate "default"), lower($1)) > 0
      group by key offset 0) batches
    where $2::bigint is null or (position, id) < ($2, $3) order by position desc, id desc limit $4) page
  order by position desc, id desc`;

const COUNT_BATCHES = `
  select key, channel, state, reason, sum(entered - departed) as count from counterfoil.live_tallies
  where tenant = counterfoil.tenant() and scope = 'batch' and key = any($1::text[]) group by key, channel, state, reason`;

const COUNT_SMALL_EVENT = `
  select s.channel, s.state, s.reason, count(*) as count
  from counterfoil.tasks t join counterfoil.task_states s using (id) where t.event_id = $1 group by 1, 2, 3
  union all
  select '', 'unexpanded', '', count(*) from counterfoil.pending where lane = $2 and occurred_at = $3 and event_id = $1`;

/** Newest first. */
export function readBatches(
  db: Queryable,
  contains: string,
  after: { position: string; id: string } | undefined,
  limit: number,
): Promise<BatchRow[]> {
  return db.query<BatchRow>(LIST_BATCHES, [contains, after?.position, after?.id, limit, NEWEST]);
}

export async function countBatches(db: Queryable, ids: string[]): Promise<Map<string, Count[]>> {
  const counts = new Map(ids.map((id): [string, Count[]] => [id, []]));
  for (const count of await db.query<Count & { key: string }>(COUNT_BATCHES, [ids])) counts.get(count.key)?.push(count);
  return counts;
}

/** A small event has no tallies of its own, so its rows are counted. */
export function countSmallEvent(db: Queryable, id: string, event: { lane: Lane; occurredAt: Date }): Promise<Count[]> {
  return db.query<Count>(COUNT_SMALL_EVENT, [id, event.lane, event.occurredAt]);
}
