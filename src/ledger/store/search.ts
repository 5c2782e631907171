// The look-ups behind search. Each gives the ids of the newest matching tasks.

import type { Queryable } from "../../db/database.js";
import { findByAttemptIds } from "./attempt-keys.js";

export interface SearchPage {
  before: number;
  limit: number;
  /** Only within this event. */
  event: string | undefined;
}

// Each value is looked up by itself, behind `offset 0`. Given a long list at once, the planner reads the whole table.
const IN_PAGE = "where t.id < $1 and ($3::text is null or t.event_id = $3) order by t.id desc limit $2";

const OF_ORDERS = `
  select distinct t.id from unnest($4::text[]) as wanted, lateral (
    select id, event_id from counterfoil.tasks where order_id = wanted offset 0) t ${IN_PAGE}`;

const OF_ATTEMPTS = `
  select t.id from (
    select id, event_id from counterfoil.tasks where id = any(array(
      select task_id from counterfoil.history where task_id = any($4::bigint[]) and attempt_id = any($5::uuid[]))) offset 0) t ${IN_PAGE}`;

// An erased task keeps the hash for a late bounce, and must not be found by it.
const TO_ADDRESSES = `
  select distinct t.id from unnest($4::bytea[]) as wanted, lateral (
    select id, event_id from counterfoil.tasks where address_hash = wanted and address is not null
    union all
    select id, event_id from counterfoil.tasks where id = any(array(
      select task_id from counterfoil.superseded_messages where address_hash = wanted and address is not null))
    offset 0) t ${IN_PAGE}`;

// A message that went as a text is left out, because only the number that it went to should find it.
const UNTEXTED = `
  with owners as (
    select unnest($5::text[]) as id
    union
    select recipient_id from unnest($4::bytea[]) as wanted, lateral (
      select recipient_id from counterfoil.tasks where address_hash = wanted and address is not null offset 0) texted)
  select t.id from owners, lateral (
    select id, event_id from counterfoil.tasks own
    where recipient_id = owners.id and erased_at is null and not exists (
      select from counterfoil.tasks
      where (event_id, recipient_id, channel) = (own.event_id, own.recipient_id, 'sms') and address is not null)
    offset 0) t ${IN_PAGE}`;

const OF_EVENT_RECIPIENTS = `
  select t.id from unnest($4::text[], $5::text[]) as wanted (event, recipient), lateral (
    select id, event_id from counterfoil.tasks
    where event_id = wanted.event and recipient_id = wanted.recipient and erased_at is null offset 0) t ${IN_PAGE}`;

const RECIPIENTS_OF_TASKS = `
  select t.event_id as "eventId", t.recipient_id as "recipientId", e.type, e.occurred_at as "occurredAt",
    array(select id from counterfoil.tasks where event_id = t.event_id and recipient_id = t.recipient_id order by channel) as "taskIds"
  from unnest($1::bigint[]) with ordinality as wanted (id, n) join counterfoil.tasks t using (id)
    join counterfoil.events e on e.id = t.event_id
  order by n`;

const PENDING = `
  select p.event_id as "eventId", p.recipient_id as "recipientId", e.type, e.occurred_at as "occurredAt",
    case when not e.tallied then e.data ->> 'orderId' end as "orderId",
    coalesce(given.fields ->> 'email', stored.profile ->> 'email') as email,
    coalesce(given.fields ->> 'phone', stored.profile ->> 'phone') as phone
  from (
    select newest.* from (values ('transactional'), ('bulk')) lanes (lane), lateral (
      select event_id, recipient_id from counterfoil.pending p
      where p.lane = lanes.lane and $1::text is null order by recorded_at desc limit $2) newest
    union all
    select own.* from counterfoil.events e, lateral (
      select event_id, recipient_id from counterfoil.pending p
      where (p.lane, p.occurred_at, p.event_id) = (e.lane collate "C", e.occurred_at, e.id) limit $2) own
    where e.id = $1) p
  join counterfoil.events e on e.id = p.event_id
  join counterfoil.event_recipients given using (event_id, recipient_id)
  left join counterfoil.recipients stored on stored.id = p.recipient_id`;

interface EventRecipient {
  eventId: string;
  recipientId: string;
  type: string;
  occurredAt: Date;
}

export interface ExpandedRecipient extends EventRecipient {
  taskIds: number[];
}

export interface PendingRecipient extends EventRecipient {
  orderId: string | null;
  email: string | null;
  phone: string | null;
}

/** One row for each task, in the order given. */
export function readRecipientsOfTasks(db: Queryable, taskIds: number[]): Promise<ExpandedRecipient[]> {
  return db.query(RECIPIENTS_OF_TASKS, [taskIds]);
}

/** Recipients that have no tasks yet: those of one event, or else the newest of each lane. */
export function readPendingRecipients(
  db: Queryable,
  event: string | undefined,
  limit: number,
): Promise<PendingRecipient[]> {
  return db.query(PENDING, [event, limit]);
}

async function find(db: Queryable, sql: string, page: SearchPage, ...wanted: unknown[][]): Promise<number[]> {
  if (wanted.every((values) => values.length === 0)) return [];
  const rows = await db.query<{ id: number }>(sql, [page.before, page.limit, page.event, ...wanted]);
  return rows.map(({ id }) => id);
}

export function tasksOfOrders(db: Queryable, page: SearchPage, orderIds: string[]): Promise<number[]> {
  return find(db, OF_ORDERS, page, orderIds);
}

export async function tasksOfAttempts(db: Queryable, page: SearchPage, attemptIds: string[]): Promise<number[]> {
  const taskIds = (await findByAttemptIds(db, attemptIds)).map(({ taskId }) => taskId);
  return find(db, OF_ATTEMPTS, page, taskIds, attemptIds);
}

export function tasksToAddresses(db: Queryable, page: SearchPage, hashes: Buffer[]): Promise<number[]> {
  return find(db, TO_ADDRESSES, page, hashes);
}

/** What went without a phone number to these recipients, and to those who have had a text at one of these numbers. */
export function untextedTasks(
  db: Queryable,
  page: SearchPage,
  phoneHashes: Buffer[],
  recipientIds: string[],
): Promise<number[]> {
  return find(db, UNTEXTED, page, phoneHashes, recipientIds);
}

export function tasksOfEventRecipients(
  db: Queryable,
  page: SearchPage,
  keys: { eventId: string; recipientId: string }[],
): Promise<number[]> {
  const [eventIds, recipientIds] = [keys.map(({ eventId }) => eventId), keys.map(({ recipientId }) => recipientId)];
  return find(db, OF_EVENT_RECIPIENTS, page, eventIds, recipientIds);
}
