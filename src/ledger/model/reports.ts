import { handedOff } from "../../providers/outcomes.js";
import type { Verdict } from "../../providers/verdict.js";
import type { AddressEffect, CheckedCommand, Decision, ReportCommand } from "./commands.js";
import type { DecisionContext } from "./context.js";
import { type AttemptOutcome, isRetryable, outcomeOf, outranks, reasonOf } from "./merge.js";
import { nextCheckAt, settlesAt } from "./schedule.js";
import { settle } from "./settle.js";
import {
  type Attempt,
  currentRound,
  type Entry,
  revised,
  revisedAttempt,
  type Task,
  unresolvedAttempt,
} from "./task.js";

const MAX_REPORTS_REMEMBERED = 40;
const MIN_EMPTY_LOOK_UPS = 2;

function withAttempt(task: Task, attempt: Attempt): Task {
  return revised(task, { attempts: task.attempts.map((other) => (other.id === attempt.id ? attempt : other)) });
}

function numberOf(task: Task, attempt: Attempt): number {
  return task.attempts.findIndex(({ id }) => id === attempt.id) + 1;
}

function keepStronger(task: Task, attempt: Attempt, outcome: AttemptOutcome, now: number): Attempt {
  if (!outranks(outcome, attempt, task.channel)) return attempt;
  const raised = revisedAttempt(attempt, outcome);
  if (outcome.status === "accepted") raised.acceptedAt ??= now;
  if (outcome.status === "uncertain" && attempt.status === "sending") {
    raised.leaseEndedAt = Math.max(now, task.nextAt ?? now);
  }
  return raised;
}

/**
 * If the task closed or changed its closed state, its history line takes the task's reason in place of the report's, as
 * when a refusal uses up the last attempt. A complaint keeps its own reason.
 */
function decisionFor(before: Task, task: Task, entry: Entry): Decision {
  const endedByOtherCause = task.closedAt !== null && task.state !== before.state && entry.reason !== "complaint";
  return { task, entry: endedByOtherCause ? { ...entry, reason: task.reason } : entry };
}

/** Gives an attempt an outcome that no provider reported: a crash, a policy's decision or an operator's. */
export function imposeOutcome(
  task: Task,
  attempt: Attempt,
  outcome: AttemptOutcome,
  entry: Partial<Entry>,
  context: DecisionContext,
): Decision {
  const settled = settle(withAttempt(task, keepStronger(task, attempt, outcome, context.now)), context);
  return decisionFor(task, settled, { ...entry, reason: outcome.reason, attempt: numberOf(task, attempt) });
}

function effectKind(verdict: Verdict): AddressEffect["kind"] | undefined {
  if (verdict.status === "complained") return "complaint";
  if (verdict.status !== "failed") return undefined;
  if (verdict.class === "soft_bounce") return "soft_bounce";
  if (verdict.class !== "recipient") return undefined;
  if (verdict.reason === "recipient_opted_out") return "opted_out";
  return verdict.reason === "provider_suppressed" ? "provider_list" : "hard_bounce";
}

/**
 * A worker that was frozen can say, late, that its request failed or never left. But once the attempt is uncertain, a
 * repeat may have sent the message, and a retry under a new key would send it again. So only a repeat settles it.
 */
function verdictOn(attempt: Attempt, { verdict, mayBeRepeated }: ReportCommand): Verdict {
  const callsForRetry = verdict.status === "failed" && isRetryable(verdict.class);
  if (!mayBeRepeated || attempt.status !== "uncertain" || !callsForRetry) return verdict;
  return { status: "noted", code: verdict.reason, detail: "The first request failed, but it may have been repeated" };
}

