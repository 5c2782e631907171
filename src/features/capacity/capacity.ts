// Proposes each stage's warning age and each provider's poll budget, from the stored samples.

import { formatDuration } from "../../duration.js";
import { iso } from "../../http/common/schemas.js";
import { checkIntervalMs } from "../../ledger/model/schedule.js";
import { LANES } from "../../ledger/model/states.js";
import { channelsOf, readStates } from "../../monitoring/providers.js";
import { listQueues, type QueueLimits, queueKey } from "../../monitoring/queues.js";
import { COARSE, type QueueSample, readSamples, type Sample } from "../../monitoring/samples.js";
import { STAGES, type Stage } from "../../monitoring/schema.js";
import { highest, sum } from "../../monitoring/sums.js";
import type { Provider } from "../../provider-state/providers.js";
import type { Services } from "../../services.js";
import { amount, figure } from "../../words.js";
import type { Capacity, PollProposal, ThresholdProposal } from "./schema.js";

type Parts = Pick<Services, "db" | "config" | "ledger" | "providers">;

const HEADROOM = 1.5;
/** Below this, one slow scrape or one garbage collection would warn. */
const MIN_FLOOR_MS = 5_000;

export interface CapacityQuestion {
  response: number;
  window?: number;
  burst?: number;
}

interface Measured {
  stage: Stage;
  currentMs: number;
  /** The longest wait seen while nothing was paused, down or missing. */
  healthyMs: number;
  /** The best rate of the stage's slowest channel. Zero if nothing has passed through it. */
  bestRate: number;
}

function peak(samples: Sample[], key: string, name: keyof QueueSample): number {
  return highest(samples, ({ queues }) => queues[key]?.[name] ?? 0);
}

function measure(stage: Stage, queues: QueueLimits[], samples: Sample[]): Measured {
  const own = queues.filter((queue) => queue.stage === stage && queue.lane === "transactional");
  // Both lanes use the same workers, so either shows what they can do.
  const rates = own
    .map((queue) => highest(LANES, (lane) => peak(samples, queueKey({ ...queue, lane }), "bestRate")))
    .filter((rate) => rate > 0);
  return {
    stage,
    currentMs: Math.min(...own.map(({ warnAfterMs }) => warnAfterMs)),
    healthyMs: highest(own, (queue) => peak(samples, queueKey(queue), "healthyMs")),
    bestRate: rates.length > 0 ? Math.min(...rates) : 0,
  };
}

function proposeThreshold(
  own: Measured,
  all: Measured[],
  windowMs: number,
  { response, burst }: CapacityQuestion,
): ThresholdProposal {
  const { stage, currentMs, healthyMs, bestRate } = own;
  if (bestRate === 0) {
    const arithmetic = ["Nothing has passed through this stage yet, so there is nothing to measure."];
    return { stage, verdict: "unmeasured", currentMs, floorMs: null, ceilingMs: null, proposedMs: null, arithmetic };
  }
  const burstMs = ((burst ?? 0) * 1_000) / bestRate;
  const clearMs = Math.max(healthyMs, burstMs);
  const floorMs = Math.round(Math.max(MIN_FLOOR_MS, clearMs * HEADROOM));
  const othersMs = sum(all, (other) => (other === own ? 0 : other.healthyMs));
  const ceilingMs = Math.round(windowMs - response - clearMs - othersMs);
  const arithmetic = [
    `The longest healthy wait was ${formatDuration(healthyMs)}, and the best rate ${figure(bestRate)}/s.`,
    ...(burst
      ? [`A burst of ${amount(burst, "order")} ÷ ${figure(bestRate)}/s takes ${formatDuration(burstMs)}.`]
      : []),
    `Floor: ${formatDuration(clearMs)} × ${HEADROOM}, and at least ${formatDuration(MIN_FLOOR_MS)} = ${formatDuration(floorMs)}.`,
    `Ceiling: the window ${formatDuration(windowMs)} − responding ${formatDuration(response)} − clearing a burst ${formatDuration(clearMs)} − the other stages ${formatDuration(othersMs)} = ${ceilingMs < 0 ? "−" : ""}${formatDuration(Math.abs(ceilingMs))}.`,
  ];
  if (floorMs > ceilingMs) {
    arithmetic.push(
      `No threshold exists: one that stays quiet in a healthy burst leaves too little time to recover. It takes a window longer by ${formatDuration(floorMs - ceilingMs)}, a quicker response, or a faster stage.`,
    );
    return { stage, verdict: "impossible", currentMs, floorMs, ceilingMs, proposedMs: null, arithmetic };
  }
  const proposedMs = Math.min(ceilingMs, Math.ceil(Math.sqrt(floorMs * ceilingMs) / 1_000) * 1_000);
  arithmetic.push(`Proposed: √(floor × ceiling) = ${formatDuration(proposedMs)}, the same factor from both.`);
  return { stage, verdict: "proposed", currentMs, floorMs, ceilingMs, proposedMs, arithmetic };
}

