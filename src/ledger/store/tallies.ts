import { ALL_TENANTS, type Database, type Queryable } from "../../db/database.js";
import type { Tallied } from "./tally-deltas.js";

export type TallyScope = "all" | "batch" | "event";

export type Tally = Pick<Tallied, "channel" | "lane" | "state" | "reason"> & {
  count: number;
  /** How many have ever entered this state for this reason. It is exact for the installation, but not for one tenant. */
  entered: number;
};

const READ_TALLIES = `
  select channel, lane, state, reason, sum(entered - departed) as count, sum(entered) as entered
  from counterfoil.live_tallies where tenant = counterfoil.tenant() and scope = $1 and key = $2
  group by channel, lane, state, reason`;

// It reads the tables and not `live_tallies`, which splits each delta by tenant: the totals have no use for that.
const READ_TOTALS = `
  select channel, lane, state, reason, sum(entered - departed) as count, sum(entered) as entered from (
    select channel, lane, state, reason, entered, departed from counterfoil.tallies where tenant = '*' and scope = 'all' and key = ''
    union all
    select channel, lane, state, reason, entered, departed from counterfoil.tally_deltas) counted
  group by channel, lane, state, reason`;

const ROLL_UP_PAGE_SIZE = 50_000;

// One statement, so that the views and the delete see the same deltas. A state that a tenant's tasks only passed through
// is not written for that tenant, which with many tenants saves most of the rows.
const ROLL_UP = `
  with page as materialized (
    select array(select ctid from counterfoil.tally_deltas limit ${ROLL_UP_PAGE_SIZE}) as rows
  ), scoped as (
    insert into counterfoil.tallies as tally (tenant, scope, key, channel, lane, state, reason, entered, departed)
    select tenant, scope, key, channel, lane, state, reason, sum(entered), sum(departed)
    from counterfoil.tally_deltas_by_scope where row = any((select rows from page)::tid[])
    group by tenant, scope, key, channel, lane, state, reason
    having sum(entered) <> sum(departed) or tenant = '*' or scope <> 'all'
    on conflict (tenant, scope, key, channel, lane, state, reason) do update
    set entered = tally.entered + excluded.entered, departed = tally.departed + excluded.departed
  ), bucketed as (
    insert into counterfoil.objective_buckets as bucket
    select due_at, channel, lane, sum(eligible), sum(good), sum(handed_off), sum(unsent)
    from counterfoil.tally_deltas_by_due where row = any((select rows from page)::tid[])
    group by due_at, channel, lane
    on conflict (due_at, channel, lane) do update
    set eligible = bucket.eligible + excluded.eligible, good = bucket.good + excluded.good,
      handed_off = bucket.handed_off + excluded.handed_off, unsent = bucket.unsent + excluded.unsent
  ), emails as materialized (
    select tenant, sum(sent) as sent, sum(bounces) as bounces
    from counterfoil.email_deltas where row = any((select rows from page)::tid[]) group by tenant
  ), hourly as (
    insert into counterfoil.email_hours as counted
    select tenant, date_trunc('hour', counterfoil.now(), 'UTC'), sent, bounces from emails where sent <> 0 or bounces <> 0
    on conflict (tenant, hour) do update
    set sent = counted.sent + excluded.sent, bounces = counted.bounces + excluded.bounces
  ), bounced as (
    insert into counterfoil.bounce_totals as total select tenant, bounces from emails where bounces > 0
    on conflict (tenant) do update set bounces = total.bounces + excluded.bounces
  ), removed as (
    delete from counterfoil.tally_deltas where ctid = any((select rows from page)::tid[])
  )
  select cardinality(rows) = ${ROLL_UP_PAGE_SIZE} as "isFull" from page`;

