// A digest was rendered some time before its lease. Since then, one of its events may have been cancelled, have expired
// or have had its batch paused, and must not go out.
import { CHANNEL_RULES } from "../../channels/index.js";
import { forgetPrecharges } from "../../channels/sms/caps.js";
import type { Transaction } from "../../db/database.js";
import type { Step } from "../../ledger/ledger.js";
import type { Command } from "../../ledger/model/commands.js";
import { mayHaveArrived } from "../../ledger/model/task.js";
import { type MemberAtLease, readMembersAtLease } from "../../ledger/store/digest-members.js";
import type { DueTask } from "../../ledger/store/due-tasks.js";
import { returnToOpenDigests } from "../../ledger/store/open-digests.js";
import { lockTasks } from "../../ledger/store/reader.js";
import { rewriteTasks } from "../../ledger/store/tasks-table.js";
import type { Draft } from "../../messages/draft.js";
import { type DraftServices, draftMessages } from "../../messages/draft-messages.js";
import { loadEventRecipients } from "../../messages/event-recipients.js";
import type { Services } from "../../services.js";

type Parts = DraftServices & Pick<Services, "ledger">;

interface Remainder {
  task: DueTask;
  /** How many of its events may still go. */
  left: number;
}

/** The members stay locked until the lease commits, so a cancel either comes first or finds that they have left. */
async function lockMembers(tx: Transaction, digests: DueTask[]): Promise<MemberAtLease[]> {
  const ids = digests.map(({ id }) => id);
  const seen = await readMembersAtLease(tx, ids);
  await lockTasks(
    tx,
    seen.map(({ taskId }) => taskId),
  );
  return readMembersAtLease(tx, ids);
}

/** Takes out the members that must not go now, and gives the digests whose message holds more events than are left. */
async function dropMembers({ ledger }: Parts, tx: Transaction, digests: DueTask[]): Promise<Remainder[]> {
  const tasks = new Map(digests.map((task): [number, Remainder] => [task.id, { task, left: 0 }]));
  const stopped = new Map<number, Command>();
  const paused: number[] = [];
  for (const { taskId, digestTaskId, channel, reason, stoppedBy, batchPaused } of await lockMembers(tx, digests)) {
    const digest = tasks.get(digestTaskId) as Remainder;
    const isOwn = channel === digest.task.channel;
    // An event that has not left is taken out on both channels, because its text may be the fallback for its email.
    const hasLeft = reason === "digested";
    if (stoppedBy && (isOwn || !hasLeft)) {
      const mayHaveGone = hasLeft && digest.task.attempts.some(mayHaveArrived);
      const detail = mayHaveGone ? "An earlier copy of its digest may have arrived" : undefined;
      stopped.set(taskId, { kind: "leave_digest", reason: stoppedBy, detail });
    } else if (batchPaused && !hasLeft) paused.push(taskId);
    else if (isOwn) digest.left += 1;
  }
  await ledger.applyTo(tx, [...stopped.keys()], ({ id }) => [stopped.get(id) as Command]);
  await returnToOpenDigests(tx, paused);
  return [...tasks.values()].filter(({ task, left }) => left !== task.digestSize || left === 0);
}

function commandFor(draft: Draft | undefined, size: number): Command {
  if (!draft) return { kind: "withdraw", reason: "no_channel" };
  if (draft.refusal) return { kind: "withdraw", ...draft.refusal };
  return { kind: "resize_digest", size };
}

/** Each keeps its revision and its address. It stays due, and so do any that did not fit in memory. */
async function renderAgain(services: Parts, tx: Transaction, digests: Remainder[]): Promise<Step[]> {
  const loaded = await loadEventRecipients(
    tx,
    digests.map(({ task, left }) => ({
      tenant: task.tenant,
      eventId: task.eventId,
      recipientId: task.recipientId,
      task,
      left,
    })),
  );
  const recipients = loaded.map(({ event, given, ...recipient }) => {
    const { channel, address, templateRevision, redirected } = recipient.task;
    return {
      ...recipient,
      // Whether the digest itself has been cancelled is for the lease to say, since a replay overrides that.
      event: { ...event, templateRevision, cancelled: null, carried: event.carried ?? [] },
      given: given && !redirected ? { ...given, [CHANNEL_RULES[channel].addressField]: address } : given,
    };
  });
  const page = await draftMessages(services, tx, recipients, {
    wanted: ({ channel, recipient }) => channel === recipient.task.channel,
  });
  const rewrites = page.flat().map((message) => ({ task: message.recipient.task, message }));
  await rewriteTasks(tx, rewrites, { isReplay: false });
  await forgetPrecharges(
    tx,
    rewrites.map(({ task }) => task.id),
  );
  return recipients
    .slice(0, page.length)
    .map(({ task, left }, index) => ({ task, commands: [commandFor(page[index]?.[0], left)] }));
}

/** Renders again the due digests that have lost an event. Gives the other tasks, and how many it changed. */
export async function reviseDigests(
  services: Parts,
  tx: Transaction,
  due: DueTask[],
): Promise<{ current: DueTask[]; revised: number }> {
  const digests = due.filter(({ digestSize, erased }) => digestSize !== null && !erased);
  const outdated = digests.length > 0 ? await dropMembers(services, tx, digests) : [];
  if (outdated.length === 0) return { current: due, revised: 0 };
  const changes = await services.ledger.apply(tx, await renderAgain(services, tx, outdated));
  return { current: due.filter((task) => outdated.every((digest) => digest.task !== task)), revised: changes.length };
}