function proposePolls(
  { config, ledger }: Pick<Parts, "config" | "ledger">,
  provider: Provider,
  currentPerSecond: number,
  samples: Sample[],
): PollProposal {
  const channels = channelsOf(config, provider.name);
  const perRequest = provider.adapter.maxPollSize ?? 1;
  const arithmetic: string[] = [];
  const demand = sum(channels, (channel) => {
    const keys = (stage: Stage): string[] => LANES.map((lane) => queueKey({ stage, channel, lane }));
    const rate = highest(keys("dispatch"), (key) => peak(samples, key, "bestRate"));
    const waitMs = highest(keys("confirm"), (key) => peak(samples, key, "healthyMs"));
    const policy = ledger.settings.policies[channel];
    let checks = 1;
    for (let at = policy.poll.first; at < waitMs; checks++) at += checkIntervalMs(checks, { policy });
    const requests = (rate * checks) / perRequest;
    arithmetic.push(
      `${channel}: ${figure(rate)} sent/s at the peak × ${amount(checks, "check")} in the ${formatDuration(waitMs)} to a final word ÷ ${perRequest} a request = ${figure(requests)}/s.`,
    );
    return requests;
  });
  const proposedPerSecond = Math.max(1, Math.ceil(demand * HEADROOM));
  arithmetic.push(`${figure(demand)}/s × ${HEADROOM} = ${figure(proposedPerSecond)}/s.`);
  if (provider.traits.expectsCallbacks)
    arithmetic.push("While callbacks arrive, little of it is used. It is sized for the day that they stop.");
  return { provider: provider.name, channels, currentPerSecond, proposedPerSecond, arithmetic };
}

export function proposeCapacity(services: Parts, question: CapacityQuestion): Promise<Capacity> {
  const queues = listQueues(services.config);
  const windowMs =
    question.window ??
    Math.min(...queues.filter(({ lane }) => lane === "transactional").map(({ windowMs }) => windowMs));
  return services.db.transaction(
    async (tx) => {
      const samples = await readSamples(tx, COARSE, tx.now - COARSE.keepMs);
      const measured = STAGES.map((stage) => measure(stage, queues, samples));
      const pollBudgets = (await readStates(tx, services)).flatMap(({ name, pollsPerSecond }) => {
        const provider = services.providers.get(name) as Provider;
        const polled = provider.traits.canPoll && channelsOf(services.config, name).length > 0;
        return polled ? [proposePolls(services, provider, pollsPerSecond ?? provider.pollsPerSecond, samples)] : [];
      });
      return {
        measuredFrom: iso(samples[0]?.at),
        measuredTo: iso(samples.at(-1)?.at),
        windowMs,
        responseMs: question.response,
        thresholds: measured.map((own) => proposeThreshold(own, measured, windowMs, question)),
        pollBudgets,
      };
    },
    { snapshot: true },
  );
}
