// Findings for delays that no other check has explained, drawn only from the queues' ages and rates.

import { DEFAULT_TENANT } from "../../../db/database.js";
import { formatDuration } from "../../../duration.js";
import { isUnsent } from "../../../ledger/model/states.js";
import { aliveWith } from "../../../monitoring/workers.js";
import { ago, amount, figure, inWords } from "../../../words.js";
import type { Queue, Waiter } from "../schema.js";
import { backlog, explainCommand, nameOf } from "./backlog.js";
import { type Cause, type Facts, queuesOf, severityFor, usableProviders } from "./facts.js";

/** A task that waits for one of these is not itself at fault. */
const OUTSIDE_CAUSES = /^provider_|^batch_|^sender_|^(bad_credentials|account_blocked|quiet_hours)$/;

function about({ stage, channel, lane }: Queue): Pick<Cause, "stage" | "channel" | "lane"> {
  return { stage, channel: channel ?? undefined, lane };
}

function describe({ tenant, eventId, recipientId, state, reason, attempts }: Waiter): string {
  const why = reason ? `: ${inWords(reason)}` : "";
  return `Event ${eventId}${tenant && tenant !== DEFAULT_TENANT ? ` of ${tenant}` : ""}, recipient ${recipientId} is ${state} after ${amount(attempts, "attempt")}${why}`;
}

function expansionBehind(facts: Facts, queue: Queue): Cause {
  const { position, arrivalsPerSecond, ratePerSecond, lane } = queue;
  return {
    code: "expansion_behind",
    severity: severityFor([queue]),
    cause: `Expansion of the ${lane} lane is behind: these recipients have no tasks yet`,
    evidence: [
      ...backlog([queue]),
      `${figure(arrivalsPerSecond)}/s are arriving, with ${amount(aliveWith(facts.workers, "expand"), "live worker")}`,
      ...(position ? [`Next in line is event ${position.eventId}, which occurred at ${position.at}`] : []),
    ],
    advice:
      ratePerSecond > 0
        ? "Start another expand worker, or raise expand.concurrency."
        : "No page is finishing, so another worker may not help. Look in the workers' logs; this shows the oldest.",
    command: ratePerSecond > 0 || !queue.oldest ? "counterfoil serve --roles expand" : explainCommand(queue.oldest),
  };
}

function providerEvidence(facts: Facts, queue: Queue): string[] {
  const [provider] = usableProviders(facts, queue.channel);
  if (!provider || queue.stage !== "dispatch") return [];
  const { name, concurrency, lastFault } = provider;
  const leased = facts.leases.filter(({ channel }) => channel === queue.channel).reduce((n, { held }) => n + held, 0);
  const lines = [
    `${amount(leased, "task")} in flight to ${name}, which allows ${amount(concurrency, "call")} a worker`,
  ];
  if (lastFault && facts.now - Date.parse(lastFault.at) < queue.windowMs) {
    lines.push(`Its last fault was ${ago(facts.now, lastFault.at)}: ${inWords(lastFault.reason)}`);
  }
  return lines;
}

function slowOrFlat(facts: Facts, queue: Queue, oldest: Waiter): Cause {
  const { stage, channel, lagMs, warnAfterMs } = queue;
  // Only channels that have sent lately are compared with, since an idle one would always seem to keep up.
  const active = facts.channels.filter((other) => other.channel !== channel && other.recent.sent > 0);
  const others = queuesOf(
    facts,
    stage,
    active.map((other) => other.channel),
  );
  const moving = queuesOf(facts, stage, [channel]).some(({ ratePerSecond }) => ratePerSecond > 0);
  const shared = {
    severity: severityFor([queue]),
    evidence: [...backlog([queue]), ...providerEvidence(facts, queue), `The oldest: ${describe(oldest)}`],
    command: explainCommand(oldest),
  };
  const waitsForWorker = stage === "dispatch" && lagMs > warnAfterMs;
  const atProvider = `The ${stage === "confirm" ? "provider has accepted them, and has not said what became of them" : "provider keeps putting messages off"}; this shows its own words on the oldest. Do not send them again.`;
  if (!moving && others.length > 0 && !others.some(({ behind }) => behind)) {
    return {
      ...shared,
      code: "channel_flat",
      cause: `No ${channel} is being ${stage === "dispatch" ? "sent" : "confirmed"}, while ${others[0]?.channel} keeps up`,
      advice: waitsForWorker
        ? `With tasks in flight, the provider is not answering: pause it to fail over. With none, no dispatch worker has ${channel} in its configuration.`
        : atProvider,
    };
  }
  const [provider] = usableProviders(facts, channel);
  const cause = `A broad slowdown of ${nameOf(queue)}: its p95 age is ${formatDuration(queue.p95AgeMs)}`;
  if (!waitsForWorker || !provider) return { ...shared, code: "broad_slowdown", cause, advice: atProvider };
  return {
    ...shared,
    code: "broad_slowdown",
    key: `${stage}:${channel}:${queue.lane}`,
    provider: provider.name,
    cause,
    advice: "Allow more calls at once, or start another dispatch worker.",
    command: `counterfoil limit ${provider.name} --concurrency ${Math.min(1_000, provider.concurrency * 2)}`,
  };
}

function straggler(queue: Queue, oldest: Waiter): Cause[] {
  const { stage, channel, lane, oldestAgeMs, windowMs } = queue;
  const shared = { evidence: [describe(oldest), ...backlog([queue])], command: explainCommand(oldest) };
  const age = formatDuration(oldestAgeMs);
  if (stage === "confirm") {
    const cause = `The oldest ${channel} has had no final word for ${age}; the rest are being confirmed`;
    const advice = "It is still being followed, and closes as unconfirmed at the horizon. Do not send it again.";
    return [{ ...shared, code: "confirmation_overdue", severity: "notice", cause, advice }];
  }
  if (oldest.attempts === 0 || OUTSIDE_CAUSES.test(oldest.reason ?? "")) return [];
  const retrying = oldest.state !== "unexpanded" && isUnsent(oldest.state);
  return [
    {
      ...shared,
      code: "poison_task",
      severity: lane === "transactional" && oldestAgeMs > windowMs ? "critical" : "warning",
      cause: `One ${channel} task has ${retrying ? "kept failing" : "been stuck"} for ${age}; the rest are not held up`,
      advice: "See what the provider says of it. It fails at its attempt limit; cancel its event to stop it sooner.",
    },
  ];
}

export function unexplainedDelays(facts: Facts, explained: ReadonlySet<Queue>): Cause[] {
  return facts.queues.flatMap((queue) => {
    const { oldest, behind, stage, oldestAgeMs, warnAfterMs } = queue;
    if (!oldest || explained.has(queue) || (!behind && oldestAgeMs <= warnAfterMs)) return [];
    const causesOf = (): Cause[] => {
      if (stage === "expand") return [expansionBehind(facts, queue)];
      return behind ? [slowOrFlat(facts, queue, oldest)] : straggler(queue, oldest);
    };
    return causesOf().map((cause) => ({ ...cause, ...about(queue) }));
  });
}

export function poisonedTasks({ poisoned: { count, latest } }: Facts): Cause[] {
  if (!latest) return [];
  return [
    {
      code: "poison_task",
      key: "set_aside",
      severity: "warning",
      stage: "dispatch",
      channel: latest.channel ?? undefined,
      cause: `${amount(count, "task")} set aside in the last hour, after sending crashed again and again`,
      evidence: [describe(latest)],
      advice: "Nothing else waits on it. Find the fault in the workers' logs, then replay it.",
      command: explainCommand(latest),
    },
  ];
}
