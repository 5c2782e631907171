import type { DecisionContext } from "./context.js";
import type { Attempt } from "./task.js";

/** With callbacks, polling is only reconciliation. */
export const CALLBACK_POLL_SLOWDOWN = 4;
const LOOK_UPS_PER_SETTLE_TIME = 4;
const MIN_CHECK_INTERVAL_MS = 100;

/** Half of the exponential delay is kept, so that retries spread out and still back off. */
export function retryDelayMs(attemptCount: number, { policy, random }: DecisionContext): number {
  const ceiling = Math.min(policy.retry.cap, policy.retry.base * 2 ** (attemptCount - 1));
  return Math.round((ceiling / 2) * (1 + random()));
}

export function checkIntervalMs(checks: number, { policy }: Pick<DecisionContext, "policy">): number {
  if (checks === 0) return policy.poll.first;
  return Math.min(policy.poll.cap, Math.max(policy.poll.first, MIN_CHECK_INTERVAL_MS) * 2 ** checks);
}

export function settlesAt(attempt: Attempt, { policy }: DecisionContext): number {
  return (attempt.leaseEndedAt ?? attempt.startedAt) + policy.settleTime;
}

/** When to ask the provider about an accepted or uncertain attempt; null when there is nothing to ask. */
export function nextCheckAt(attempt: Attempt, held: boolean, context: DecisionContext): number | null {
  const traits = context.traitsOf(attempt.provider);
  const interval = checkIntervalMs(attempt.checks ?? 0, context);
  if (attempt.status === "accepted") {
    if (!(attempt.providerId ? traits.canPoll : traits.canLookUp)) return null;
    return context.now + interval * (traits.expectsCallbacks ? CALLBACK_POLL_SLOWDOWN : 1);
  }
  const settles = settlesAt(attempt, context);
  if (!traits.canLookUp) return held ? null : settles;
  if (held) return context.now + interval;
  const next = context.now + Math.min(interval, Math.ceil(context.policy.settleTime / LOOK_UPS_PER_SETTLE_TIME));
  return context.now < settles ? Math.min(next, settles) : next;
}
