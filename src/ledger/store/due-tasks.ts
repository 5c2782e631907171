// The queue of dispatch: the tasks that are due, and what a lease must know about them.
import type { Transaction } from "../../db/database.js";
import type { Channel } from "../../providers/adapter.js";
import type { AddressBlock } from "../../recipients/blocks.js";
import type { Preferences } from "../../recipients/consent.js";
import type { Task } from "../model/task.js";
import { addressFieldOf } from "./address-field.js";
import { queryTasks } from "./reader.js";
import { TASK_COLUMNS } from "./state-row.js";
import { type StoredMessage, selectMessage } from "./tasks-table.js";
import { type DueQueue, SHARES, type Share, shareColumns } from "./waiting-tenants.js";

/** Larger payloads are fetched only for the tasks that fit the lease. */
const INLINE_PAYLOAD_BYTES = 16_384;

/** What can have changed since a task was decided, and so is read again before it is leased. */
export interface LeaseFacts {
  cancelled: "event_cancelled" | "batch_cancelled" | null;
  batchPaused: boolean;
  optedIn: boolean;
  preferences: Preferences | null;
  blocks: AddressBlock[] | null;
  /** The stored recipient's address as written, or empty if they have none. Null unless the task may have to follow it. */
  storedAddress: string | null;
}

export interface DueTask extends Task, LeaseFacts, Omit<StoredMessage, "addressHash"> {
  eventId: string;
  recipientId: string;
  /** For a cc or a bcc, the recipient whose email it copies. */
  copyOf: string | null;
  erased: boolean;
  /** Release 0.1 charged it to the SMS caps when it was queued, so its lease must not charge it again. */
  precharged: boolean;
}

const ADDRESS_FIELD = addressFieldOf("t.channel");

/** The select list that reads the `LeaseFacts` of a task `t`, whose stored recipient is `r`. */
const FACT_COLUMNS = `
  coalesce(
    (select 'event_cancelled' from counterfoil.all_cancellations
      where tenant = t.tenant and scope = 'event' and key = t.event_id and at >= coalesce(t.replayed_at, at)),
    case when t.batch is not null then (select 'batch_cancelled' from counterfoil.all_cancellations
      where tenant = t.tenant and scope = 'batch' and key = t.batch and at >= coalesce(t.replayed_at, at)) end) as cancelled,
  t.batch is not null and exists (
    select from counterfoil.pauses where tenant = t.tenant and scope = 'batch' and key = t.batch) as "batchPaused",
  not t.needs_stored_opt_in or coalesce(r.profile -> 'optIn' ? t.channel, false) as "optedIn", r.preferences,
  case when r.id is not null and t.replayed_at is null and r.profile ->> ${ADDRESS_FIELD} is distinct from t.address then (
    select coalesce(r.profile ->> ${ADDRESS_FIELD}, '') from counterfoil.all_event_recipients given
    where given.tenant = t.tenant and given.event_id = t.event_id and given.recipient_id = t.recipient_id
      and given.fields is not null and given.fields ->> ${ADDRESS_FIELD} is null) end as "storedAddress",
  (select json_agg(json_build_object('reason', reason, 'stream', stream, 'category', category))
    from counterfoil.address_blocks_of(t.tenant, array[t.address_hash, counterfoil.other_spelling_hash(t.address)])) as blocks`;

const STORED_RECIPIENT = `
  left join lateral (select * from counterfoil.all_recipients where tenant = t.tenant and id = t.recipient_id offset 0) r on true`;

// With `offset 0` each fact is found once for a task, and not again for the filter.
const READ_FACTS = `
  select * from (
    select t.id, ${FACT_COLUMNS} from counterfoil.all_tasks t ${STORED_RECIPIENT}
    where t.id between $1 and $2 offset 0) facts
  where cancelled is not null or "batchPaused" or not "optedIn" or preferences <> '{}' or blocks is not null
    or "storedAddress" is not null`;

const USUAL_FACTS: LeaseFacts = {
  cancelled: null,
  batchPaused: false,
  optedIn: true,
  preferences: null,
  blocks: null,
  storedAddress: null,
};

const readLocked = (locking: string): string => `
  select ${TASK_COLUMNS}, ${FACT_COLUMNS}, ${selectMessage("payload", "addressHash")},
    t.event_id as "eventId", t.recipient_id as "recipientId", t.copy_of as "copyOf", t.erased_at is not null as erased,
    case when octet_length(t.payload) <= ${INLINE_PAYLOAD_BYTES} then t.payload end as payload,
    s.channel = 'sms' and exists (
      select from counterfoil.precharged_texts where task_id = s.id and round_start = s.round_start) as precharged
  from (${locking}) s
  cross join lateral (select * from counterfoil.all_tasks where id = s.id offset 0) t ${STORED_RECIPIENT}`;

