// Samples of tasks, from which the doctor learns which type, revision or provider is at fault. Every read is bounded.

import type { Queryable, Transaction } from "../../db/database.js";
import type { Channel } from "../../providers/adapter.js";
import type { Reason } from "../model/reasons.js";
import type { Lane, State } from "../model/states.js";

/** A tally here is one tenant's tasks with one reason on one channel. */
const MAX_TALLIES_COMPARED = 300;
const MAX_TALLIES_READ = 12;
const MAX_TASKS_OF_TALLY = 100;
const LATEST_TASKS = 200;
const MAX_EVENTS_COUNTED = 1_000;

export interface SampledTask {
  id: number;
  tenant: string;
  eventId: string;
  recipientId: string;
  type: string;
  revision: number | null;
  category: string;
  channel: Channel;
  reason: Reason;
  provider: string | null;
  /** Of its email address. */
  domain: string | null;
  /** In hex. Null when it has no address. */
  addressHash: string | null;
  isCopy: boolean;
  lane: Lane;
  redirected: boolean;
  attempts: number;
  /** When it closed. For an open task, when its attempt began or else when it was decided. */
  at: number;
  leaseEndedAt: number | null;
}

export interface TroubledTask extends SampledTask {
  /** More tasks have the same tenant, reason and channel than were read, so a count of these is a lower bound. */
  isOfMore: boolean;
}

const COLUMNS = `
  s.id, s.tenant, t.event_id as "eventId", t.recipient_id as "recipientId", e.type, t.template_revision as revision,
  t.category, s.channel, s.reason, s.attempt_provider as provider, s.attempt_count as attempts,
  lower(substring(t.address from '@([^@]+)$')) as domain, t.redirected, s.lane,
  case when t.address is not null then encode(t.address_hash, 'hex') end as "addressHash", t.copy_of is not null as "isCopy",
  counterfoil.to_ms(coalesce(s.closed_at, s.attempt_started_at, t.queued_at)) as at,
  counterfoil.to_ms(s.attempt_lease_ended_at) as "leaseEndedAt"`;

const TASK_AND_EVENT = `
  lateral (select * from counterfoil.all_tasks where id = s.id offset 0) t,
  lateral (select type from counterfoil.all_events where tenant = t.tenant and id = t.event_id offset 0) e`;

const READ_TROUBLED = `
  with counted as (
    select tenant, reason, channel, sum(entered - departed) as count from counterfoil.live_tallies
    where reason = any($2::text[]) and tenant <> '*' and scope = 'all' and key = '' and state = $1
    group by 1, 2, 3 having sum(entered - departed) > 0 limit ${MAX_TALLIES_COMPARED}),
  newest as (
    select counted.* from counted,
      lateral (select id, closed_at from counterfoil.tasks_with_reason(tenant, reason, $1, channel, 0, null) limit 1) s
    where coalesce(s.closed_at > counterfoil.from_ms($3), true) order by s.id desc limit ${MAX_TALLIES_READ})
  select ${COLUMNS}, newest.count > ${MAX_TASKS_OF_TALLY} as "isOfMore"
  from newest, lateral (
      select * from counterfoil.tasks_with_reason(newest.tenant, newest.reason, $1, newest.channel, 0, null)
      limit ${MAX_TASKS_OF_TALLY}) s, ${TASK_AND_EVENT}
  where coalesce(s.closed_at > counterfoil.from_ms($3), true) and t.erased_at is null
  order by s.id desc`;

const READ_LATEST = `
  select ${COLUMNS}
  from (select * from counterfoil.all_task_states order by id desc limit ${LATEST_TASKS}) s, ${TASK_AND_EVENT}
  order by s.id desc`;

const READ_DETAIL = `
  select detail from counterfoil.all_history where task_id = $1 and detail is not null order by version desc limit 1`;

const COUNT_EVENTS = `
  select count(*) as count from (
    select from counterfoil.all_events
    where tenant = $1 and type = $2 and recorded_at > counterfoil.from_ms($3) and purged = 'nothing'
    limit ${MAX_EVENTS_COUNTED}) recent`;

/** The newest tasks that are in this state for one of these reasons, newest first. Those that closed before `since` are left out. */
export async function readTroubledTasks(
  db: Queryable,
  state: State,
  reasons: string[],
  since: number = 0,
): Promise<TroubledTask[]> {
  return reasons.length === 0 ? [] : db.query<TroubledTask>(READ_TROUBLED, [state, reasons, since]);
}

const latestTasks: WeakMap<Transaction, Promise<SampledTask[]>> = new WeakMap();

/** The newest tasks of the installation, newest first. Several findings want them, so a snapshot reads them once. */
export function readLatestTasks(snapshot: Transaction): Promise<SampledTask[]> {
  const reading = latestTasks.get(snapshot) ?? snapshot.query<SampledTask>(READ_LATEST);
  latestTasks.set(snapshot, reading);
  return reading;
}

/** The latest free text in a task's history. A provider's own words may hold an address. */
export async function readDetail(db: Queryable, taskId: number): Promise<string | undefined> {
  return (await db.query<{ detail: string }>(READ_DETAIL, [taskId]))[0]?.detail;
}

export async function countEventsOfType(db: Queryable, tenant: string, type: string, since: number): Promise<number> {
  return (await db.query<{ count: number }>(COUNT_EVENTS, [tenant, type, since]))[0]?.count ?? 0;
}
