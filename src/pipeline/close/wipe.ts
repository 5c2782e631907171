// A sensitive message is wiped once it can no longer be sent, and its event once none of its messages can.
import type { Database, Transaction } from "../../db/database.js";
import type { Task } from "../../ledger/model/task.js";
import { lockTasks } from "../../ledger/store/reader.js";
import {
  type EventKey,
  hasDueWipes,
  lockEvents,
  queueWipes,
  SENDING_STATES,
  takeDueWipes,
  wipeFinishedEvents,
  wipeMessages,
} from "../../ledger/store/wipes.js";
import type { Change } from "../../ledger/store/writer.js";

export const WIPE_EVERY_MS = 500;

const PAGE_SIZE = 500;

/** Nothing announces that an open event was sealed, so an event that is still needed is looked at again this often. */
const LOOK_AGAIN_MS = 5_000;

function isToBeWiped(task: Task | null): boolean {
  return task?.sensitive === true && !SENDING_STATES.includes(task.state);
}

/** Listens to the ledger. The wipe is queued in the transaction that finishes the task, so a kill cannot lose it. */
export function queueWipesOf(tx: Transaction, changes: Change[]): Promise<void> {
  // A re-decision can give a closed task a new message, and leave it closed.
  const finished = changes.filter(
    ({ before, after, decisions }) =>
      isToBeWiped(after) && (!isToBeWiped(before) || decisions.some(({ entry }) => entry?.reason === "redecided")),
  );
  return queueWipes(
    tx,
    finished.map(({ after }) => after.id),
  );
}

async function wipePage(tx: Transaction): Promise<boolean> {
  const wipes = await takeDueWipes(tx, PAGE_SIZE);
  const keyOf = ({ tenant, eventId }: EventKey): string => `${tenant} ${eventId}`;
  const events = new Map<string, EventKey & { taskId: number }>();
  for (const { tenant, eventId, taskId } of wipes) {
    if (tenant !== null && eventId !== null) events.set(keyOf({ tenant, eventId }), { tenant, eventId, taskId });
  }
  // Events are locked before tasks, as in erasure and retention.
  await lockEvents(tx, [...events.values()]);
  // A task may have been decided again since it was queued here. Its lock keeps that from happening now.
  const tasks = await lockTasks(
    tx,
    wipes.map(({ taskId }) => taskId),
  );
  await wipeMessages(
    tx,
    tasks.filter(isToBeWiped).map(({ id }) => id),
  );
  const needed = await wipeFinishedEvents(tx, [...events.values()]);
  await queueWipes(
    tx,
    needed.flatMap((event) => events.get(keyOf(event))?.taskId ?? []),
    LOOK_AGAIN_MS,
  );
  return wipes.length === PAGE_SIZE;
}

/** Says whether there may be more. */
export async function sweepWipes(db: Database): Promise<boolean> {
  return (await hasDueWipes(db)) && db.transaction(wipePage, { byIndex: true });
}
