// An event loses its content, then its history, then its id. Each step is one short transaction.

import type { Database, Transaction } from "../../db/database.js";
import type { Task } from "../../ledger/model/task.js";
import { findInUnfinishedDigests } from "../../ledger/store/digest-members.js";
import {
  type ClaimedEvent,
  claimDueEvents,
  claimMarkedEvent,
  readNextRecipients,
  removeContent,
  removeTasks,
} from "../../ledger/store/purge.js";
import { lockTasks } from "../../ledger/store/reader.js";

const EVENTS_A_STEP = 200;
export const RECIPIENTS_A_STEP = 500;

export type Stage = "content" | "history";

/** The part of one event that a step takes. */
interface Slice {
  event: ClaimedEvent;
  recipientIds: string[];
  taskIds: number[];
  /** It reaches the event's last recipient. */
  last: boolean;
  /** When its latest task closed; now, if anything is open. */
  activeAt: number | null;
  open: boolean;
}

const ADVANCE = `
  with step as (
    select * from unnest($2::text[], $3::text[], $4::boolean[], $5::text[], $6::float8[])
      as step (tenant, id, finished, purged_to, active_at)
  ), files as (
    delete from counterfoil.all_attachments file using step
    where finished and (file.tenant, file.event_id) = (step.tenant, step.id))
  update counterfoil.all_events e
  set purged = case when finished then $1 else purged end, data = case when not finished then data end,
    email = case when not finished then email end, content = case when not finished then content end,
    purge_early = purge_early and not finished, purged_to = case when not finished then step.purged_to end,
    active_at = greatest(e.active_at, counterfoil.from_ms(step.active_at))
  from step where (e.tenant, e.id) = (step.tenant, step.id)`;

const REMOVE_KEYS = `
  with due as materialized (
    select tenant, id from counterfoil.all_events
    where purged = 'history' and coalesce(active_at, recorded_at) <= counterfoil.from_ms($1)
    order by coalesce(active_at, recorded_at) limit $2 for update skip locked
  ), events as (
    delete from counterfoil.all_events e using due where (e.tenant, e.id) = (due.tenant, due.id)
  ), markers as (
    delete from counterfoil.all_cancellations marker using due
    where (marker.tenant, marker.scope, marker.key) = (due.tenant, 'event', due.id))
  select count(*) as count from due`;

async function slicesOf(tx: Transaction, events: ClaimedEvent[]): Promise<Slice[]> {
  const idle = events.filter(({ busy }) => !busy);
  const rows = await readNextRecipients(tx, idle, RECIPIENTS_A_STEP);
  const cutAt = rows.length === RECIPIENTS_A_STEP ? idle[rows.at(-1)?.eventIndex as number] : undefined;
  const reached = cutAt === undefined ? events : events.slice(0, events.indexOf(cutAt) + 1);
  return reached.map((event) => {
    const own = rows.filter(({ eventIndex }) => idle[eventIndex] === event);
    return {
      event,
      recipientIds: own.map(({ recipientId }) => recipientId),
      taskIds: own.flatMap(({ taskIds }) => taskIds),
      last: event !== cutAt,
      activeAt: null,
      open: event.busy,
    };
  });
}

/** Purges the slices that have been closed since `cutoff`, and gives how many those were. */
async function purgeSlices(tx: Transaction, stage: Stage, slices: Slice[], cutoff: number): Promise<number> {
  // The lock keeps a replay from reopening a task between this check and the removal.
  const locked = await lockTasks(
    tx,
    slices.flatMap(({ taskIds }) => taskIds),
  );
  const tasks = new Map(locked.map((task) => [task.id, task]));
  const stillNeeded = await findInUnfinishedDigests(tx, [...tasks.keys()]);
  for (const slice of slices) {
    const closings = slice.taskIds.map((id) => tasks.get(id)?.closedAt ?? null);
    slice.open ||= closings.includes(null) || slice.taskIds.some((id) => stillNeeded.has(id));
    if (slice.open) slice.activeAt = tx.now;
    else if (closings.length > 0) slice.activeAt = Math.max(...(closings as number[]));
  }
  const due = new Set(slices.filter(({ open, activeAt }) => !open && (activeAt ?? cutoff) <= cutoff));
  const taskIds = [...due].flatMap((slice) => slice.taskIds);
  const recipients = [...due].flatMap(({ event, recipientIds }) =>
    recipientIds.map((recipientId) => ({ tenant: event.tenant, eventId: event.id, recipientId })),
  );
  if (stage === "content") await removeContent(tx, taskIds, recipients);
  else
    await removeTasks(
      tx,
      taskIds.map((id) => tasks.get(id) as Task),
      recipients,
    );
  // An event that is not due moves back in the queue, to be looked at again a period after its latest activity.
  await tx.query(ADVANCE, [
    stage,
    slices.map(({ event }) => event.tenant),
    slices.map(({ event }) => event.id),
    slices.map((slice) => due.has(slice) && slice.last),
    slices.map((slice) => (due.has(slice) ? slice.recipientIds.at(-1) : slice.event.purgedTo)),
    slices.map(({ activeAt }) => activeAt),
  ]);
  return due.size;
}

/** One step of a stage, for events that finished `periodMs` ago. Says whether there may be more. */
export function purgeDueEvents(db: Database, stage: Stage, periodMs: number): Promise<boolean> {
  return db.transaction(
    async (tx) => {
      const cutoff = tx.now - periodMs;
      const before = stage === "content" ? "nothing" : "content";
      const events = await claimDueEvents(tx, before, cutoff, EVENTS_A_STEP);
      if (events.length > 0) await purgeSlices(tx, stage, await slicesOf(tx, events), cutoff);
      return events.length > 0;
    },
    { byIndex: true },
  );
}

/** One step for an event that an erasure marked, whatever its age. False once it is done, or while it is in use. */
export function purgeEventEarly(db: Database, id: string): Promise<boolean> {
  return db.transaction(
    async (tx) => {
      const events = await claimMarkedEvent(tx, id);
      if (events.every(({ busy }) => busy)) return false;
      return (await purgeSlices(tx, "content", await slicesOf(tx, events), Number.MAX_SAFE_INTEGER)) > 0;
    },
    { byIndex: true },
  );
}

export function purgeDueKeys(db: Database, periodMs: number): Promise<boolean> {
  return db.transaction(
    async (tx) => {
      const [gone] = await tx.query<{ count: number }>(REMOVE_KEYS, [tx.now - periodMs, RECIPIENTS_A_STEP]);
      return gone?.count === RECIPIENTS_A_STEP;
    },
    { byIndex: true },
  );
}
