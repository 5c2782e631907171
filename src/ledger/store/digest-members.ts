// The tasks whose events go in a digest, once that digest has been made. `open-digests.ts` has the time before that.
import type { Queryable } from "../../db/database.js";
import type { Channel } from "../../providers/adapter.js";
import type { Reason } from "../model/reasons.js";
import type { State } from "../model/states.js";

/** One event of a digest, on one channel. */
export interface CarriedEvent {
  channel: Channel;
  id: string;
  occurredAt: number;
  data: Record<string, unknown>;
}

/** A member as it is when its digest is about to be sent. */
export interface MemberAtLease {
  taskId: number;
  /** The digest's task that this member was read for, which may be on the other channel. */
  digestTaskId: number;
  channel: Channel;
  reason: Reason;
  stoppedBy: "event_cancelled" | "batch_cancelled" | "expired" | null;
  batchPaused: boolean;
}

export interface Membership {
  digestEventId: string | null;
  /** When the open digest is next due, which is the latest that this member waits unless it is held back. */
  dueAt: number | null;
}

export interface ListedMember {
  eventId: string;
  taskId: number;
  channel: Channel;
  occurredAt: Date;
  state: State;
  reason: Reason;
}

// A member that has been cancelled, erased or has expired keeps its row, and has another reason.
const IS_CARRIED = "s.reason in ('awaiting_digest', 'digested')";

const READ_CARRIED = `
  select wanted.n, s.channel, m.event_id as id, counterfoil.to_ms(m.occurred_at) as "occurredAt", e.data
  from unnest($1::text[], $2::text[]) with ordinality as wanted (tenant, id, n),
    lateral (select * from counterfoil.all_digest_members where tenant = wanted.tenant and digest_event_id = wanted.id offset 0) m
    left join lateral (select channel from counterfoil.all_task_states s where s.id = m.task_id and ${IS_CARRIED} offset 0) s on true
    left join lateral (
      select data from counterfoil.all_events where tenant = m.tenant and id = m.event_id and s.channel is not null offset 0) e on true
  order by wanted.n, m.occurred_at, m.event_id`;

const MEMBERS_OF_TASKS = `
  counterfoil.all_tasks t, lateral (
    select * from counterfoil.all_digest_members where tenant = t.tenant and digest_event_id = t.event_id offset 0) m,
    lateral (select * from counterfoil.all_task_states s where s.id = m.task_id and ${IS_CARRIED} offset 0) s
  where t.id = any($1::bigint[])`;

const READ_STILL_WAITING = `
  select m.task_id as id from ${MEMBERS_OF_TASKS} and s.channel = t.channel and s.reason = 'awaiting_digest'`;

// A replay overrides an expiry, as it does for any task. It does not override the cancellation of another event.
const READ_AT_LEASE = `
  select m.task_id as "taskId", t.id as "digestTaskId", s.channel, s.reason,
    coalesce(
      (select 'event_cancelled' from counterfoil.all_cancellations where tenant = m.tenant and scope = 'event' and key = m.event_id),
      (select 'batch_cancelled' from counterfoil.all_cancellations where tenant = m.tenant and scope = 'batch' and key = m.batch),
      case when s.expires_at <= counterfoil.now() and t.replayed_at is null then 'expired' end) as "stoppedBy",
    exists (select from counterfoil.pauses where tenant = m.tenant and scope = 'batch' and key = m.batch) as "batchPaused"
  from ${MEMBERS_OF_TASKS}`;

const READ_MEMBERSHIP = `
  select m.digest_event_id as "digestEventId", counterfoil.to_ms(least(m.window_ends_at, (
      select due_at from counterfoil.open_digests open where open.key = m.key and due_at >= m.ready_at))) as "dueAt"
  from counterfoil.digest_members m where m.task_id = $1`;

const LIST_MEMBERS = `
  select m.event_id as "eventId", m.task_id as "taskId", s.channel, m.occurred_at as "occurredAt", s.state, s.reason
  from counterfoil.digest_members m, lateral (select * from counterfoil.all_task_states where id = m.task_id offset 0) s
  where m.digest_event_id = $1 order by m.occurred_at, m.event_id, s.channel`;

