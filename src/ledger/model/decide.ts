import type { Command, Decision, NewAttempt, Plan } from "./commands.js";
import type { DecisionContext } from "./context.js";
import { REFUSALS, type Refusal } from "./reasons.js";
import { checked, imposeOutcome, report } from "./reports.js";
import { close, closeUnsent } from "./settle.js";
import { isEligible, isOpen, isUnsent } from "./states.js";
import {
  type Attempt,
  mayHaveArrived,
  mayHaveBeenReceived,
  revised,
  revisedAttempt,
  type Task,
  unresolvedAttempt,
} from "./task.js";

export type TaskOrigin = Pick<
  Task,
  "id" | "tenant" | "channel" | "lane" | "batch" | "talliedEvent" | "dueAt" | "expiresAt" | "fallbackTaskId"
> & { digestSize?: number; sensitive?: boolean };

function follow(task: Task, plan: Plan, context: DecisionContext): Task {
  if ("sendAt" in plan) {
    const { sendAt } = plan;
    // The objective's window starts when quiet hours end. Time lost in expansion still counts against it.
    // A test send has no due time, and must not get one here.
    const dueAt = plan.reason === "quiet_hours" && task.dueAt !== null ? Math.max(task.dueAt, sendAt) : task.dueAt;
    return revised(task, {
      state: "queued",
      reason: plan.reason,
      nextAt: sendAt,
      waitingSince: sendAt,
      dueAt,
      closedAt: null,
    });
  }
  if (plan.reason === "awaiting_fallback" || plan.reason === "awaiting_digest") {
    // It is not due, so neither the objective's window nor the horizon runs.
    const times = { nextAt: null, dueAt: null, waitingSince: null, closedAt: null };
    return revised(task, { state: "queued", reason: plan.reason, ...times });
  }
  return close(task, REFUSALS[plan.reason], plan.reason, context);
}

export function create(origin: TaskOrigin, plan: Plan, context: DecisionContext): Decision {
  const blank: Task = {
    id: origin.id,
    tenant: origin.tenant,
    version: 1,
    channel: origin.channel,
    lane: origin.lane,
    batch: origin.batch,
    talliedEvent: origin.talliedEvent,
    state: "queued",
    reason: "ready",
    provider: null,
    nextAt: null,
    dueAt: origin.dueAt,
    waitingSince: null,
    expiresAt: origin.expiresAt,
    closedAt: null,
    metObjective: false,
    possibleDuplicate: false,
    sensitive: origin.sensitive ?? false,
    withdrawn: null,
    fallbackTaskId: origin.fallbackTaskId,
    digestSize: origin.digestSize ?? null,
    roundStart: 0,
    attempts: [],
  };
  return { task: follow(blank, plan, context), entry: { reason: plan.reason, detail: plan.detail } };
}

function lease(task: Task, begun: NewAttempt, leaseMs: number, { now, worker }: DecisionContext): Decision {
  const { id, provider, from, replyTo, stream } = begun;
  const attempt: Attempt = {
    id,
    provider,
    worker,
    from,
    replyTo,
    stream,
    startedAt: now,
    status: "sending",
    reason: "leased",
  };
  return {
    task: revised(task, {
      state: "in_flight",
      reason: "leased",
      provider: attempt.provider,
      nextAt: now + leaseMs,
      possibleDuplicate: task.possibleDuplicate || task.attempts.some(mayHaveArrived),
      attempts: task.attempts.concat(attempt),
    }),
    entry: { reason: "leased", attempt: task.attempts.length + 1 },
  };
}

function withdraw(
  task: Task,
  { reason, detail, actor }: { reason: Refusal; detail?: string; actor?: string },
  context: DecisionContext,
): Decision | undefined {
  if (isUnsent(task.state)) {
    // A task that expires before its quiet hours end was never due, so it does not count against the objective.
    const neverDue =
      reason === "expired" && task.reason === "quiet_hours" && (task.dueAt ?? 0) >= (task.expiresAt ?? 0);
    const closed = closeUnsent(neverDue ? revised(task, { dueAt: null }) : task, REFUSALS[reason], reason, context);
    return { task: closed, entry: { reason, detail, actor } };
  }
  if (!isOpen(task.state) || task.withdrawn) return undefined;
  return { task: revised(task, { withdrawn: reason }), entry: { reason: "withdrawal_pending", code: reason, actor } };
}

function deferForQuietHours(task: Task, until: number, { now, policy }: DecisionContext): Task {
  // A task that has already missed its window still counts as a miss, so its window does not move.
  const missed = task.dueAt !== null && now > task.dueAt + policy.windowMs[task.lane];
  // Quiet hours pause the horizon and do not restart it, or a task would be retried for ever through a long outage.
  const waitingSince = until - Math.max(0, now - (task.waitingSince ?? now));
  return revised(task, {
    reason: "quiet_hours",
    nextAt: until,
    waitingSince,
    dueAt: missed || task.dueAt === null ? task.dueAt : until,
  });
}

function passHorizon(task: Task, context: DecisionContext): Decision | undefined {
  // A lease is left to finish or expire first.
  if (!isOpen(task.state) || task.state === "in_flight") return undefined;
  const state = isUnsent(task.state) ? "failed_terminal" : "unconfirmed";
  return { task: closeUnsent(task, state, "horizon_passed", context), entry: { reason: "horizon_passed" } };
}

