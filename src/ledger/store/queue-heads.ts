// Reads the few rows that show how far behind a queue is, such as its oldest. Each is a bounded walk of one index.

import type { Transaction } from "../../db/database.js";
import type { Channel } from "../../providers/adapter.js";
import type { Reason } from "../model/reasons.js";
import { LANES, type Lane, type State } from "../model/states.js";

export const MAX_CHECKS_READ = 250;
export const MAX_LATE_COUNTED = 1_000;
const MAX_LEASES_READ = 20_000;

/** A task, or an unexpanded recipient. */
export interface Waiting {
  tenant: string;
  taskId: number | null;
  eventId: string;
  recipientId: string;
  state: State | "unexpanded";
  reason: Reason | null;
  attempts: number;
  channel: Channel | null;
  /** When it entered its stage. */
  since: number;
  /** What the stage orders it by. */
  orderedAt: number;
  /** From when a worker could have taken it. */
  dueAt: number;
}

/** Of one queue: the entry that has waited longest, the one at the 95th percentile of age, and the next to be taken. */
export interface Marks {
  oldest?: Waiting;
  p95?: Waiting;
  next?: Waiting;
  /** How many passed the warning age within the last window, and are still here. */
  late: number;
}

/** One worker's leases on one queue. */
export interface LeaseGroup {
  channel: Channel;
  lane: Lane;
  worker: string;
  held: number;
  unrenewed: number;
  oldestId: number;
}

/** Among the soonest checks of a provider and lane, those that have been checked equally often. */
export interface Checks {
  provider: string;
  lane: Lane;
  channel: Channel;
  accepted: boolean;
  checks: number;
  count: number;
  soonest: number;
}

const RECIPIENT = `json_build_object('tenant', tenant, 'taskId', null, 'eventId', event_id, 'recipientId', recipient_id,
  'state', 'unexpanded', 'reason', null, 'attempts', 0, 'channel', null, 'since', counterfoil.to_ms(recorded_at),
  'orderedAt', counterfoil.to_ms(occurred_at), 'dueAt', counterfoil.to_ms(recorded_at))`;

// Tenants take turns, so the next recipient is taken to be that of the tenant which has waited longest.
const MARK_PENDING = `
  select (select ${RECIPIENT} from counterfoil.all_pending where lane = $1 order by recorded_at limit 1) as oldest,
    (select ${RECIPIENT} from (
      select * from counterfoil.all_pending where lane = $1 order by recorded_at offset $2 limit 1) found) as p95,
    (select ${RECIPIENT} from counterfoil.all_pending
      where tenant = (select tenant from counterfoil.all_pending where lane = $1 order by recorded_at limit 1) and lane = $1
      order by occurred_at, event_id, recipient_id limit 1) as next,
    (select count(*) from (
      select from counterfoil.all_pending
      where lane = $1 and recorded_at > counterfoil.from_ms($3) and recorded_at <= counterfoil.from_ms($4)
      order by recorded_at limit ${MAX_LATE_COUNTED}) counted) as late`;

// The states are spelled out, since a partial index is not used for a parameter.
const markTasks = (states: string, next: string): string => `
  with queue as not materialized (
    select id, waiting_since from counterfoil.all_task_states
    where state in (${states}) and channel = $5 and lane = $1 and waiting_since <= counterfoil.now())
  select (select id from queue order by waiting_since limit 1) as oldest,
    (select id from queue order by waiting_since offset $2 limit 1) as p95,
    (${next}) as next,
    (select count(*) from (
      select from queue where waiting_since > counterfoil.from_ms($3) and waiting_since <= counterfoil.from_ms($4)
      order by waiting_since limit ${MAX_LATE_COUNTED}) counted) as late`;

const MARK_UNSENT = markTasks(
  "'queued', 'retry_wait'",
  `select id from counterfoil.all_task_states
    where state in ('queued', 'retry_wait') and channel = $5 and lane = $1 and next_at is not null
    order by next_at limit 1`,
);

const MARK_UNCONFIRMED = markTasks(
  "'accepted', 'uncertain'",
  `select head.id from unnest($6::text[]) name, lateral (
      select id, next_at from counterfoil.all_task_states
      where state in ('accepted', 'uncertain') and provider = name and lane = $1 and next_at is not null
      order by next_at limit 1) head
    order by head.next_at limit 1`,
);

