// An event that goes in a digest is explained by way of the digest's task, and a digest by its events.

import { CHANNEL_RULES } from "../../channels/index.js";
import type { Transaction } from "../../db/database.js";
import { iso } from "../../http/common/schemas.js";
import { listMembers, readMembership } from "../../ledger/store/digest-members.js";
import { readSiblings, type TaskRow } from "../../ledger/store/task-rows.js";
import { mayBeDigest } from "../../messages/digests.js";
import { command, when } from "../../words.js";
import type { ExplainedTask, Explanation } from "./schema.js";

type Explain = (task: TaskRow) => Promise<ExplainedTask>;

function whileOpen(task: TaskRow, explained: ExplainedTask, dueAt: number, now: number): ExplainedTask {
  const next = [
    ...explained.obstacles.map(({ description }) => `${description}.`),
    dueAt > now
      ? `Its digest goes by ${when(now, dueAt)}, or sooner if it fills up.`
      : `Its digest has been due since ${when(now, dueAt)}.`,
    task.expiresAt !== null && `If it has not gone by ${when(now, task.expiresAt)}, it fails as expired.`,
  ];
  return {
    ...explained,
    next: next.filter(Boolean).join(" "),
    digest: { eventId: null, dueAt: iso(dueAt), task: null },
  };
}

/** Adds its digest to the story of a task that waits for one, or went in one. Any other task's story is left as it is. */
export async function withDigest(
  tx: Transaction,
  task: TaskRow,
  explained: ExplainedTask,
  explainTask: Explain,
): Promise<ExplainedTask> {
  if (task.reason !== "awaiting_digest" && task.reason !== "digested") return explained;
  const { digestEventId: eventId = null, dueAt } = (await readMembership(tx, task.id)) ?? {};
  if (eventId === null) return whileOpen(task, explained, dueAt ?? tx.now, tx.now);

  const happened = `The ${CHANNEL_RULES[task.channel].nouns.message} is part of the digest ${eventId}.`;
  const row = (await readSiblings(tx, eventId, task.recipientId)).find(({ channel }) => channel === task.channel);
  if (!row) {
    const next =
      task.reason === "digested"
        ? "Retention has removed that digest's history."
        : "The digest has been recorded, and is expanded next.";
    return { ...explained, happened, next, actions: [], digest: { eventId, dueAt: null, task: null } };
  }
  const digest = await explainTask(row);
  const { id, state, reason, provider, providerId, sentAt, possibleDuplicate } = digest;
  const ownPause = explained.obstacles.filter(({ code }) => code === "batch_paused");
  return {
    ...explained,
    happened: `${happened} ${digest.happened}`,
    next: [...ownPause.map(({ description }) => `${description}.`), digest.next].join(" "),
    obstacles: [...ownPause, ...digest.obstacles],
    mayHaveArrived: digest.mayHaveArrived,
    actions: digest.actions,
    suppressionsCommand: digest.suppressionsCommand,
    digest: { eventId, dueAt: null, task: { id, state, reason, provider, providerId, sentAt, possibleDuplicate } },
  };
}

/** Undefined unless the event is a digest. */
export async function readDigestEvents(tx: Transaction, eventId: string): Promise<Explanation["digestEvents"]> {
  const members = mayBeDigest(eventId) ? await listMembers(tx, eventId) : [];
  if (members.length === 0) return undefined;
  return members.map(({ occurredAt, ...member }) => ({
    ...member,
    occurredAt: iso(occurredAt),
    included: member.reason === "awaiting_digest" || member.reason === "digested",
  }));
}

/** Why a task that went in a digest is not replayed itself. */
export async function replayAdvice(tx: Transaction, { id, recipientId }: TaskRow): Promise<string> {
  const eventId = (await readMembership(tx, id))?.digestEventId;
  const where = eventId ? ` See ${command("explain", eventId, recipientId)}` : "";
  return `It is part of a digest, so it is the digest that can be replayed.${where}`;
}
