// Removes what a sensitive task and its event hold. These statements span tenants.
import type { Queryable } from "../../db/database.js";

export interface PendingWipe {
  id: number;
  taskId: number;
  /** Both are null if the task has been removed since. */
  tenant: string | null;
  eventId: string | null;
}

export interface EventKey {
  tenant: string;
  eventId: string;
}

/** The states in which a task may still need its message. A sensitive one is never sent again once it was accepted. */
export const SENDING_STATES: readonly string[] = ["queued", "in_flight", "retry_wait", "uncertain"];

const QUEUE = `
  insert into counterfoil.pending_wipes (task_id, due_at)
  select unnest($1::bigint[]), counterfoil.now() + $2 * interval '1 millisecond'`;

const ANY_DUE = "select from counterfoil.pending_wipes where due_at <= counterfoil.now() limit 1";

const TAKE = `
  with taken as (
    delete from counterfoil.pending_wipes where id = any(array(
      select id from counterfoil.pending_wipes where due_at <= counterfoil.now() order by due_at limit $1 for update skip locked))
    returning id, task_id)
  select taken.id, task_id as "taskId", t.tenant, t.event_id as "eventId"
  from taken left join lateral (select * from counterfoil.all_tasks where id = taken.task_id offset 0) t on true`;

const LOCK_EVENTS = `
  select from (select * from unnest($1::text[], $2::text[]) as wanted (tenant, id) order by 1, 2) wanted,
    lateral (select from counterfoil.all_events where tenant = wanted.tenant and id = wanted.id for no key update) e`;

const WIPE_MESSAGES = `
  with replaced as (
    update counterfoil.superseded_messages set payload = null, payload_hash = null where task_id = any($1::bigint[]))
  update counterfoil.all_tasks set payload = null, payload_hash = null, order_id = null
  where id = any($1::bigint[]) and num_nonnulls(payload, payload_hash, order_id) > 0`;

// A large event's unfinished tasks are found from its tallies, so that it is not read whole each time that a few of
// them finish. The content's hash is wiped too, and recording answers `duplicate` to any repeat of an id whose hash is
// empty.
const WIPE_EVENTS = `
  with judged as materialized (
    select e.tenant, e.id, e.is_open
      or exists (select from counterfoil.all_pending p
        where (p.tenant, p.lane, p.occurred_at, p.event_id) = (e.tenant, e.lane collate "C", e.occurred_at, e.id))
      or case when e.tallied then coalesce((
          select sum(entered - departed) > 0 from counterfoil.live_tallies
          where tenant = e.tenant and scope = 'event' and key = e.id and state = any($3::text[])), false)
        else exists (
          select from counterfoil.all_tasks t where t.tenant = e.tenant and t.event_id = e.id
            and (select state from counterfoil.all_task_states where id = t.id) = any($3::text[])) end as needed
    from unnest($1::text[], $2::text[]) as wanted (tenant, id),
      lateral (select * from counterfoil.all_events where tenant = wanted.tenant and id = wanted.id offset 0) e
    where e.content_hash <> ''
  ), files as (
    delete from counterfoil.all_attachments file using judged
    where not needed and (file.tenant, file.event_id) = (judged.tenant, judged.id)
  ), recipients as (
    update counterfoil.all_event_recipients given set fields = fields - 'data' from judged
    where not needed and (given.tenant, given.event_id) = (judged.tenant, judged.id) and fields ? 'data'
  ), events as (
    update counterfoil.all_events e set data = null, content = null, email = null, content_hash = '' from judged
    where not needed and (e.tenant, e.id) = (judged.tenant, judged.id))
  select tenant, id as "eventId" from judged where needed`;

function columnsOf(events: EventKey[]): string[][] {
  return [events.map(({ tenant }) => tenant), events.map(({ eventId }) => eventId)];
}

export async function queueWipes(tx: Queryable, taskIds: number[], afterMs = 0): Promise<void> {
  if (taskIds.length > 0) await tx.query(QUEUE, [taskIds, afterMs]);
}

export async function hasDueWipes(db: Queryable): Promise<boolean> {
  return (await db.query(ANY_DUE)).length > 0;
}

/** Removes them from the queue, so the transaction must do them or queue them again. */
export function takeDueWipes(tx: Queryable, limit: number): Promise<PendingWipe[]> {
  return tx.query(TAKE, [limit]);
}

export async function lockEvents(tx: Queryable, events: EventKey[]): Promise<void> {
  await tx.query(LOCK_EVENTS, columnsOf(events));
}

export async function wipeMessages(tx: Queryable, taskIds: number[]): Promise<void> {
  await tx.query(WIPE_MESSAGES, [taskIds]);
}

/** Wipes those of these events from which nothing more can be sent, and gives the others. */
export function wipeFinishedEvents(tx: Queryable, events: EventKey[]): Promise<EventKey[]> {
  return tx.query(WIPE_EVENTS, [...columnsOf(events), SENDING_STATES]);
}
