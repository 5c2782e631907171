// The look-ups behind search. Each gives the ids of the newest matching tasks of the handle's tenant or, with
// `ALL_TENANTS`, of every tenant.

import type { Queryable } from "../../db/database.js";
import { searchedTenants } from "../../db/searched-tenants.js";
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
  select distinct t.id from ${searchedTenants("$4")}, unnest($5::text[]) as wanted, lateral (
    select id, event_id from counterfoil.all_tasks where tenant = owner.tenant and order_id = wanted offset 0) t ${IN_PAGE}`;

const OF_ATTEMPTS = `
  select t.id from (
    select id, event_id from counterfoil.all_tasks where $4 in ('*', tenant) and id = any(array(
      select task_id from counterfoil.all_history where task_id = any($5::bigint[]) and attempt_id = any($6::uuid[])))
    offset 0) t ${IN_PAGE}`;

// An erased task keeps the hash for a late bounce, and must not be found by it.
const WITH_ADDRESS = `
  select found.* from ${searchedTenants("$4")}, unnest($5::bytea[]) as wanted, lateral (
    select tenant, id, event_id, recipient_id from counterfoil.all_tasks
    where tenant = owner.tenant and address_hash = wanted and address is not null offset 0) found`;

const TO_ADDRESSES = `
  select distinct t.id from (
    ${WITH_ADDRESS}
    union all
    select tenant, id, event_id, recipient_id from counterfoil.all_tasks where $4 in ('*', tenant) and id = any(array(
      select task_id from counterfoil.superseded_messages where address_hash = any($5) and address is not null))
    offset 0) t ${IN_PAGE}`;

// A message that went as a text is left out, because only the number that it went to should find it.
const UNTEXTED = `
  with people as (
    select tenant, recipient_id from (${WITH_ADDRESS}) texted
    union
    select * from unnest($6::text[], $7::text[]))
  select t.id from people, lateral (
    select id, event_id from counterfoil.all_tasks own
    where tenant = people.tenant and recipient_id = people.recipient_id and erased_at is null and not exists (
      select from counterfoil.all_tasks
      where (tenant, event_id, recipient_id, channel) = (own.tenant, own.event_id, own.recipient_id, 'sms')
        and address is not null)
    offset 0) t ${IN_PAGE}`;

const OF_EVENT_RECIPIENTS = `
  select t.id from unnest($5::text[], $6::text[], $7::text[]) as wanted (tenant, event, recipient), lateral (
    select id, event_id from counterfoil.all_tasks
    where tenant = wanted.tenant and $4 in ('*', tenant) and event_id = wanted.event and recipient_id = wanted.recipient
      and erased_at is null offset 0) t ${IN_PAGE}`;

const RECIPIENTS_OF_TASKS = `
  select t.tenant, t.event_id as "eventId", t.recipient_id as "recipientId", e.type, e.occurred_at as "occurredAt",
    array(select id from counterfoil.all_tasks
      where (tenant, event_id, recipient_id) = (t.tenant, t.event_id, t.recipient_id) order by channel) as "taskIds"
  from unnest($1::bigint[]) with ordinality as wanted (id, n) join counterfoil.all_tasks t using (id),
    lateral (select * from counterfoil.all_events where tenant = t.tenant and id = t.event_id offset 0) e
  where $2 in ('*', t.tenant) order by n`;

// The index by time of recording spans tenants. One tenant among many is read by its own index instead, where the order
// is by time of occurrence, so that another tenant's backlog does not slow its search.
const PENDING = `
  select p.tenant, p.event_id as "eventId", p.recipient_id as "recipientId", e.type, e.occurred_at as "occurredAt",
    case when not e.tallied then e.data ->> 'orderId' end as "orderId",
    counterfoil.category_of(e.tenant, e.type, e.template_revision, e.content is not null, e.category) as category,
    coalesce(given.fields ->> 'email', stored.profile ->> 'email') as email,
    coalesce(given.fields ->> 'phone', stored.profile ->> 'phone') as phone
  from (
    select newest.* from (values ('transactional'), ('bulk')) lanes (lane), lateral (
      (select tenant, event_id, recipient_id from counterfoil.all_pending p
        where $3 in ('*', 'default') and $3 in ('*', tenant) and p.lane = lanes.lane order by recorded_at desc limit $2)
      union all
      (select tenant, event_id, recipient_id from counterfoil.all_pending p
        where $3 not in ('*', 'default') and tenant = $3 and p.lane = lanes.lane order by occurred_at desc limit $2)) newest
    where $1::text is null
    union all
    (select own.* from ${searchedTenants("$3")},
      lateral (select * from counterfoil.all_events where tenant = owner.tenant and id = $1 offset 0) e,
      lateral (
        select tenant, event_id, recipient_id from counterfoil.all_pending p
        where (p.tenant, p.lane, p.occurred_at, p.event_id) = (e.tenant, e.lane collate "C", e.occurred_at, e.id) offset 0) own
      where $1 is not null limit $2)) p
  cross join lateral (select * from counterfoil.all_events where tenant = p.tenant and id = p.event_id offset 0) e
  cross join lateral (
    select fields from counterfoil.all_event_recipients
    where (tenant, event_id, recipient_id) = (p.tenant, p.event_id, p.recipient_id) offset 0) given
  left join lateral (
    select profile from counterfoil.all_recipients where tenant = p.tenant and id = p.recipient_id offset 0) stored on true`;

interface EventRecipient {
  tenant: string;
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
  category: string;
  email: string | null;
  phone: string | null;
}

/** One row for each task, in the order given. */
export function readRecipientsOfTasks(db: Queryable, taskIds: number[]): Promise<ExpandedRecipient[]> {
  return db.query(RECIPIENTS_OF_TASKS, [taskIds, db.tenant]);
}

/** Recipients that have no tasks yet: those of one event, or else the newest of each lane. */
export function readPendingRecipients(
  db: Queryable,
  event: string | undefined,
  limit: number,
): Promise<PendingRecipient[]> {
  return db.query(PENDING, [event, limit, db.tenant]);
}

async function find(db: Queryable, sql: string, page: SearchPage, ...wanted: unknown[][]): Promise<number[]> {
  if (wanted.every((values) => values.length === 0)) return [];
  const rows = await db.query<{ id: number }>(sql, [page.before, page.limit, page.event, db.tenant, ...wanted]);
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
  recipients: { tenant: string; id: string }[],
): Promise<number[]> {
  return find(
    db,
    UNTEXTED,
    page,
    phoneHashes,
    recipients.map(({ tenant }) => tenant),
    recipients.map(({ id }) => id),
  );
}

export function tasksOfEventRecipients(
  db: Queryable,
  page: SearchPage,
  keys: { tenant: string; eventId: string; recipientId: string }[],
): Promise<number[]> {
  const columns = (["tenant", "eventId", "recipientId"] as const).map((column) => keys.map((key) => key[column]));
  return find(db, OF_EVENT_RECIPIENTS, page, ...columns);
}
