// The digests that still gather events: joining one, and what the sweep that closes them reads and writes.
import type { Queryable, Transaction } from "../../db/database.js";
import type { Channel } from "../../providers/adapter.js";
import { DIGEST_LIMITS } from "../../templates/digest.js";

export const MAX_OVERDUE_COUNTED = 1_000;

export interface NewMember {
  taskId: number;
  tenant: string;
  eventId: string;
  /** What the events of one digest share, besides their type, revision, brand and sender. */
  audience: string;
  windowMs: number;
  maxEvents: number;
}

export interface OpenDigest {
  tenant: string;
  key: Buffer;
  events: number;
  maxEvents: number;
}

export interface WaitingMember {
  taskId: number;
  eventId: string;
  recipientId: string;
  channel: Channel;
  readyAt: number;
  windowEndsAt: number;
  dataBytes: number;
  /** False once its task has been cancelled, erased or has expired. */
  isWaiting: boolean;
}

export interface Rescheduled extends OpenDigest {
  dueAt: number;
  dataBytes: number;
}

export interface MadeDigest {
  tenant: string;
  eventId: string;
  templateRevision: number | null;
  dataBytes: number;
  taskIds: number[];
}

export interface OverdueDigests {
  count: number;
  oldest: { tenant: string; eventId: string | null; recipientId: string | null; dueAt: number } | null;
}

// Counts the rows of `added` into their digests, in key order so that two pages cannot deadlock. A digest that may be
// full is due at once.
const OPEN = `
  insert into counterfoil.all_open_digests as open (tenant, key, due_at, events, data_bytes, max_events)
  select tenant, key, case when count(*) >= min(max_events) or sum(data_bytes) > ${DIGEST_LIMITS.dataBytes}
      then counterfoil.now() else greatest(min(window_ends_at), counterfoil.now()) end,
    count(*), sum(data_bytes), min(max_events)
  from (select distinct tenant, key, event_id, window_ends_at, data_bytes, max_events from added) events
  group by tenant, key order by tenant, key
  on conflict (tenant, key) do update
  set events = open.events + excluded.events, data_bytes = open.data_bytes + excluded.data_bytes,
    due_at = least(open.due_at, excluded.due_at, case
      when open.events + excluded.events >= open.max_events or open.data_bytes + excluded.data_bytes > ${DIGEST_LIMITS.dataBytes}
      then counterfoil.now() end)`;

// The window starts now and not when the event was recorded. Otherwise, after an outage, every event would be overdue
// as it arrived and would go in a message of its own. A task that is decided again may have joined before.
const JOIN = `
  with added as (
    insert into counterfoil.all_digest_members as known
      (task_id, tenant, key, event_id, batch, occurred_at, ready_at, window_ends_at, max_events, data_bytes)
    select "taskId", e.tenant,
      sha256(convert_to(
        jsonb_build_array(e.type, "templateRevision", coalesce(e.brand, 'default'), e.email, audience)::text, 'UTF8')),
      e.id, e.batch, e.occurred_at, ready_at, ready_at + "windowMs" * interval '1 millisecond', "maxEvents", e.data_bytes
    from json_to_recordset($1::text::json)
        as new ("taskId" bigint, tenant text, "eventId" text, audience text, "windowMs" float8, "maxEvents" int),
      lateral (select template_revision as "templateRevision" from counterfoil.all_tasks where id = "taskId" offset 0) t,
      lateral (
        select *, greatest(send_at, counterfoil.now()) as ready_at from counterfoil.all_events
        where tenant = new.tenant and id = "eventId" offset 0) e
    on conflict (task_id) do update
    set key = excluded.key, ready_at = excluded.ready_at, window_ends_at = excluded.window_ends_at,
      max_events = excluded.max_events, digest_event_id = null
    returning *)
  ${OPEN}`;

const REJOIN = `
  with added as (
    update counterfoil.all_digest_members set digest_event_id = null where task_id = any($1::bigint[]) returning *)
  ${OPEN}`;

const LOCK_DUE = `
  select tenant, key, events, max_events as "maxEvents" from counterfoil.all_open_digests
  where due_at <= counterfoil.now() order by due_at limit $1 for update skip locked`;

const WAITING = "m.tenant = open.tenant and m.key = open.key and m.digest_event_id is null";

const READ_WAITING = `
  select open.n, m.task_id as "taskId", m.event_id as "eventId", t.recipient_id as "recipientId", t.channel,
    counterfoil.to_ms(m.ready_at) as "readyAt", counterfoil.to_ms(m.window_ends_at) as "windowEndsAt",
    m.data_bytes as "dataBytes",
    coalesce((select reason = 'awaiting_digest' from counterfoil.all_task_states where id = m.task_id), false) as "isWaiting"
  from unnest($1::text[], $2::bytea[], $3::int[]) with ordinality as open (tenant, key, most, n), lateral (
      select * from counterfoil.all_digest_members m
      where ${WAITING} and (m.batch is null or not exists (
        select from counterfoil.pauses where tenant = m.tenant and scope = 'batch' and key = m.batch))
      order by m.ready_at, m.occurred_at, m.event_id limit open.most) m
    left join lateral (select recipient_id, channel from counterfoil.all_tasks where id = m.task_id offset 0) t on true
  order by open.n, m.ready_at, m.occurred_at, m.event_id`;