// The condition on states is written exactly as in the partial index by tenant, so that the index is used. There is no
// outer sort, so the tasks of a tenant that does not fit in the lease are never read or locked.
const LOCK_DUE = readLocked(`
  select due.* from ${SHARES}, lateral (
    select * from counterfoil.all_task_states
    where closed_at is null and state not in ('in_flight', 'accepted', 'uncertain') and channel = $5 and lane = $6
      and essential = $7 and tenant = share.tenant and next_at between counterfoil.queue_floor() and counterfoil.now()
    order by next_at offset share.skip limit share.most for update skip locked) due
  limit $4`);

const MARK_ESSENTIAL = "update counterfoil.all_task_states set essential = true where id = any($1::bigint[])";

const LOCK_HELD = readLocked(`
  select * from counterfoil.all_task_states
  where id = any($1::bigint[]) and reason = 'sender_held' order by id for update skip locked`);

const LOCK_BY_ID = readLocked(
  "select * from counterfoil.all_task_states where id = any($1::bigint[]) order by id for update",
);

const READ_PAYLOADS = "select id, payload from counterfoil.all_tasks where id = any($1::bigint[])";

// It leaves the version alone, so that the result can still be written without reading the task again.
const EXTEND_LEASES = `
  with held as (
    select s.id from unnest($1::bigint[], $2::uuid[]) as mine (id, attempt_id) join counterfoil.all_task_states s using (id)
    where s.state = 'in_flight' and s.next_at > counterfoil.now() and s.attempt_id = mine.attempt_id
    for update of s skip locked)
  update counterfoil.all_task_states s set next_at = counterfoil.from_ms($3) from held where s.id = held.id returning s.id`;

/**
 * For one or more tasks that this transaction has just inserted. Their ids are close together, so it reads them as one
 * range. Gives a function that finds each one's facts by its id.
 */
export async function readLeaseFacts(tx: Transaction, ids: number[]): Promise<(id: number) => LeaseFacts> {
  const range = [ids.reduce((a, b) => Math.min(a, b)), ids.reduce((a, b) => Math.max(a, b))];
  const unusual = new Map((await tx.query<LeaseFacts & { id: number }>(READ_FACTS, range)).map((row) => [row.id, row]));
  return (id) => unusual.get(id) ?? USUAL_FACTS;
}

/** Those of these tasks that still wait for their sender, in the order given. */
export async function lockHeldTasks(tx: Transaction, ids: number[]): Promise<DueTask[]> {
  const tasks = new Map((await queryTasks<DueTask>(tx, LOCK_HELD, [ids])).map((task) => [task.id, task]));
  return ids.flatMap((id) => tasks.get(id) ?? []);
}

/** The tasks of a request that is to be repeated, whatever their states. */
export function lockTasksToRepeat(tx: Transaction, ids: number[]): Promise<DueTask[]> {
  return queryTasks<DueTask>(tx, LOCK_BY_ID, [ids]);
}

/** In the order of the shares, and each tenant's longest due first. */
export function lockDueTasks(
  tx: Transaction,
  channel: Channel,
  { lane, essential }: DueQueue,
  shares: Share[],
  limit: number,
): Promise<DueTask[]> {
  return queryTasks<DueTask>(tx, LOCK_DUE, [...shareColumns(shares), limit, channel, lane, essential]);
}

/** Puts these tasks at the front of their lane, for retries too. This transaction must have written or locked them. */
export async function markEssential(tx: Transaction, ids: number[]): Promise<void> {
  if (ids.length > 0) await tx.query(MARK_ESSENTIAL, [ids]);
}

export async function fetchLargePayloads(tx: Transaction, tasks: DueTask[]): Promise<void> {
  const large = new Map(tasks.filter(({ payload }) => payload === null).map((task) => [task.id, task]));
  if (large.size === 0) return;
  for (const { id, payload } of await tx.query<Pick<DueTask, "id" | "payload">>(READ_PAYLOADS, [[...large.keys()]])) {
    (large.get(id) as DueTask).payload = payload;
  }
}

/** Gives the ids of the tasks whose lease had not run out, and now lasts until then. */
export async function extendLeases(
  tx: Transaction,
  leases: { taskId: number; attemptId: string }[],
  until: number,
): Promise<Set<number>> {
  const columns = [leases.map(({ taskId }) => taskId), leases.map(({ attemptId }) => attemptId)];
  return new Set((await tx.query<{ id: number }>(EXTEND_LEASES, [...columns, until])).map(({ id }) => id));
}