export function report(task: Task, command: ReportCommand, context: DecisionContext): Decision | undefined {
  const { source } = command;
  const attempt = task.attempts.find(({ id }) => id === command.attemptId);
  if (!attempt) return undefined;
  const given = verdictOn(attempt, command);
  const verdict = context.traitsOf(attempt.provider).confirmsDelivery ? given : handedOff(given);

  const reason = reasonOf(verdict);
  const key = verdict.code === undefined ? reason : `${reason}:${verdict.code}`;
  const reports = attempt.reports ?? [];
  const outcome = outcomeOf(verdict, source);
  const raised = outcome ? keepStronger(task, attempt, outcome, context.now) : attempt;
  const learnedId = attempt.providerId === undefined ? verdict.providerId : undefined;
  const kind = effectKind(verdict);
  const isNew = !reports.includes(key) && (reports.length < MAX_REPORTS_REMEMBERED || kind !== undefined);
  if (!isNew && raised === attempt && learnedId === undefined) return undefined;

  const merged: Attempt = revisedAttempt(raised, {
    providerId: attempt.providerId ?? learnedId,
    reports: isNew ? reports.concat(key) : reports,
    lastReportAt: context.now,
  });
  const retryAfterMs = verdict.status === "failed" ? verdict.retryAfterMs : undefined;
  const number = numberOf(task, attempt);
  const decision = decisionFor(task, settle(withAttempt(task, merged), context, retryAfterMs), {
    reason,
    attempt: number,
    providerId: learnedId,
    source,
    code: verdict.code,
    detail: verdict.detail,
  });
  if (kind) {
    // Leaving one stream's list must not stop the receipts on another.
    const stream = kind === "opted_out" || kind === "provider_list" ? (attempt.stream ?? "") : "";
    decision.effect = { kind, attemptId: attempt.id, attemptNumber: number, stream };
  }
  return decision;
}

/** What `onUncertain` makes of an attempt that a check has left uncertain. */
function uncertainOutcome(
  task: Task,
  attempt: Attempt,
  { result, askedAt }: CheckedCommand,
  context: DecisionContext,
): "not_found" | "resend_unverified" | "hold" | "wait" {
  const { onUncertain } = context.policy;
  // This uses the time of the question and not the present, because an answer can wait long in a frozen worker.
  const settled = askedAt >= settlesAt(attempt, context);
  if (!context.traitsOf(attempt.provider).canLookUp) {
    if (!settled) return "wait";
    const resentAlready = currentRound(task).some(({ reason }) => reason === "resend_unverified");
    return onUncertain === "resend" && !resentAlready && !task.withdrawn ? "resend_unverified" : "hold";
  }
  if (result === "no_news") return "wait";
  if (onUncertain === "hold") return "hold";
  if (!settled) return "wait";
  if (result === "doubtful") return "hold";
  return (attempt.emptyLookUps ?? 0) >= MIN_EMPTY_LOOK_UPS ? "not_found" : "wait";
}

export function checked(task: Task, command: CheckedCommand, context: DecisionContext): Decision | undefined {
  const unresolved = unresolvedAttempt(task);
  if (task.closedAt !== null || unresolved?.id !== command.attemptId) return undefined;
  const attempt: Attempt = revisedAttempt(unresolved, { checks: (unresolved.checks ?? 0) + 1 });
  if (command.result === "absent") attempt.emptyLookUps = (attempt.emptyLookUps ?? 0) + 1;
  if (command.result === "doubtful") attempt.emptyLookUps = 0;

  const outcome = task.state === "uncertain" ? uncertainOutcome(task, attempt, command, context) : "wait";
  if (outcome === "not_found" || outcome === "resend_unverified") {
    return imposeOutcome(task, attempt, { status: "absent", reason: outcome }, {}, context);
  }
  const wasHeld = task.reason === "held_for_operator";
  const next = revised(withAttempt(task, attempt), {
    nextAt: nextCheckAt(attempt, wasHeld || outcome === "hold", context),
  });
  if (outcome === "wait" || wasHeld) return { task: next };
  return {
    task: revised(next, { reason: "held_for_operator" }),
    entry: { reason: "held_for_operator", attempt: numberOf(task, attempt) },
  };
}
