// The look-ups behind search. Each gives the ids of the newest matching tasks.

import type { Queryable } from "../../db/database.js";

export interface SearchPage {
  before: number;
  limit: number;
  /** Only within this event. */
  event: string | undefined;
}

const IN_PAGE = "where t.id < $1 and ($3::text is null or t.event_id = $3) order by t.id desc limit $2";

const OF_ORDERS = `
  select t.id from (select id, event_id from counterfoil.tasks where order_id = any($4::text[]) offset 0) t ${IN_PAGE}`;

const OF_ATTEMPTS = `
  select t.id from (
    select id, event_id from counterfoil.tasks
    where id = any(array(select task_id from counterfoil.history where attempt_id = any($4))) offset 0) t ${IN_PAGE}`;

// An erased task keeps the hash for a late bounce, and must not be found by it.
const TO_ADDRESSES = `
  select t.id from (
    select id, event_id from counterfoil.tasks where address_hash = any($4::bytea[]) and address is not null
    union
    select id, event_id from counterfoil.tasks where id = any(array(
      select task_id from counterfoil.superseded_messages where address_hash = any($4::bytea[]) and address is not null))
  ) t ${IN_PAGE}`;

// A message that was texted to some number is found by that number alone.
const UNTEXTED = `
  select t.id from (
    select id, event_id from counterfoil.tasks own
    where recipient_id = any($5::text[] || array(
        select distinct recipient_id from counterfoil.tasks where address_hash = any($4::bytea[]) and address is not null))
      and erased_at is null
      and not exists (
        select from counterfoil.tasks where (event_id, recipient_id, channel) = (own.event_id, own.recipient_id, 'sms')
          and address is not null)
    offset 0) t ${IN_PAGE}`;

const OF_EVENT_RECIPIENTS = `
  select t.id from (
    select id, event_id from unnest($4::text[], $5::text[]) as wanted (event_id, recipient_id)
      join counterfoil.tasks using (event_id, recipient_id)
    where erased_at is null offset 0) t ${IN_PAGE}`;

async function find(db: Queryable, sql: string, page: SearchPage, ...wanted: unknown[][]): Promise<number[]> {
  if (wanted.every((values) => values.length === 0)) return [];
  const rows = await db.query<{ id: number }>(sql, [page.before, page.limit, page.event, ...wanted]);
  return rows.map(({ id }) => id);
}

export function tasksOfOrders(db: Queryable, page: SearchPage, orderIds: string[]): Promise<number[]> {
  return find(db, OF_ORDERS, page, orderIds);
}

export function tasksOfAttempts(db: Queryable, page: SearchPage, attemptIds: string[]): Promise<number[]> {
  return find(db, OF_ATTEMPTS, page, attemptIds);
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
