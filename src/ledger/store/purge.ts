// What retention reads and removes.
import type { Queryable } from "../../db/database.js";
import { OPEN_STATES } from "../model/states.js";
import { forgetAttemptKeys } from "./attempt-keys.js";
import { removeHistory } from "./history.js";

export interface ClaimedEvent {
  id: string;
  /** The last recipient that the current stage has purged. */
  purgedTo: string | null;
  /** It is known to have work left. */
  busy: boolean;
}

interface EventRecipient {
  eventId: string;
  recipientId: string;
}

// A large event's open tasks are in its tallies. A small one's are found when they are locked.
const CLAIMED = `
  select id, purged_to as "purgedTo", is_open
      or exists (select from counterfoil.pending p
        where (p.lane, p.occurred_at, p.event_id) = (e.lane collate "C", e.occurred_at, e.id))
      or (tallied and coalesce((select sum(entered - departed) > 0 from counterfoil.live_tallies
        where scope = 'event' and key = e.id and state = any($1::text[])), false)) as busy
  from counterfoil.events e`;

const CLAIM_DUE = `${CLAIMED}
  where purged = $2 and coalesce(active_at, recorded_at) <= counterfoil.from_ms($3)
  order by coalesce(active_at, recorded_at) limit $4 for no key update skip locked`;

const CLAIM_EARLY = `${CLAIMED} where id = $2 and purge_early for no key update skip locked`;

const NEXT_RECIPIENTS = `
  select wanted.id as "eventId", recipient_id as "recipientId",
    array(select t.id from counterfoil.tasks t where t.event_id = wanted.id and t.recipient_id = page.recipient_id) as "taskIds"
  from unnest($1::text[], $2::text[]) with ordinality as wanted (id, after, n), lateral (
    select recipient_id from counterfoil.event_recipients
    where event_id = wanted.id and recipient_id > coalesce(wanted.after, '') order by recipient_id limit $3) page
  order by wanted.n, recipient_id limit $3`;

const REMOVE_CONTENT = `
  with messages as (
    update counterfoil.tasks set payload = null where id = any($1::bigint[]) and payload is not null
  ), replaced as (
    update counterfoil.superseded_messages set payload = null where task_id = any($1::bigint[]))
  update counterfoil.event_recipients given set fields = null
  from unnest($2::text[], $3::text[]) as purged (event_id, recipient_id)
  where (given.event_id, given.recipient_id) = (purged.event_id, purged.recipient_id)`;

const REMOVE_TASKS = `
  with replaced as (delete from counterfoil.superseded_messages where task_id = any($1::bigint[])),
    states as (delete from counterfoil.task_states where id = any($1::bigint[])),
    tasks as (delete from counterfoil.tasks where id = any($1::bigint[]))
  delete from counterfoil.event_recipients given
  using unnest($2::text[], $3::text[]) as purged (event_id, recipient_id)
  where (given.event_id, given.recipient_id) = (purged.event_id, purged.recipient_id)`;

/** Locks the oldest events that have lost `purged` so far, and have been inactive since `cutoff`. */
export function claimDueEvents(
  tx: Queryable,
  purged: "nothing" | "content",
  cutoff: number,
  limit: number,
): Promise<ClaimedEvent[]> {
  return tx.query(CLAIM_DUE, [OPEN_STATES, purged, cutoff, limit]);
}

/** Locks the event, if an erasure has marked it and nobody else holds it. */
export function claimMarkedEvent(tx: Queryable, id: string): Promise<ClaimedEvent[]> {
  return tx.query(CLAIM_EARLY, [OPEN_STATES, id]);
}

/** The recipients that come after each event's `purgedTo`, in the order of the events. */
export function readNextRecipients(
  tx: Queryable,
  events: ClaimedEvent[],
  limit: number,
): Promise<(EventRecipient & { taskIds: number[] })[]> {
  return tx.query(NEXT_RECIPIENTS, [events.map(({ id }) => id), events.map(({ purgedTo }) => purgedTo), limit]);
}

function keysOf(recipients: EventRecipient[]): string[][] {
  return [recipients.map(({ eventId }) => eventId), recipients.map(({ recipientId }) => recipientId)];
}

export async function removeContent(tx: Queryable, taskIds: number[], recipients: EventRecipient[]): Promise<void> {
  await tx.query(REMOVE_CONTENT, [taskIds, ...keysOf(recipients)]);
}

export async function removeTasks(tx: Queryable, taskIds: number[], recipients: EventRecipient[]): Promise<void> {
  await removeHistory(tx, taskIds);
  await forgetAttemptKeys(tx, taskIds);
  await tx.query(REMOVE_TASKS, [taskIds, ...keysOf(recipients)]);
}
