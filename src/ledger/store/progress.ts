// How far a tenant's events and batches have got.

import { ALL_TENANTS, type Queryable } from "../../db/database.js";
import type { Lane } from "../model/states.js";
import type { Tally } from "./tallies.js";

export type Count = Pick<Tally, "channel" | "state" | "reason" | "count">;

export interface BatchRow {
  tenant: string;
  id: string;
  /** What a cursor knows it by: its id or, in a list of all tenants, its tenant and id. */
  name: string;
  position: number;
  open: boolean;
  cancelledAt: Date | null;
}

const READ_WHOLE_UP_TO = 2_000;
const NEWEST = Number.MAX_SAFE_INTEGER;

// A batch has no row of its own, so batches are ordered by the id of their first task. One that has no task yet, and
// waits to be expanded, counts as the newest.
const listBatches = (tenants: string, name: string): string => `
  select tenant, id, name, position,
    exists (select from counterfoil.all_events e where e.tenant = page.tenant and is_open and batch = page.id) as open,
    (select first_at from counterfoil.all_cancellations c
      where c.tenant = page.tenant and scope = 'batch' and key = page.id) as "cancelledAt"
  from (
    select * from (
      select tenant, key as id, ${name} as name, coalesce(
        (select id from counterfoil.all_tasks t where t.tenant = tally.tenant and batch >= key and batch <= key
          order by batch, id limit 1),
        case when sum(entered - departed) > 0 then $5::bigint else 0 end) as position
      from counterfoil.live_tallies tally
      where ${tenants} and scope = 'batch' and strpos(lower(key collate "default"), lower($1)) > 0
      group by tenant, key offset 0) batches
    where $2::bigint is null or (position, name) < ($2, $3) order by position desc, name desc limit $4) page
  order by position desc, name desc`;

const LIST_OWN_BATCHES = listBatches("tenant = counterfoil.tenant()", "key");
const LIST_ALL_BATCHES = listBatches("true", "tenant || '/' || key");

const COUNT_BATCHES = `
  select tenant, key, channel, state, reason, sum(entered - departed) as count from counterfoil.live_tallies
  where tenant = any($1::text[]) and scope = 'batch' and key = any($2::text[]) group by 1, 2, 3, 4, 5`;

const COUNT_SMALL_EVENT = `
  select s.channel, s.state, s.reason, count(*) as count
  from counterfoil.tasks t join counterfoil.task_states s using (id) where t.event_id = $1 group by 1, 2, 3
  union all
  select '', 'unexpanded', '', count(*) from counterfoil.pending where lane = $2 and occurred_at = $3 and event_id = $1`;

// Reading a large batch whole, or a tenant's whole queue, could take long. The first read finds the answer for a small
// batch, the second for any batch that is not behind a long queue, and otherwise they give a time that may be later.
const nextDueOf = (column: "batch" | "event_id"): string => `
  select least(
    (select min(s.next_at) from (
        select id from counterfoil.all_tasks where tenant = $1 and ${column} >= $2 and ${column} <= $2
        order by ${column} limit ${READ_WHOLE_UP_TO}) t,
      lateral (select next_at from counterfoil.all_task_states where id = t.id and closed_at is null offset 0) s),
    (select min(first.next_at)
      from unnest(array['email', 'sms']) as channels (name), unnest(array['transactional', 'bulk']) as lanes (name),
        unnest(array[true, false]) as kinds (is_essential),
      lateral (
        select next_at from (
          select next_at, ${column === "batch" ? "batch" : "tallied_event"} as owner from counterfoil.all_task_states
          where closed_at is null and state not in ('in_flight', 'accepted', 'uncertain') and $3
            and (channel, lane, essential, tenant) = (channels.name, lanes.name, is_essential, $1)
          order by next_at limit 5000) soonest
        where owner = $2 limit 1) first)) as at`;

const NEXT_DUE = { batch: nextDueOf("batch"), event: nextDueOf("event_id") };

/** When the next of an event's or a batch's open tasks is due. `size` is how many tasks it has in all. */
export async function readNextDue(
  db: Queryable,
  { tenant, scope, id }: { tenant: string; scope: "event" | "batch"; id: string },
  size: number,
): Promise<Date | null> {
  return (await db.query<{ at: Date | null }>(NEXT_DUE[scope], [tenant, id, size > READ_WHOLE_UP_TO]))[0]?.at ?? null;
}

/** Newest first. */
export function readBatches(
  db: Queryable,
  contains: string,
  after: { position: string; name: string } | undefined,
  limit: number,
): Promise<BatchRow[]> {
  const sql = db.tenant === ALL_TENANTS ? LIST_ALL_BATCHES : LIST_OWN_BATCHES;
  return db.query<BatchRow>(sql, [contains, after?.position, after?.name, limit, NEWEST]);
}

/** One list of counts for each batch, in their order. */
export async function countBatches(db: Queryable, batches: BatchRow[]): Promise<Count[][]> {
  const counts = new Map(batches.map(({ tenant, id }): [string, Count[]] => [`${tenant}/${id}`, []]));
  const wanted = [[...new Set(batches.map(({ tenant }) => tenant))], batches.map(({ id }) => id)];
  for (const count of await db.query<Count & { tenant: string; key: string }>(COUNT_BATCHES, wanted)) {
    counts.get(`${count.tenant}/${count.key}`)?.push(count);
  }
  return [...counts.values()];
}

/** A small event has no tallies of its own, so its rows are counted. */
export function countSmallEvent(db: Queryable, id: string, event: { lane: Lane; occurredAt: Date }): Promise<Count[]> {
  return db.query<Count>(COUNT_SMALL_EVENT, [id, event.lane, event.occurredAt]);
}
