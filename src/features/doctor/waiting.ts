// The few rows that stand for a queue, each found by a bounded walk of one index.

import type { Transaction } from "../../db/database.js";
import type { Lane } from "../../ledger/model/states.js";
import { ATTEMPT_PLACE } from "../../ledger/store/attempt-format.js";
import type { Channel } from "../../providers/adapter.js";
import type { QueueLimits } from "./queues.js";
import type { Waiter } from "./schema.js";

export const MAX_LATE_COUNTED = 1_000;
const MAX_LEASES_READ = 20_000;

/** A task, or an unexpanded recipient. */
export interface Waiting extends Waiter {
  channel: Channel | null;
  /** When it entered its stage. */
  since: number;
  /** What the stage orders it by. */
  orderedAt: number;
  /** From when a worker could have taken it. */
  dueAt: number;
}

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

const RECIPIENT = `json_build_object('taskId', null, 'eventId', event_id, 'recipientId', recipient_id,
  'state', 'unexpanded', 'reason', null, 'attempts', 0, 'channel', null, 'since', counterfoil.to_ms(recorded_at),
  'orderedAt', counterfoil.to_ms(occurred_at), 'dueAt', counterfoil.to_ms(recorded_at))`;

const MARK_PENDING = `
  select (select ${RECIPIENT} from counterfoil.pending where lane = $1 order by recorded_at limit 1) as oldest,
    (select ${RECIPIENT} from (
      select * from counterfoil.pending where lane = $1 order by recorded_at offset $2 limit 1) found) as p95,
    (select ${RECIPIENT} from counterfoil.pending where lane = $1
      order by occurred_at, event_id, recipient_id limit 1) as next,
    (select count(*) from (
      select from counterfoil.pending
      where lane = $1 and recorded_at > counterfoil.from_ms($3) and recorded_at <= counterfoil.from_ms($4)
      order by recorded_at limit ${MAX_LATE_COUNTED}) counted) as late`;

// The states are spelled out, since a partial index is not used for a parameter.
const markTasks = (states: string, next: string): string => `
  with queue as not materialized (
    select id, waiting_since from counterfoil.task_states
    where state in (${states}) and channel = $5 and lane = $1 and waiting_since <= counterfoil.now())
  select (select id from queue order by waiting_since limit 1) as oldest,
    (select id from queue order by waiting_since offset $2 limit 1) as p95,
    (${next}) as next,
    (select count(*) from (
      select from queue where waiting_since > counterfoil.from_ms($3) and waiting_since <= counterfoil.from_ms($4)
      order by waiting_since limit ${MAX_LATE_COUNTED}) counted) as late`;

const MARK_UNSENT = markTasks(
  "'queued', 'retry_wait'",
  `select id from counterfoil.task_states
    where state in ('queued', 'retry_wait') and channel = $5 and lane = $1 and next_at is not null
    order by next_at limit 1`,
);

const MARK_UNCONFIRMED = markTasks(
  "'accepted', 'uncertain'",
  `select head.id from unnest($6::text[]) name, lateral (
      select id, next_at from counterfoil.task_states
      where state in ('accepted', 'uncertain') and provider = name and lane = $1 and next_at is not null
      order by next_at limit 1) head
    order by head.next_at limit 1`,
);

// Time spent in an earlier stage is left out, or a slow expansion would be blamed on dispatch.
const READ_TASKS = `
  select s.id as "taskId", t.event_id as "eventId", t.recipient_id as "recipientId", s.state, s.reason, s.channel,
    json_array_length(s.attempts) as attempts,
    greatest(counterfoil.to_ms(s.waiting_since), counterfoil.to_ms(t.queued_at),
      case when s.state = 'uncertain' then (s.attempts -> -1 ->> ${ATTEMPT_PLACE.startedAt})::float8 end) as since,
    counterfoil.to_ms(s.next_at) as "orderedAt", counterfoil.to_ms(greatest(s.next_at, t.queued_at)) as "dueAt"
  from unnest($1::bigint[]) wanted (id) join counterfoil.task_states s using (id) join counterfoil.tasks t using (id)`;

const READ_LEASES = `
  select channel, lane, attempts -> -1 ->> ${ATTEMPT_PLACE.worker} as worker, count(*) as held,
    count(*) filter (where next_at < counterfoil.from_ms($1)) as unrenewed,
    (array_agg(id order by waiting_since))[1] as "oldestId"
  from (select * from counterfoil.task_states where state = 'in_flight' order by next_at limit ${MAX_LEASES_READ}) leased
  group by 1, 2, 3`;

/** A lease is renewed by the time half of it is left, so one with a third left has missed its turn. */
export function readLeases(tx: Transaction, leaseMs: number): Promise<LeaseGroup[]> {
  return tx.query<LeaseGroup>(READ_LEASES, [tx.now + leaseMs / 3]);
}

export async function readTasks(tx: Transaction, ids: (number | null | undefined)[]): Promise<Waiting[]> {
  const wanted = ids.filter((id) => typeof id === "number");
  return wanted.length === 0 ? [] : tx.query<Waiting>(READ_TASKS, [[...new Set(wanted)]]);
}

export interface MarkRequest {
  /** How far from the oldest the 95th percentile is. */
  p95Offset: number;
  providers: string[];
  leases: LeaseGroup[];
}

export async function readMarks(tx: Transaction, queue: QueueLimits, request: MarkRequest): Promise<Marks> {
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
  const tasks = await readTasks(tx, [...oldestIds, ids?.p95, ids?.next]);
  const taskOf = (id: number | null | undefined): Waiting | undefined => tasks.find(({ taskId }) => taskId === id);
  const [oldest] = tasks.filter(({ taskId }) => oldestIds.includes(taskId)).sort((a, b) => a.since - b.since);
  return { oldest, p95: taskOf(ids?.p95), next: taskOf(ids?.next), late: ids?.late ?? 0 };
}
