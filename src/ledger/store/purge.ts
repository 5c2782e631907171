// What retention reads and removes. One page holds the events of many tenants.

import type { Queryable } from "../../db/database.js";
import { OPEN_STATES } from "../model/states.js";
import type { Task } from "../model/task.js";
import { forgetAttemptKeys } from "./attempt-keys.js";
import { removeDigestContent, removeMembers } from "./digest-members.js";
import { removeHistory } from "./history.js";
import { checkOutcomesAgain } from "./outcome-checks.js";
import { TallyDeltas } from "./tally-deltas.js";

export interface ClaimedEvent {
  tenant: string;
  id: string;
  /** The last recipient that the current stage has purged. */
  purgedTo: string | null;
  /** It is known to have work left. */
  busy: boolean;
}

interface EventRecipient {
  tenant: string;
  eventId: string;
  recipientId: string;
}

// A large event's open tasks are in its tallies. A small one's are found when they are locked.
const CLAIMED = `
  select tenant, id, purged_to as "purgedTo", is_open
      or exists (select from counterfoil.all_pending p
        where (p.tenant, p.lane, p.occurred_at, p.event_id) = (e.tenant, e.lane collate "C", e.occurred_at, e.id))
      or (tallied and coalesce((select sum(entered - departed) > 0 from counterfoil.live_tallies
        where tenant = e.tenant and scope = 'event' and key = e.id and state = any($1::text[])), false)) as busy
  from counterfoil.all_events e`;

const CLAIM_DUE = `${CLAIMED}
  where purged = $2 and coalesce(active_at, recorded_at) <= counterfoil.from_ms($3)
  order by coalesce(active_at, recorded_at) limit $4 for no key update skip locked`;

const CLAIM_EARLY = `${CLAIMED} where tenant = counterfoil.tenant() and id = $2 and purge_early for no key update skip locked`;

const NEXT_RECIPIENTS = `
  select wanted.n - 1 as "eventIndex", recipient_id as "recipientId",
    array(select t.id from counterfoil.all_tasks t
      where (t.tenant, t.event_id, t.recipient_id) = (wanted.tenant, wanted.id, page.recipient_id)
      union all
      select t.id from counterfoil.all_tasks t
      where (t.tenant, t.event_id, t.copy_of) = (wanted.tenant, wanted.id, page.recipient_id)) as "taskIds"
  from unnest($1::text[], $2::text[], $3::text[]) with ordinality as wanted (tenant, id, after, n), lateral (
    select recipient_id from counterfoil.all_event_recipients
    where tenant = wanted.tenant and event_id = wanted.id and recipient_id > coalesce(wanted.after, '')
    order by recipient_id limit $4) page
  order by wanted.n, recipient_id limit $4`;

const REMOVE_CONTENT = `
  with messages as (
    update counterfoil.all_tasks set payload = null where id = any($1::bigint[]) and payload is not null
  ), replaced as (
    update counterfoil.superseded_messages set payload = null where task_id = any($1::bigint[]))
  update counterfoil.all_event_recipients given set fields = null
  from unnest($2::text[], $3::text[], $4::text[]) as purged (tenant, event_id, recipient_id)
  where (given.tenant, given.event_id, given.recipient_id) = (purged.tenant, purged.event_id, purged.recipient_id)`;

const REMOVE_TASKS = `
  with replaced as (delete from counterfoil.superseded_messages where task_id = any($1::bigint[])),
    held as (delete from counterfoil.held_tasks where task_id = any($1::bigint[])),
    states as (delete from counterfoil.all_task_states where id = any($1::bigint[])),
    tasks as (delete from counterfoil.all_tasks where id = any($1::bigint[]))
  delete from counterfoil.all_event_recipients given
  using unnest($2::text[], $3::text[], $4::text[]) as purged (tenant, event_id, recipient_id)
  where (given.tenant, given.event_id, given.recipient_id) = (purged.tenant, purged.event_id, purged.recipient_id)`;

/**
 * Locks the oldest events from which only `purged` has been removed so far, and that have been inactive since `cutoff`.
 */
export function claimDueEvents(
  tx: Queryable,
  purged: "nothing" | "content",
  cutoff: number,
  limit: number,
): Promise<ClaimedEvent[]> {
  return tx.query(CLAIM_DUE, [OPEN_STATES, purged, cutoff, limit]);
}

/** Locks this event of the handle's tenant, if an erasure has marked it and nobody else holds it. */
export function claimMarkedEvent(tx: Queryable, id: string): Promise<ClaimedEvent[]> {
  return tx.query(CLAIM_EARLY, [OPEN_STATES, id]);
}

/** The recipients that come after each event's `purgedTo`, in the order of the events. */
export function readNextRecipients(
  tx: Queryable,
  events: ClaimedEvent[],
  limit: number,
): Promise<{ eventIndex: number; recipientId: string; taskIds: number[] }[]> {
  return tx.query(NEXT_RECIPIENTS, [
    events.map(({ tenant }) => tenant),
    events.map(({ id }) => id),
    events.map(({ purgedTo }) => purgedTo),
    limit,
  ]);
}

function keysOf(recipients: EventRecipient[]): string[][] {
  return (["tenant", "eventId", "recipientId"] as const).map((column) =>
    recipients.map((recipient) => recipient[column]),
  );
}

export async function removeContent(tx: Queryable, taskIds: number[], recipients: EventRecipient[]): Promise<void> {
  await removeDigestContent(tx, taskIds);
  await tx.query(REMOVE_CONTENT, [taskIds, ...keysOf(recipients)]);
}

/** Removes closed tasks, which must be locked, with their history and their part of the counts. */
export async function removeTasks(tx: Queryable, tasks: Task[], recipients: EventRecipient[]): Promise<void> {
  const taskIds = tasks.map(({ id }) => id);
  await removeHistory(tx, taskIds);
  await removeMembers(tx, taskIds);
  await forgetAttemptKeys(tx, taskIds);
  await checkOutcomesAgain(tx, taskIds);
  await tx.query(REMOVE_TASKS, [taskIds, ...keysOf(recipients)]);
  const deltas = new TallyDeltas();
  // Clearing the due time removes the task from the counts by state, but not from the objective's figures. Otherwise
  // removing a late task would improve them.
  for (const task of tasks) deltas.move({ ...task, dueAt: null }, null);
  await deltas.write(tx);
}
