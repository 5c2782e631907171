// Counts by tenant, for the list of tenants and the doctor. No read here visits every tenant.

import type { Queryable } from "../../db/database.js";
import type { Channel } from "../../providers/adapter.js";
import type { Reason } from "../model/reasons.js";
import type { Lane } from "../model/states.js";
import type { Tally } from "./tallies.js";

/** Complaints are read from history, and only the newest this many are counted. */
const MAX_COMPLAINTS_COUNTED = 20_000;

/** The index is in order of id, which is nearly the order of waiting. So this many of each kind are compared. */
const OLDEST_COMPARED = 20;

export type TenantTally = Pick<Tally, "channel" | "lane" | "state" | "reason" | "count"> & { tenant: string };

export interface EmailCounts {
  tenant: string;
  sent: number;
  bounces: number;
}

/** A tenant that has had a task due for some time, with what of its own could be holding it back. */
export interface OverdueTenant {
  tenant: string;
  paused: boolean;
  /** Null when it uses the channel's own. */
  providers: string[] | null;
  ratePerSecond: number | null;
  /** It is using all of its rate now. */
  isAtRate: boolean;
}

export interface NewestTask {
  tenant: string;
  reason: Reason;
  id: number;
  closedAt: number | null;
}

const sumOfTallies = (condition: string): string => `
  select tenant, channel, lane, state, reason, sum(entered - departed) as count from counterfoil.live_tallies
  where ${condition} and scope = 'all' and key = '' group by 1, 2, 3, 4, 5 having sum(entered - departed) > 0`;

const OF_TENANTS = sumOfTallies("tenant = any($1::text[])");
const WITH_REASONS = sumOfTallies("reason = any($1::text[]) and tenant <> '*'");

const OLDEST_UNSENT = `
  select wanted.tenant, counterfoil.to_ms(min(oldest.since)) as since
  from unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::text[]) as wanted (tenant, channel, lane, state, reason),
  lateral (
    (select recorded_at as since from counterfoil.all_pending p
      where wanted.state = 'unexpanded' and (p.tenant, p.lane) = (wanted.tenant, wanted.lane)
      order by p.occurred_at limit ${OLDEST_COMPARED})
    union all
    (select waiting_since from counterfoil.all_task_states s
      where wanted.state <> 'unexpanded' and s.reason not in ('leased', 'accepted')
        and (s.tenant, s.reason, s.state, s.channel) = (wanted.tenant, wanted.reason, wanted.state, wanted.channel)
      order by s.id + 0 limit ${OLDEST_COMPARED})) oldest
  where oldest.since <= counterfoil.now() group by 1`;

const NEWEST_TASKS = `
  select s.tenant, s.reason, s.id, counterfoil.to_ms(s.closed_at) as "closedAt"
  from unnest($1::text[], $2::text[], $3::text[], $4::text[]) as wanted (tenant, reason, state, channel), lateral (
    select * from counterfoil.tasks_with_reason(wanted.tenant, wanted.reason, wanted.state, wanted.channel, 0, null) limit 1) s
  order by s.id desc`;

// The condition on states is written exactly as in the partial index by tenant, so that the index is used. Dispatch
// asks at least once a second for the tokens of a tenant that waits for them, so a bucket that was left low just now
// shows that the rate is what holds the tenant back.
const OVERDUE_TENANTS = `
  with recursive overdue (essential, tenant) as (
    select essential, '' collate "C" from (values (true), (false)) kinds (essential)
    union all
    select essential, (
      select s.tenant from counterfoil.all_task_states s
      where s.closed_at is null and s.state not in ('in_flight', 'accepted', 'uncertain') and s.channel = $1 and s.lane = $2
        and s.essential = overdue.essential and s.tenant > overdue.tenant and s.next_at < counterfoil.from_ms($3)
      order by s.tenant, s.next_at limit 1)
    from overdue where tenant is not null)
  select t.id as tenant, nullif(nullif(t.providers -> $1, 'null'), '[]') as providers, t.rate_per_second as "ratePerSecond",
    exists (select from counterfoil.pauses p where (p.tenant, p.scope, p.key) = (t.id, 'tenant', t.id)) as paused,
    t.rate_per_second is not null and exists (
      select from counterfoil.tenant_budgets b where b.tenant = t.id and b.tokens < greatest(1, t.rate_per_second / 2)
        and b.counted_at > counterfoil.now() - interval '3 seconds') as "isAtRate"
  from (select tenant from overdue where tenant > '' limit $4) found join counterfoil.tenants t on t.id = found.tenant`;