// Seconds become minutes after an hour, hours after two days, and one bucket after 35 days.
const COARSEN_BUCKETS = `
  with fine as (
    select due_at, channel, lane, case
        when due_at < counterfoil.now() - interval '35 days' then timestamptz 'epoch'
        when due_at < counterfoil.now() - interval '2 days' then date_trunc('hour', due_at, 'UTC')
        else date_trunc('minute', due_at) end as coarse_at
    from counterfoil.objective_buckets where due_at < counterfoil.now() - interval '1 hour'
  ), merged as (
    delete from counterfoil.objective_buckets bucket using fine
    where (bucket.due_at, bucket.channel, bucket.lane) = (fine.due_at, fine.channel, fine.lane)
      and fine.due_at <> fine.coarse_at
    returning fine.coarse_at, bucket.*
  )
  insert into counterfoil.objective_buckets as bucket
  select coarse_at, channel, lane, sum(eligible), sum(good), sum(handed_off), sum(unsent)
  from merged group by coarse_at, channel, lane
  on conflict (due_at, channel, lane) do update
  set eligible = bucket.eligible + excluded.eligible, good = bucket.good + excluded.good,
    handed_off = bucket.handed_off + excluded.handed_off, unsent = bucket.unsent + excluded.unsent`;

const FORGET_EMAIL_HOURS = `
  with old as (
    delete from counterfoil.email_hours where hour < counterfoil.now() - interval '24 hours' returning tenant, bounces)
  update counterfoil.bounce_totals total set bounces = total.bounces - forgotten.bounces
  from (select tenant, sum(bounces) as bounces from old where bounces > 0 group by tenant) forgotten
  where total.tenant = forgotten.tenant`;

// With these settings a page of deltas is grouped by hashing, and not sorted by seven texts.
const TRY_LOCK_TALLIES = `
  select pg_try_advisory_xact_lock('counterfoil.tallies'::regclass::oid::int, 0) as locked,
    set_config('work_mem', '32MB', true), set_config('enable_sort', 'off', true)`;

/** After a roll-up, the next waits this many times as long as it took, up to the limit. */
const REST_PER_ROLL_UP = 20;
const LONGEST_REST_MS = 5_000;

/** The key is empty for the scope `all`. Combinations that have emptied are kept, with a count of zero. */
export function readTallies(db: Queryable, scope: TallyScope, key = ""): Promise<Tally[]> {
  return scope === "all" && db.tenant === ALL_TENANTS ? readTotals(db) : db.query<Tally>(READ_TALLIES, [scope, key]);
}

/** The counts of all tenants together, whichever tenant the handle is for. */
export function readTotals(db: Queryable): Promise<Tally[]> {
  return db.query<Tally>(READ_TOTALS);
}

/** The lock comes first: two roll-ups that saw the same deltas would count them twice. */
function whileAlone<Row>(db: Database, sql: string): Promise<Row[]> {
  return db.transaction(async (tx) => {
    const [lock] = await tx.query<{ locked: boolean }>(TRY_LOCK_TALLIES);
    return lock?.locked ? tx.query<Row>(sql) : [];
  });
}

/** Rolls up a page of deltas, and says whether there may be more. */
export async function rollUpTallies(db: Database): Promise<boolean> {
  return (await whileAlone<{ isFull: boolean }>(db, ROLL_UP))[0]?.isFull === true;
}

/** Rolls up less often when that is costly, as with many tenants. Readers add what is waiting, so they lose nothing by it. */
export function pacedRollUp(db: Database): () => Promise<boolean> {
  let notBefore = 0;
  return async () => {
    const startedAt = performance.now();
    if (startedAt < notBefore) return false;
    if (await rollUpTallies(db)) return true;
    notBefore = performance.now() + Math.min(LONGEST_REST_MS, (performance.now() - startedAt) * REST_PER_ROLL_UP);
    return false;
  };
}

/** Also drops the hours of email counts that no rate covers any more. */
export async function coarsenObjectiveBuckets(db: Database): Promise<void> {
  await whileAlone(db, COARSEN_BUCKETS);
  await whileAlone(db, FORGET_EMAIL_HOURS);
}
