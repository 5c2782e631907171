import { type Actor, actorName, audit } from "../../audit.js";
import type { Transaction } from "../../db/database.js";
import { mayHaveBeenReceived } from "../../ledger/model/task.js";
import { lockTasks } from "../../ledger/store/reader.js";
import { readSiblings, readTaskRows, type TaskRow } from "../../ledger/store/task-rows.js";
import { readStoredMessage, rewriteTasks, type StoredMessage } from "../../ledger/store/tasks-table.js";
import { recipientKeyOf } from "../../messages/copies.js";
import type { DraftServices } from "../../messages/draft-messages.js";
import { type EventRecipient, type EventRecipientKey, loadEventRecipients } from "../../messages/event-recipients.js";
import { notFound, Refused } from "../../refused.js";
import type { Services } from "../../services.js";
import { readEvent } from "../status/status.js";
import { viewOf } from "../tasks/view.js";
import { ReplayExamination } from "./replay-checks.js";
import type { ReplayRequest, ReplayResult } from "./schema.js";

interface Target {
  eventId: string;
  recipientId: string;
}

function changeOf<Value>(from: Value | null, to: Value | null): { from: Value | null; to: Value } | undefined {
  return to === null || from === to ? undefined : { from, to };
}

function changesBetween(old: StoredMessage, now: StoredMessage): ReplayResult["changes"] {
  const hex = ({ payloadHash }: StoredMessage): string | null => payloadHash?.toString("hex") ?? null;
  return {
    address: changeOf(old.address, now.address),
    templateRevision: changeOf(old.templateRevision, now.templateRevision),
    payloadHash: changeOf(hex(old), hex(now)),
  };
}

function notesOn(task: TaskRow, { event }: EventRecipient, changes: ReplayResult["changes"], now: number): string[] {
  return [
    event.cancelled &&
      `The ${event.cancelled === "event_cancelled" ? "event" : "batch"} was cancelled. The replay overrides that, for this task.`,
    event.expiresAt !== null && event.expiresAt <= now && "The event has expired. The replay overrides that.",
    event.sendAt !== null && event.sendAt > now && "The event is scheduled for later. The replay goes now.",
    task.state === "shadowed" && "The old sender was to send this one.",
    changes.address && "The new address holds for this task alone. Correct it in your own records too.",
  ].filter((note) => typeof note === "string");
}

async function lockTarget(tx: Transaction, { eventId, recipientId }: Target, channel: string): Promise<TaskRow> {
  const found = (await readSiblings(tx, eventId, recipientId)).find((task) => task.channel === channel);
  // Requests for one task queue here, and each later one then sees what the first did.
  if (found) await lockTasks(tx, [found.id]);
  const [task] = found ? await readTaskRows(tx, [found.id]) : [];
  if (task) return task;
  await readEvent(tx, eventId);
  throw notFound(`${channel} task for recipient ${recipientId} of event ${eventId}`);
}

async function replayIn(
  services: DraftServices & Pick<Services, "db" | "ledger">,
  tx: Transaction,
  target: Target,
  request: ReplayRequest,
  actor: Actor,
): Promise<ReplayResult> {
  const task = await lockTarget(tx, target, request.channel);
  const original = await readStoredMessage(tx, task.id);
  const [recipient] = (await loadEventRecipients(tx, [recipientKeyOf(task)])) as [EventRecipientKey & EventRecipient];
  const examination = new ReplayExamination(services, tx, request, task, recipient, original);
  await examination.run();

  const { checks, stored, content } = examination;
  const changes = changesBetween(original, stored);
  const failed = checks.find(({ ok }) => !ok);
  const result: ReplayResult = {
    dryRun: request.dryRun ?? false,
    allowed: !failed,
    checks,
    notes: notesOn(task, recipient, changes, tx.now),
    changes,
    possibleDuplicate: task.possibleDuplicate || mayHaveBeenReceived(task),
    message: content ?? null,
    task: viewOf(task),
  };
  if (failed) throw new Refused("conflict", failed.refusal as string, failed.detail, result);
  if (request.dryRun) return result;

  await rewriteTasks(tx, [{ task, message: stored }], { isReplay: true });
  await services.ledger.applyTo(tx, [task.id], () => [
    { kind: "replay", actor: actorName(actor), detail: actor.reason },
  ]);
  const { id: taskId, channel, version } = task;
  const { address, ...others } = changes;
  const details = {
    taskId,
    channel,
    version,
    possibleDuplicate: result.possibleDuplicate,
    newAddress: address !== undefined,
    ...others,
  };
  await audit(tx, actor, { action: "task.replay", ...target, details });
  const [replayed] = (await readTaskRows(tx, [task.id])) as [TaskRow];
  return { ...result, task: viewOf(replayed) };
}

/** Reopens one closed task, if every check passes. */
export function replay(
  services: DraftServices & Pick<Services, "db" | "ledger">,
  target: Target,
  request: ReplayRequest,
  actor: Actor,
): Promise<ReplayResult> {
  return services.db.transaction((tx) => replayIn(services, tx, target, request, actor), {
    byIndex: true,
    dryRun: request.dryRun,
  });
}