const EMAIL_COUNTS = `
  select tenant, sum(sent) as sent, sum(bounces) as bounces from (
    select tenant, sent, bounces from counterfoil.email_hours
    where tenant = any($1::text[]) and hour >= counterfoil.from_ms($2)
    union all
    select tenant, sent, bounces from counterfoil.email_deltas where tenant = any($1::text[])) counted
  group by tenant`;

const WITH_BOUNCES = "select tenant from counterfoil.bounce_totals where bounces >= $1";

const COMPLAINTS = `
  select s.tenant, count(*) as count from (
    select task_id from counterfoil.history_groups, unnest(task_ids) task_id
    where reason in ('complaint', 'lease_expired', 'poison') and reason = 'complaint' and at >= counterfoil.from_ms($1)
    order by at desc limit ${MAX_COMPLAINTS_COUNTED}) recent
  join counterfoil.all_task_states s on s.id = recent.task_id group by 1`;

/** Counts of zero are left out, here and below. */
export function readTenantTallies(db: Queryable, tenants: string[]): Promise<TenantTally[]> {
  return db.query<TenantTally>(OF_TENANTS, [tenants]);
}

export function readTalliesWithReasons(db: Queryable, reasons: readonly Reason[]): Promise<TenantTally[]> {
  return db.query<TenantTally>(WITH_REASONS, [reasons]);
}

/** By tenant, when the oldest of the unsent work in these tallies began to wait. Work for a later time is left out. */
export async function readOldestUnsent(db: Queryable, unsent: TenantTally[]): Promise<Map<string, number>> {
  const keys = ["tenant", "channel", "lane", "state", "reason"] as const;
  const columns = keys.map((key) => unsent.map((tally) => tally[key]));
  const rows = await db.query<{ tenant: string; since: number }>(OLDEST_UNSENT, columns);
  return new Map(rows.map(({ tenant, since }) => [tenant, since]));
}

/** The newest task of each of these tallies, newest first. */
export function readNewestTasks(db: Queryable, tallies: TenantTally[]): Promise<NewestTask[]> {
  const keys = ["tenant", "reason", "state", "channel"] as const;
  return db.query<NewestTask>(
    NEWEST_TASKS,
    keys.map((key) => tallies.map((tally) => tally[key])),
  );
}

/** A tenant that has both essential and other tasks overdue is listed twice. */
export function readOverdueTenants(
  db: Queryable,
  { channel, lane }: { channel: Channel; lane: Lane },
  dueBefore: number,
  limit: number,
): Promise<OverdueTenant[]> {
  return db.query<OverdueTenant>(OVERDUE_TENANTS, [channel, lane, dueBefore, limit]);
}

/** `since` is the start of an hour. */
export async function readEmailCounts(
  db: Queryable,
  tenants: string[],
  since: number,
): Promise<Map<string, EmailCounts>> {
  return new Map((await db.query<EmailCounts>(EMAIL_COUNTS, [tenants, since])).map((row) => [row.tenant, row]));
}

/** Those with at least this many in about the last day. */
export async function findTenantsWithBounces(db: Queryable, atLeast: number): Promise<string[]> {
  return (await db.query<{ tenant: string }>(WITH_BOUNCES, [atLeast])).map(({ tenant }) => tenant);
}

export async function countComplaintsByTenant(db: Queryable, since: number): Promise<Map<string, number>> {
  const rows = await db.query<{ tenant: string; count: number }>(COMPLAINTS, [since]);
  return new Map(rows.map(({ tenant, count }) => [tenant, count]));
}