function mayReopen(task: Task): boolean {
  return !isOpen(task.state) && task.withdrawn !== "erased" && task.reason !== "digested";
}

function reopen(task: Task, now: number): Task {
  return revised(task, {
    dueAt: isEligible(task.state) && task.dueAt !== null ? task.dueAt : now,
    closedAt: null,
    withdrawn: null,
    roundStart: task.attempts.length,
  });
}

function transition(task: Task, command: Command, context: DecisionContext): Decision | undefined {
  const { now } = context;
  switch (command.kind) {
    case "lease":
      return isUnsent(task.state) ? lease(task, command.attempt, command.leaseMs, context) : undefined;
    case "report":
      return report(task, command, context);
    case "checked":
      return checked(task, command, context);
    case "crash": {
      const attempt = task.attempts.find(({ id, status }) => id === command.attemptId && status === "sending");
      const outcome = { status: "uncertain", reason: command.reason } as const;
      return attempt && imposeOutcome(task, revisedAttempt(attempt, { crashed: true }), outcome, {}, context);
    }
    case "withdraw":
      return withdraw(task, command, context);
    case "erase": {
      if (task.withdrawn === "erased") return undefined;
      const withdrawal = withdraw(
        revised(task, { withdrawn: null }),
        { reason: "erased", actor: command.actor },
        context,
      );
      return { ...withdrawal, task: revised(withdrawal?.task ?? task, { withdrawn: "erased" }) };
    }
    case "defer": {
      if (!isUnsent(task.state)) return undefined;
      const { reason, until } = command;
      const deferred =
        until === null ? revised(task, { reason, nextAt: null }) : deferForQuietHours(task, until, context);
      return { task: deferred, entry: { reason } };
    }
    case "release": {
      const { reason } = command;
      if (task.reason !== (reason === "batch_resumed" ? "batch_paused" : "awaiting_fallback")) return undefined;
      const at = command.notBefore ?? now;
      const released = revised(task, {
        reason,
        nextAt: at,
        dueAt: task.dueAt ?? at,
        waitingSince: task.waitingSince ?? at,
      });
      return { task: released, entry: { reason } };
    }
    case "readdress":
      if (task.state !== "queued" || task.attempts.length > 0) return undefined;
      return { task, entry: { reason: "address_changed" } };
    case "redirect":
      return isUnsent(task.state) ? { task, entry: { reason: "redirected" } } : undefined;
    case "await_email": {
      const reason = "awaiting_fallback";
      if (!isUnsent(task.state) || task.reason === reason || task.reason === "awaiting_digest") return undefined;
      return { task: revised(task, { reason, nextAt: null, waitingSince: null, dueAt: null }), entry: { reason } };
    }
    case "leave_digest": {
      const { reason, detail } = command;
      if (task.reason !== "awaiting_digest" && task.reason !== "digested") return undefined;
      return { task: close(task, REFUSALS[reason], reason, context), entry: { reason, detail } };
    }
    case "resize_digest":
      return { task: revised(task, { digestSize: command.size }), entry: { reason: "digest_changed" } };
    case "horizon":
      return passHorizon(task, context);
    case "resolve": {
      const attempt = task.state === "uncertain" ? unresolvedAttempt(task) : undefined;
      if (!attempt) return undefined;
      const sent = context.traitsOf(attempt.provider).confirmsDelivery ? "accepted" : "handed_off";
      const outcome =
        command.as === "sent"
          ? ({ status: sent, reason: "resolved_sent" } as const)
          : ({ status: "absent", reason: "resolved_resend" } as const);
      return imposeOutcome(task, attempt, outcome, { actor: command.actor, detail: command.detail }, context);
    }
    case "replay": {
      if (!mayReopen(task)) return undefined;
      const queued = follow(revised(reopen(task, now), { expiresAt: null }), { reason: "ready", sendAt: now }, context);
      return {
        task: revised(queued, {
          reason: "replayed",
          possibleDuplicate: task.possibleDuplicate || mayHaveBeenReceived(task),
        }),
        entry: { reason: "replayed", actor: command.actor, detail: command.detail },
      };
    }
    case "redecide": {
      if (!mayReopen(task) || task.attempts.length > 0) return undefined;
      const { plan, actor } = command;
      const entry = { reason: "redecided", code: plan.reason, detail: plan.detail, actor } as const;
      const sensitive = command.sensitive || task.sensitive;
      return { task: follow(revised(reopen(task, now), { sensitive }), plan, context), entry };
    }
  }
}

/** Every change to a task passes through here. It is pure, and gives nothing when the command changes nothing. */
export function decide(task: Task, command: Command, context: DecisionContext): Decision | undefined {
  const decision = transition(task, command, context);
  if (!decision) return undefined;
  // A provider's late answer often quotes the address, which must not come back after erasure.
  if (decision.entry && task.withdrawn === "erased") decision.entry.detail = undefined;
  // It may also quote the subject or the body.
  if (decision.entry?.source && task.sensitive) decision.entry.detail = undefined;
  if (decision.task === task) decision.task = revised(task);
  decision.task.version = task.version + 1;
  return decision;
}