// Time spent in an earlier stage is left out, or a slow expansion would be blamed on dispatch.
const READ_TASKS = `
  select t.tenant, s.id as "taskId", t.event_id as "eventId", t.recipient_id as "recipientId", s.state, s.reason, s.channel,
    s.attempt_count as attempts,
    greatest(counterfoil.to_ms(s.waiting_since), counterfoil.to_ms(t.queued_at),
      case when s.state = 'uncertain' then counterfoil.to_ms(s.attempt_started_at) end) as since,
    counterfoil.to_ms(s.next_at) as "orderedAt", counterfoil.to_ms(greatest(s.next_at, t.queued_at)) as "dueAt"
  from unnest($1::bigint[]) wanted (id) join counterfoil.all_task_states s using (id) join counterfoil.all_tasks t using (id)`;

const READ_LEASES = `
  select channel, lane, attempt_worker as worker, count(*) as held,
    count(*) filter (where next_at < counterfoil.from_ms($1)) as unrenewed,
    (array_agg(id order by waiting_since))[1] as "oldestId"
  from (select * from counterfoil.all_task_states where state = 'in_flight' order by next_at limit ${MAX_LEASES_READ}) leased
  group by 1, 2, 3`;

const READ_CHECKS = `
  select name as provider, lanes.lane, channel, state = 'accepted' as accepted,
    coalesce(attempt_checks, 0) as checks, count(*) as count, counterfoil.to_ms(min(next_at)) as soonest
  from unnest($1::text[]) name, unnest($2::text[]) lanes (lane), lateral (
    select channel, state, attempt_checks, next_at from counterfoil.all_task_states s
    where state in ('accepted', 'uncertain') and provider = name and s.lane = lanes.lane and next_at is not null
    order by next_at limit ${MAX_CHECKS_READ}) soonest
  group by 1, 2, 3, 4, 5`;

export function readSoonestChecks(tx: Transaction, providers: string[]): Promise<Checks[]> {
  return tx.query<Checks>(READ_CHECKS, [providers, LANES]);
}

/** A lease is renewed by the time half of it is left, so one with only a third left is counted as `unrenewed`. */
export function readLeases(tx: Transaction, leaseMs: number): Promise<LeaseGroup[]> {
  return tx.query<LeaseGroup>(READ_LEASES, [tx.now + leaseMs / 3]);
}

export async function readWaitingTasks(tx: Transaction, ids: (number | null | undefined)[]): Promise<Waiting[]> {
  const wanted = ids.filter((id) => typeof id === "number");
  return wanted.length === 0 ? [] : tx.query<Waiting>(READ_TASKS, [[...new Set(wanted)]]);
}

export interface MarkedQueue {
  stage: "expand" | "dispatch" | "confirm";
  channel: Channel | null;
  lane: Lane;
  warnAfterMs: number;
  windowMs: number;
}

export interface MarkRequest {
  /** How far from the oldest the 95th percentile is. */
  p95Offset: number;
  providers: string[];
  leases: LeaseGroup[];
}

export async function readMarks(tx: Transaction, queue: MarkedQueue, request: MarkRequest): Promise<Marks> {
  const lateBefore = tx.now - queue.warnAfterMs;
  const common = [queue.lane, request.p95Offset, lateBefore - queue.windowMs, lateBefore];
  if (queue.stage === "expand") return (await tx.query<Marks>(MARK_PENDING, common))[0] as Marks;

  type Ids = Record<keyof Marks, number | null>;
  const [ids] = await (queue.stage === "dispatch"
    ? tx.query<Ids>(MARK_UNSENT, [...common, queue.channel])
    : tx.query<Ids>(MARK_UNCONFIRMED, [...common, queue.channel, request.providers]));
  const leased = request.leases.filter(
    ({ channel, lane }) => queue.stage === "dispatch" && channel === queue.channel && lane === queue.lane,
  );
  const oldestIds = [ids?.oldest, ...leased.map(({ oldestId }) => oldestId)];
  const tasks = await readWaitingTasks(tx, [...oldestIds, ids?.p95, ids?.next]);
  const taskOf = (id: number | null | undefined): Waiting | undefined => tasks.find(({ taskId }) => taskId === id);
  const [oldest] = tasks.filter(({ taskId }) => oldestIds.includes(taskId)).sort((a, b) => a.since - b.since);
  return { oldest, p95: taskOf(ids?.p95), next: taskOf(ids?.next), late: ids?.late ?? 0 };
}
