// An event loses its content, then its history, then its id. Each step is one short transaction.
import type { Database, Transaction } from "../../db/database.js";
import type { Task } from "../../ledger/model/task.js";
import {
  type ClaimedEvent,
  claimDueEvents,
  claimMarkedEvent,
  readNextRecipients,
  removeContent,
  removeTasks,
} from "../../ledger/store/purge.js";
import { lockTasks } from "../../ledger/store/reader.js";
import { TallyDeltas } from "../../ledger/store/tallies.js";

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
    select * from unnest($2::text[], $3::boolean[], $4::text[], $5::float8[]) as step (id, finished, purged_to, active_at)
  ), files as (
    delete from counterfoil.attachments where event_id = any(array(select id from step where finished)))
  update counterfoil.events e
  set purged = case when finished then $1 else purged end, data = case when not finished then data end,
    purge_early = purge_early and not finished, purged_to = case when not finished then step.purged_to end,
    active_at = greatest(e.active_at, counterfoil.from_ms(step.active_at))
  from step where e.id = step.id`;

const REMOVE_KEYS = `
  with gone as (
    delete from counterfoil.events where id = any(array(
      select id from counterfoil.events
      where purged = 'history' and coalesce(active_at, recorded_at) <= counterfoil.from_ms($1)
      order by coalesce(active_at, recorded_at) limit $2 for update skip locked))
    returning id
  ), markers as (
    delete from counterfoil.cancellations where scope = 'event' and key = any(array(select id from gone)))
  select count(*) as count from gone`;

async function slicesOf(tx: Transaction, events: ClaimedEvent[]): Promise<Slice[]> {
  const idle = events.filter(({ busy }) => !busy);
  const rows = await readNextRecipients(tx, idle, RECIPIENTS_A_STEP);
  const cutAt = rows.length === RECIPIENTS_A_STEP ? rows.at(-1)?.eventId : undefined;
  const reached = cutAt === undefined ? events : events.slice(0, events.findIndex(({ id }) => id === cutAt) + 1);
  return reached.map((event) => {
    const own = rows.filter(({ eventId }) => eventId === event.id);
    return {
      event,
      recipientIds: own.map(({ recipientId }) => recipientId),
      taskIds: own.flatMap(({ taskIds }) => taskIds),
      last: event.id !== cutAt,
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
  for (const slice of slices) {
    const closings = slice.taskIds.map((id) => tasks.get(id)?.closedAt ?? null);
    slice.open ||= closings.includes(null);
    if (slice.open) slice.activeAt = tx.now;
    else if (closings.length > 0) slice.activeAt = Math.max(...(closings as number[]));
  }
  const due = new Set(slices.filter(({ open, activeAt }) => !open && (activeAt ?? cutoff) <= cutoff));
  const taskIds = [...due].flatMap((slice) => slice.taskIds);
  const recipients = [...due].flatMap(({ event, recipientIds }) =>
    recipientIds.map((recipientId) => ({ eventId: event.id, recipientId })),
  );
  await (stage === "content" ? removeContent : removeTasks)(tx, taskIds, recipients);
  if (stage === "history") {
    const deltas = new TallyDeltas();
    // Clearing the due time removes the task from the counts by state, but not from the objective's figures. Otherwise
    // purging a late task would improve them.
    for (const id of taskIds) deltas.move({ ...(tasks.get(id) as Task), dueAt: null }, null);
    await deltas.write(tx);
  }
  // An event that is not due moves back in the queue, to be looked at again a period after its latest activity.
  await tx.query(ADVANCE, [
    stage,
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