const IN_OPEN_DIGESTS = `
  select m.task_id as id from counterfoil.all_digest_members m
  where m.task_id = any($1::bigint[]) and exists (
    select from counterfoil.all_tasks t, lateral (select closed_at from counterfoil.all_task_states where id = t.id offset 0) s
    where t.tenant = m.tenant and t.event_id = m.digest_event_id and s.closed_at is null)`;

const REMOVE_DIGEST_CONTENT = `
  with digests as materialized (
    select distinct tenant, digest_event_id as id from counterfoil.all_digest_members
    where task_id = any($1::bigint[]) and digest_event_id is not null
  ), messages as (
    update counterfoil.all_tasks t set payload = null from digests
    where t.tenant = digests.tenant and t.event_id = digests.id returning t.id
  ), replaced as (
    update counterfoil.superseded_messages set payload = null where task_id = any(array(select id from messages)))
  update counterfoil.all_events e set data = null from digests
  where e.tenant = digests.tenant and e.id = digests.id and e.data is not null`;

const REMOVE_MEMBERS = "delete from counterfoil.all_digest_members where task_id = any($1::bigint[])";

const LOCK_WAITING_OF = `
  select from counterfoil.all_task_states
  where id = any(array(select id from counterfoil.tasks where recipient_id = $1)) and reason = 'awaiting_digest'
  order by id for update`;

/** What each of these events carries, oldest first. An event that is no digest gives undefined. */
export async function readCarriedEvents(
  db: Queryable,
  events: { tenant: string; id: string }[],
): Promise<(CarriedEvent[] | undefined)[]> {
  type Row = Omit<CarriedEvent, "data"> & { n: number; data: CarriedEvent["data"] | null };
  const rows = await db.query<Row>(READ_CARRIED, [events.map(({ tenant }) => tenant), events.map(({ id }) => id)]);
  const carried: (CarriedEvent[] | undefined)[] = events.map(() => undefined);
  for (const { n, data, ...event } of rows) {
    const list = carried[n - 1] ?? [];
    if (data !== null) list.push({ ...event, data });
    carried[n - 1] = list;
  }
  return carried;
}

/** The ids of the members that still wait for these tasks of digests. */
export async function readWaitingMemberIds(db: Queryable, digestTaskIds: number[]): Promise<number[]> {
  return (await db.query<{ id: number }>(READ_STILL_WAITING, [digestTaskIds])).map(({ id }) => id);
}

export function readMembersAtLease(db: Queryable, digestTaskIds: number[]): Promise<MemberAtLease[]> {
  return db.query(READ_AT_LEASE, [digestTaskIds]);
}

export async function readMembership(db: Queryable, taskId: number): Promise<Membership | undefined> {
  return (await db.query<Membership>(READ_MEMBERSHIP, [taskId]))[0];
}

/** Also those that were taken out of it after it was made. */
export function listMembers(db: Queryable, digestEventId: string): Promise<ListedMember[]> {
  return db.query(LIST_MEMBERS, [digestEventId]);
}

/** Those of these tasks whose digest may still be sent, and so may still need their event's data. */
export async function findInUnfinishedDigests(db: Queryable, taskIds: number[]): Promise<Set<number>> {
  return new Set((await db.query<{ id: number }>(IN_OPEN_DIGESTS, [taskIds])).map(({ id }) => id));
}

/** A digest's message quotes its events, so it goes as soon as the content of any of them does. */
export async function removeDigestContent(tx: Queryable, memberIds: number[]): Promise<void> {
  await tx.query(REMOVE_DIGEST_CONTENT, [memberIds]);
}

export async function removeMembers(tx: Queryable, taskIds: number[]): Promise<void> {
  if (taskIds.length > 0) await tx.query(REMOVE_MEMBERS, [taskIds]);
}

/** Waits for a digest that is being made for this recipient, and keeps any other from being made. */
export async function lockWaitingMembersOf(tx: Queryable, recipientId: string): Promise<void> {
  await tx.query(LOCK_WAITING_OF, [recipientId]);
}