// A digest keeps its events' revision, and the rollout has already been applied to each of them. Its content hash is
// hashed again so that nothing matches it: a caller who later sends an event with this id gets a conflict.
const MARK_MADE = `
  with made as (
    select * from json_to_recordset($1::text::json)
      as made (tenant text, "eventId" text, "templateRevision" int, "dataBytes" int, "taskIds" bigint[])
  ), members as (
    update counterfoil.all_digest_members m set digest_event_id = "eventId"
    from made, unnest("taskIds") listed (id) where m.task_id = listed.id)
  update counterfoil.all_events e
  set template_revision = "templateRevision", data_bytes = "dataBytes", shadow_channels = '{}',
    content_hash = sha256(content_hash)
  from made where e.tenant = made.tenant and e.id = "eventId"`;

const RESCHEDULE = `
  with looked as (
    select *, (select true from counterfoil.all_digest_members m where ${WAITING} limit 1) as has_members
    from unnest($1::text[], $2::bytea[], $3::float8[], $4::int[], $5::bigint[]) as open (tenant, key, due_at, events, data_bytes)
  ), emptied as (
    delete from counterfoil.all_open_digests open using looked
    where open.tenant = looked.tenant and open.key = looked.key and has_members is null)
  update counterfoil.all_open_digests open
  set due_at = counterfoil.from_ms(looked.due_at), events = looked.events, data_bytes = looked.data_bytes
  from looked where open.tenant = looked.tenant and open.key = looked.key and has_members`;

const WAKE_FOR_BATCH = `
  update counterfoil.open_digests set due_at = least(due_at, counterfoil.now()) where key = any(array(
    select key from counterfoil.open_digests open
    where exists (select from counterfoil.all_digest_members m where ${WAITING} and m.batch = $1)
    order by key for update))`;

const READ_OVERDUE = `
  with overdue as materialized (
    select * from counterfoil.all_open_digests where due_at < counterfoil.from_ms($1) order by due_at limit ${MAX_OVERDUE_COUNTED})
  select (select count(*) from overdue) as count, (
    select json_build_object('tenant', open.tenant, 'eventId', t.event_id, 'recipientId', t.recipient_id,
      'dueAt', counterfoil.to_ms(due_at))
    from (select * from overdue order by due_at limit 1) open left join counterfoil.all_tasks t on t.id = (
      select task_id from counterfoil.all_digest_members m where ${WAITING} order by m.ready_at limit 1)) as oldest`;

/** The tasks must have been stored. */
export async function addMembers(tx: Transaction, members: NewMember[]): Promise<void> {
  if (members.length > 0) await tx.query(JOIN, [JSON.stringify(members)]);
}

/** Takes these members out of the digest that was made of them, to wait for the next. */
export async function returnToOpenDigests(tx: Transaction, taskIds: number[]): Promise<void> {
  if (taskIds.length > 0) await tx.query(REJOIN, [taskIds]);
}

export function lockDueDigests(tx: Transaction, limit: number): Promise<OpenDigest[]> {
  return tx.query(LOCK_DUE, [limit]);
}

/** The first members of each digest, up to `limitOf`. Those of paused batches are left out. */
export async function readWaitingMembers(
  tx: Transaction,
  digests: OpenDigest[],
  limitOf: (digest: OpenDigest) => number,
): Promise<WaitingMember[][]> {
  const columns = [digests.map(({ tenant }) => tenant), digests.map(({ key }) => key), digests.map(limitOf)];
  const members = digests.map((): WaitingMember[] => []);
  for (const row of await tx.query<WaitingMember & { n: number }>(READ_WAITING, columns)) members[row.n - 1]?.push(row);
  return members;
}

/** The digests' events must have been recorded by this transaction. */
export async function markDigestsMade(tx: Transaction, made: MadeDigest[]): Promise<void> {
  if (made.length > 0) await tx.query(MARK_MADE, [JSON.stringify(made)]);
}

/** Says when to look at each digest again, or removes it if it has no member left. */
export async function rescheduleDigests(tx: Transaction, digests: Rescheduled[]): Promise<void> {
  const fields = ["tenant", "key", "dueAt", "events", "dataBytes"] as const;
  await tx.query(
    RESCHEDULE,
    fields.map((field) => digests.map((digest) => digest[field])),
  );
}

/** Call it in the transaction that lifts the batch's pause. */
export async function wakeDigestsOfBatch(tx: Queryable, batch: string): Promise<void> {
  await tx.query(WAKE_FOR_BATCH, [batch]);
}

export async function readOverdueDigests(db: Queryable, dueBefore: number): Promise<OverdueDigests> {
  return (await db.query<OverdueDigests>(READ_OVERDUE, [dueBefore]))[0] as OverdueDigests;
}
