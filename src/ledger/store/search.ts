// The look-ups behind search. Each gives the ids of the newest matching tasks.

import type { Queryable } from "../../db/database.js";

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
    select id, event_id from counterfoil.tasks
    where id = any(array(select task_id from counterfoil.history where attempt_id = any($4))) offset 0) t ${IN_PAGE}`;

// An erased task keeps the hash for a late bounce, and must not be found by it.
const TO_ADDRESSES = `
  select distinct t.id from unnest($4::bytea[]) as wanted, lateral (
    select id, event_id from counterfoil.tasks where address_hash = wanted and address is not null
    union all
    select id, event_id from counterfoil.tasks where id = any(array(
      select task_id from counterfoil.superseded_messages where address_hash = wanted and address is not null))
    offset 0) t ${IN_PAGE}`;

// A message that was texted to some number is found by that number alone.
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
