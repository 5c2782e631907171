import { classAsMessagesOwn } from "../../providers/blame.js";
import type { DecisionContext } from "./context.js";
import { isRetryable, outranks } from "./merge.js";
import { REFUSALS, type Reason } from "./reasons.js";
import { nextCheckAt, retryDelayMs } from "./schedule.js";
import { isOpen, type State } from "./states.js";
import { type Attempt, crashCount, currentRound, lastWithStatus, mayHaveArrived, revised, type Task } from "./task.js";

/** Crashes before a task is set aside. High enough that bad luck in a run of deploys does not reach it. */
const POISON_CRASHES = 5;

/** A task that waits for one of these has no next time. */
const PARKED: readonly Reason[] = ["batch_paused", "awaiting_fallback", "sender_held"];

const PRECEDENCE = ["delivered", "handed_off", "sending", "accepted", "uncertain"] as const;

/**
 * The attempt that decides the task's state. Undefined if there are none, or all ended in a way that allows a retry.
 */
function decidingAttempt(task: Task): Attempt | undefined {
  const round = currentRound(task);
  for (const status of PRECEDENCE) {
    const found = lastWithStatus(round, status);
    if (found) return found;
  }
  let strongest: Attempt | undefined;
  for (const attempt of round) {
    if (attempt.status !== "failed" || isRetryable(attempt.class)) continue;
    if (!strongest || outranks(attempt, strongest, task.channel)) strongest = attempt;
  }
  return strongest;
}

function withObjective(task: Task, good: boolean, { now, policy }: DecisionContext): Task {
  if (!good || task.metObjective || task.dueAt === null || now > task.dueAt + policy.windowMs[task.lane]) return task;
  return revised(task, { metObjective: true });
}

export function close(task: Task, state: State, reason: Reason, context: DecisionContext): Task {
  const closed = revised(task, { state, reason, nextAt: null, closedAt: task.closedAt ?? context.now });
  return withObjective(
    closed,
    state === "delivered" || state === "handed_off" || reason === "invalid_address",
    context,
  );
}

/** Closes a task that has nothing on its way, unless an attempt was given up with no evidence: that may have gone out. */
export function closeUnsent(task: Task, state: State, reason: Reason, context: DecisionContext): Task {
  const unverified = currentRound(task).some(({ status, reason }) => status === "absent" && reason !== "not_found");
  return close(task, unverified ? "unconfirmed" : state, reason, context);
}

function retryOrGiveUp(task: Task, last: Attempt, retryAfterMs: number, context: DecisionContext): Task {
  if (task.withdrawn) return closeUnsent(task, REFUSALS[task.withdrawn], task.withdrawn, context);
  const round = currentRound(task);
  if (task.sensitive && round.some(({ acceptedAt }) => acceptedAt !== undefined)) {
    return closeUnsent(task, "failed_terminal", "sensitive_not_resent", context);
  }
  if (last.reason !== "resolved_resend") {
    if (last.crashed && crashCount(task) >= POISON_CRASHES) {
      return closeUnsent(task, "failed_terminal", "poison", context);
    }
    // The faults of the provider, the account and the sender do not use up attempts: only the horizon bounds them.
    const spent = round.filter(
      (attempt) => attempt.class === "transient_message" || attempt.class === "unknown" || attempt.status === "absent",
    );
    // An unknown refusal always gets a second try. By then, what happened to other messages can show whether this
    // message or its sender is at fault.
    const limit = Math.max(context.policy.retry.maxAttempts, last.class === "unknown" ? 2 : 1);
    if (spent.length >= limit && spent.includes(last)) {
      const wasRejected = last.class === "unknown" && classAsMessagesOwn(last) === "message";
      return closeUnsent(task, "failed_terminal", wasRejected ? last.reason : "attempts_exhausted", context);
    }
  }
  if (PARKED.includes(task.reason)) return task;
  const backoff = last.reason === "resolved_resend" ? 0 : retryDelayMs(round.length, context);
  const planned = task.state === "retry_wait" && task.nextAt !== null ? task.nextAt : context.now + backoff;
  return revised(task, {
    state: "retry_wait",
    reason: last.reason,
    nextAt: Math.max(planned, context.now + retryAfterMs),
  });
}

function awaitProvider(task: Task, attempt: Attempt, context: DecisionContext): Task {
  const state = attempt.status === "accepted" ? "accepted" : "uncertain";
  if (task.state === state && task.provider === attempt.provider && task.nextAt !== null) return task;
  const { canLookUp, expectsCallbacks } = context.traitsOf(attempt.provider);
  const nothingCanSettleIt = !canLookUp && !expectsCallbacks && context.policy.onUncertain !== "resend";
  const held = state === "uncertain" && (nothingCanSettleIt || task.reason === "held_for_operator");
  // Only the first acceptance restarts the horizon, or a provider that accepts and then fails would extend it for ever.
  const firstAccepted = currentRound(task).find(({ acceptedAt }) => acceptedAt !== undefined)?.acceptedAt;
  const waiting: Task = revised(task, {
    state,
    reason: held ? "held_for_operator" : attempt.reason,
    provider: attempt.provider,
    nextAt: nextCheckAt(attempt, held, context),
    waitingSince: firstAccepted ?? task.waitingSince,
  });
  return withObjective(waiting, state === "accepted" && context.policy.countAccepted, context);
}

/** Brings a task's state into line with its attempts. A closed task only ever moves to another closed state. */
export function settle(changed: Task, context: DecisionContext, retryAfterMs = 0): Task {
  const duplicated = changed.attempts.length > 1 && changed.attempts.filter(mayHaveArrived).length > 1;
  const task = duplicated ? revised(changed, { possibleDuplicate: true }) : changed;
  const attempt = decidingAttempt(task);

  if (!attempt) {
    const last = currentRound(task).at(-1);
    if (!last) return task;
    if (isOpen(task.state)) return retryOrGiveUp(task, last, retryAfterMs, context);
    const provedUnsent = task.state === "unconfirmed" && !currentRound(task).some(mayHaveArrived);
    return provedUnsent ? close(task, "failed_terminal", last.reason, context) : task;
  }
  if (attempt.status === "delivered" || attempt.status === "handed_off") {
    return close(task, attempt.status, attempt.reason, context);
  }
  if (attempt.status === "failed") {
    const failed = close(task, "failed_terminal", attempt.reason, context);
    return withObjective(failed, attempt.class === "recipient" || attempt.class === "soft_bounce", context);
  }
  if (!isOpen(task.state)) {
    if (task.state === "unconfirmed") return task;
    return close(task, "unconfirmed", attempt.status === "accepted" ? "accepted_late" : attempt.reason, context);
  }
  return attempt.status === "sending" ? task : awaitProvider(task, attempt, context);
}
