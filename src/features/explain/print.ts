import { indent, paragraphs, table } from "../../cli/common/output.js";
import { amount } from "../../words.js";
import type { Message } from "../tasks/schema.js";
import type { Carriage, ExplainedTask, Explanation } from "./schema.js";

export function describeMessage({ subject, text, html, attachments = [], encoding, segments }: Message): string {
  return [
    ...(subject === undefined ? [] : [`Subject: ${subject}`, ""]),
    text.trimEnd(),
    ...(html ? [`[HTML part, ${html.length} characters: see --json]`] : []),
    ...attachments.map(({ filename, size }) => `[Attachment ${filename}, ${size} bytes]`),
    ...(segments ? [`[${encoding}, ${segments} ${segments === 1 ? "segment" : "segments"}]`] : []),
  ].join("\n");
}

function describeCarriage({ attempts, sent }: Carriage): string {
  const words = { yes: "sent", maybe: "may have been sent", no: "not sent" }[sent];
  return attempts.length > 0 ? `${words}; attempt ${attempts.join(", ")}` : words;
}

function evidence(task: ExplainedTask): string {
  const { channel, id, version, state, reason, idempotencyKey, templateRevision, payloadHash, lastReport } = task;
  const attempts = task.attemptLog.map((attempt) => [
    attempt.number,
    attempt.startedAt,
    attempt.provider,
    attempt.status,
    attempt.providerId,
    attempt.worker,
    attempt.lastReportAt,
  ]);
  const history = task.history.map((entry) => [
    entry.at,
    entry.state,
    entry.reason,
    entry.attempt,
    entry.actor ?? entry.worker,
    [entry.source, entry.code, entry.detail].filter(Boolean).join(": ").replace(/\s+/g, " ") || null,
  ]);
  const name = task.copy ? `${channel}, copy ${task.recipientId}` : channel;
  return `${name}: task ${id}, version ${version}, ${state} (${reason})\n${indent(
    paragraphs([
      [
        `Key ${idempotencyKey}, template revision ${templateRevision ?? "none"}, hash ${payloadHash ?? (task.sensitive ? "not shown" : "none")}`,
        ...(lastReport ? [`The provider's last status was ${lastReport.reason}, at ${lastReport.at}`] : []),
      ].join("\n"),
      attempts.length > 0 &&
        table(["attempt", "started", "provider", "status", "provider id", "worker", "last status at"], attempts),
      table(["time", "state", "reason", "attempt", "by", "words"], history),
      ...task.superseded.map(
        ({ address, message, carriage }) =>
          message &&
          `An earlier message, to ${address} (${describeCarriage(carriage)}):\n${indent(describeMessage(message), "| ")}`,
      ),
      task.message &&
        `The message${task.digest ? ", as it would be with this event alone" : ` (${describeCarriage(task.carriage)})`}:\n${indent(describeMessage(task.message), "| ")}`,
      ...task.actions.map(({ action, command }) => `To ${action}: ${command}`),
      task.suppressionsCommand && `To see the suppression: ${task.suppressionsCommand}`,
    ]),
  )}`;
}

function describeDigest(events: NonNullable<Explanation["digestEvents"]>): string {
  const { size } = new Set(events.filter(({ included }) => included).map(({ eventId }) => eventId));
  const rows = events.map(({ eventId, channel, occurredAt, included, reason }) => [
    eventId,
    channel,
    occurredAt,
    included ? "yes" : `no: ${reason}`,
  ]);
  return `This is a digest of ${amount(size, "event")}:\n${indent(table(["event", "channel", "occurred", "included"], rows))}`;
}

/** The answer first, and then, unless `brief`, the evidence for it. */
export function describeExplanation(explanation: Explanation, { brief = false }: { brief?: boolean } = {}): string {
  const { eventId, recipientId, snapshotAt, summary, tasks, obstacles, refusals } = explanation;
  const answers = tasks.map(({ happened, next }) => `${happened}\nNext: ${next}`);
  return paragraphs([
    `Event ${eventId}, recipient ${recipientId}, as of ${snapshotAt}`,
    ...(answers.length > 0 ? answers : [summary]),
    explanation.digestEvents !== undefined && describeDigest(explanation.digestEvents),
    obstacles.flatMap(({ command }) => (command ? `To move it on: ${command}` : [])).join("\n"),
    refusals.map(({ at, description }) => `Another event with this id was refused at ${at}: ${description}`).join("\n"),
    ...(brief ? [] : tasks.map(evidence)),
  ]);
}
