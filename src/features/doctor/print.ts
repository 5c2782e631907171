import { indent, paragraphs, table } from "../../cli/common/output.js";
import { formatDuration } from "../../duration.js";
import { amount, figure, percent } from "../../words.js";
import type { Finding, Pipeline, ProviderStatus, Queue } from "./schema.js";

const age = (ms: number | null): string | null => (ms ? formatDuration(ms) : null);

export function describeFinding({ severity, code, cause, evidence, advice, command, symptoms }: Finding): string {
  const lines = [
    ...evidence.map((line) => `- ${line}`),
    ...symptoms.map((symptom) => `- As a result: ${symptom.cause} [${symptom.code}]`),
    advice,
    `$ ${command}`,
  ];
  return `${severity.toUpperCase()}: ${cause} [${code}]\n${indent(lines.join("\n"))}`;
}

function queueRow(queue: Queue): (string | number | null)[] {
  const { stage, channel, lane, count, oldest, position } = queue;
  return [
    stage,
    channel,
    lane,
    count,
    age(queue.oldestAgeMs),
    age(queue.p95AgeMs),
    age(queue.lagMs),
    `${figure(queue.ratePerSecond)}/s`,
    count > 0 ? (age(queue.drainMs) ?? "not moving") : null,
    oldest && `${oldest.eventId} ${oldest.recipientId}${oldest.tenant ? ` of ${oldest.tenant}` : ""}`,
    position?.eventId ?? null,
  ];
}

function providerRow(provider: ProviderStatus) {
  const { name, status, paused, heldSenders, ratePerSecond, concurrency, poll, lastCallbackAt } = provider;
  const held = heldSenders.length > 0 ? `, senders held: ${heldSenders.length}` : "";
  return [
    name,
    (paused ? "paused by an operator" : status) + held,
    ratePerSecond === null ? null : `${figure(ratePerSecond)}/s`,
    concurrency,
    poll.unresolved,
    `${figure(poll.demandPerSecond)} of ${figure(poll.budgetPerSecond)}/s`,
    age(poll.lagMs),
    lastCallbackAt,
  ];
}

function objectiveTable({ objectives }: Pipeline): string {
  return table(
    ["objective", "lane", "window", "target", "met, 1h", "burn, 1h", "met, 30d"],
    objectives.map(({ channel, lane, windowMs, target, periods }) => {
      const [hour, month] = [periods["1h"], periods["30d"]].map(({ ratio }) =>
        ratio === null ? null : percent(ratio),
      );
      return [channel, lane, age(windowMs), percent(target), hour, figure(periods["1h"].burnRate), month];
    }),
  );
}

export function describePipeline(pipeline: Pipeline): string {
  const { snapshotAt, status, findings, queues, providers, workers, leases, reputation } = pipeline;
  const present = workers.filter((worker) => worker.status !== "stopped");
  return paragraphs([
    `The pipeline is ${status === "warning" ? "at warning" : status}, as of ${snapshotAt}`,
    ...(findings.length > 0 ? findings.map(describeFinding) : ["No findings."]),
    table(
      ["stage", "channel", "lane", "waiting", "oldest", "p95", "lag", "rate", "drains in", "oldest is", "next is"],
      queues.filter(({ lane, count }) => lane === "transactional" || count > 0).map(queueRow),
    ),
    table(
      ["provider", "status", "limit", "calls", "unresolved", "polls wanted", "poll lag", "last callback"],
      providers.map(providerRow),
    ),
    `${table(
      ["worker", "roles", "status", "leases", "last seen"],
      present.map((worker) => [worker.id, worker.roles.join(","), worker.status, worker.leases, worker.seenAt]),
    )}\nLeases: ${leases.held} held, ${leases.unrenewed} past their renewal, ${leases.expired} ran out in five minutes`,
    objectiveTable(pipeline),
    reputation
      .filter(({ channel }) => channel === "email")
      .map(
        (email) =>
          `Of ${amount(email.sent, "email")} in the last day, ${percent(email.bounceRate)} bounced (limit ${percent(email.bounceLimit)}) and ${percent(email.complaintRate)} drew a complaint (limit ${percent(email.complaintLimit)})`,
      )[0],
  ]);
}
