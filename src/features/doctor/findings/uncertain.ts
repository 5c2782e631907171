// Sends that got no clear answer. The provider may never have had them, so they are told apart from those it accepted.

import { formatDuration } from "../../../duration.js";
import { readTroubledTasks, type TroubledTask } from "../../../ledger/store/troubled-tasks.js";
import { sum } from "../../../monitoring/sums.js";
import { amount, inWords, when } from "../../../words.js";
import type { Queue } from "../schema.js";
import { type Cause, type Facts, listCommand, queuesOf, severityFor } from "./facts.js";
import { groupBy } from "./wording.js";

/** Fewer uncertain tasks than this are normal, and are reported only once one has passed the warning age. */
const MIN_UNCERTAIN = 5;

function countIn({ tallies }: Facts, { channel, lane }: Queue, state: "uncertain" | "accepted"): number {
  return sum(tallies, (row) => (row.channel === channel && row.lane === lane && row.state === state ? row.count : 0));
}

function whatNext(facts: Facts, provider: string, tasks: [TroubledTask, ...TroubledTask[]]): string {
  const { settleTime = 0, onUncertain } = facts.config.channels[tasks[0].channel] ?? {};
  const from = when(facts.now, Math.min(...tasks.map(({ at, leaseEndedAt }) => leaseEndedAt ?? at)) + settleTime);
  const canAsk = facts.canLookUp(provider);
  if (onUncertain === "hold" || (!canAsk && onUncertain !== "resend"))
    return `Those that ${provider} does not report will wait for an operator`;
  return canAsk
    ? `Those that ${provider} says it does not have are sent again from ${from}`
    : `Those that ${provider} does not report are sent once more from ${from}`;
}

function describeUncertain(facts: Facts, tasks: [TroubledTask, ...TroubledTask[]]): Cause[] {
  const [{ channel, reason }] = tasks;
  const provider = tasks[0].provider ?? "the provider";
  const queues = queuesOf(facts, "confirm", [channel]);
  const { warnAfterMs = 0, windowMs = 0 } = queues[0] ?? {};
  const isLate = tasks.some(({ at }) => facts.now - at > warnAfterMs);
  if (tasks.length < MIN_UNCERTAIN && !isLate) return [];
  // A queue in which most were accepted has some other trouble.
  const explains = queues.filter((queue) => {
    const uncertain = countIn(facts, queue, "uncertain");
    return (
      uncertain > 0 &&
      (uncertain >= countIn(facts, queue, "accepted") || (!queue.behind && queue.oldest?.state === "uncertain"))
    );
  });
  const settleTime = facts.config.channels[channel]?.settleTime ?? 0;
  const isCut = tasks.some(({ isOfMore }) => isOfMore);
  const inAll = sum(queues, (queue) => countIn(facts, queue, "uncertain"));
  const accepted = sum(queues, (queue) => countIn(facts, queue, "accepted"));
  const next = `${whatNext(facts, provider, tasks)}${settleTime >= windowMs ? ", too late for the objective" : ""}`;
  return [
    {
      code: "sends_uncertain",
      key: `${provider}:${channel}`,
      subject: reason,
      provider,
      stage: "confirm",
      channel,
      severity: severityFor(explains, tasks.length < MIN_UNCERTAIN ? "notice" : "warning"),
      cause: `${provider} gave no clear answer for ${isCut ? "at least " : ""}${amount(tasks.length, `${channel} task`)}, and may never have taken them. ${next}`,
      evidence: [
        `For the latest, ${inWords(reason)}`,
        `On this channel, ${inAll.toLocaleString("en")} in all are uncertain, and ${accepted.toLocaleString("en")} were accepted and await a final word`,
        ...(settleTime >= windowMs
          ? [
              `channels.${channel}.settleTime is ${formatDuration(settleTime)} and the window is ${formatDuration(windowMs)}. A shorter one sends them in time, at more risk of a duplicate`,
            ]
          : []),
      ],
      advice: `Do not record them again. If ${provider}'s own log shows what became of one, counterfoil resolve settles it now. This lists them.`,
      command: listCommand(facts, `tasks --state uncertain --channel ${channel}`),
      explains,
    },
  ];
}

export async function sendsUncertain(facts: Facts): Promise<Cause[]> {
  const reasons = facts.tallies
    .filter(({ state, reason, count }) => state === "uncertain" && count > 0 && reason !== "held_for_operator")
    .map(({ reason }) => reason);
  const tasks = await readTroubledTasks(facts.tx, "uncertain", reasons);
  return groupBy(tasks, ({ provider, channel }) => [provider, channel]).flatMap((group) =>
    describeUncertain(facts, group),
  );
}
