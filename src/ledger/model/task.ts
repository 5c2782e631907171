import type { Channel } from "../../providers/adapter.js";
import type { FailureClass } from "../../providers/verdict.js";
import type { Reason, Refusal } from "./reasons.js";
import type { Lane, State } from "./states.js";

// Times in the ledger are epoch milliseconds, by the database's clock.

export type AttemptStatus =
  | "sending"
  | "uncertain"
  /** Treated as not sent, without proof: look-ups found nothing, or a policy or an operator decided so. */
  | "absent"
  /** The provider did not take it, for a cause that may pass, so it can be tried again. */
  | "refused"
  | "accepted"
  | "handed_off"
  | "failed"
  | "delivered";

/** Stored with its task. It holds nothing about the recipient, so erasure leaves it alone. */
export interface Attempt {
  id: string;
  provider: string;
  worker: string;
  from: string;
  replyTo?: string;
  stream?: string;
  startedAt: number;
  status: AttemptStatus;
  reason: Reason;
  class?: FailureClass;
  providerId?: string;
  acceptedAt?: number;
  lastReportAt?: number;
  /** The distinct reports so far, as `status:code`. */
  reports?: string[];
  /** When the lease ended, for an attempt that became uncertain. */
  leaseEndedAt?: number;
  /** Polls and look-ups so far. */
  checks?: number;
  emptyLookUps?: number;
  /** The worker died, or the adapter threw, while it was being sent. */
  crashed?: true;
}

export interface Task {
  id: number;
  tenant: string;
  version: number;
  channel: Channel;
  lane: Lane;
  batch: string | null;
  /** Its event's id, if that event is large enough to have counts of its own. */
  talliedEvent: string | null;
  state: State;
  reason: Reason;
  provider: string | null;
  nextAt: number | null;
  dueAt: number | null;
  waitingSince: number | null;
  expiresAt: number | null;
  closedAt: number | null;
  metObjective: boolean;
  possibleDuplicate: boolean;
  /** Its message is never shown, and is wiped once a provider has accepted it or the task has closed. */
  sensitive: boolean;
  /** Why it must not be sent again. An attempt that has already left still settles, but is not retried. */
  withdrawn: Refusal | null;
  fallbackTaskId: number | null;
  /** Null unless its message is a digest: then, how many events that holds. */
  digestSize: number | null;
  /** The index in `attempts` at which the latest replay's attempts begin, or 0 if there has been no replay. */
  roundStart: number;
  attempts: readonly Attempt[];
}

export type ReportSource = "send" | "poll" | "look_up" | "callback";

/** One line of history. Its time, worker, version and state come from the decision that it belongs to. */
export interface Entry {
  reason: Reason;
  attempt?: number;
  /** Set on the line that first learned it. */
  providerId?: string;
  source?: ReportSource;
  code?: string;
  detail?: string;
  actor?: string;
}

/** The attempts since the latest replay, which alone decide the state. */
export function currentRound(task: Task): readonly Attempt[] {
  return task.roundStart === 0 ? task.attempts : task.attempts.slice(task.roundStart);
}

export function mayHaveArrived(attempt: Attempt): boolean {
  return attempt.status !== "refused" && attempt.status !== "failed";
}

/** Whether the recipient may have the message, from Counterfoil or, for a shadowed task, from the old sender. */
export function mayHaveBeenReceived(task: Task): boolean {
  return task.state === "shadowed" || task.attempts.some(mayHaveArrived);
}

/** A loop, because `findLast` would make a closure at each of the several calls that every report needs. */
export function lastWithStatus(attempts: readonly Attempt[], status: AttemptStatus | State): Attempt | undefined {
  let found: Attempt | undefined;
  for (const attempt of attempts) if (attempt.status === status) found = attempt;
  return found;
}

/** The attempt whose outcome an accepted or uncertain task is waiting for. */
export function unresolvedAttempt(task: Task): Attempt | undefined {
  return lastWithStatus(currentRound(task), task.state);
}

export function crashCount(task: Task): number {
  return currentRound(task).filter((attempt) => attempt.crashed).length;
}

// These two copy field by field, because on Node 20 spreading an object that was itself spread is ten times slower.

/** A copy with these changes, and with nothing that is not part of a task. */
export function revised(task: Task, changes?: Partial<Task>): Task {
  const copy: Task = {
    id: task.id,
    tenant: task.tenant,
    version: task.version,
    channel: task.channel,
    lane: task.lane,
    batch: task.batch,
    talliedEvent: task.talliedEvent,
    state: task.state,
    reason: task.reason,
    provider: task.provider,
    nextAt: task.nextAt,
    dueAt: task.dueAt,
    waitingSince: task.waitingSince,
    expiresAt: task.expiresAt,
    closedAt: task.closedAt,
    metObjective: task.metObjective,
    possibleDuplicate: task.possibleDuplicate,
    sensitive: task.sensitive,
    withdrawn: task.withdrawn,
    fallbackTaskId: task.fallbackTaskId,
    digestSize: task.digestSize,
    roundStart: task.roundStart,
    attempts: task.attempts,
  };
  return Object.assign(copy, changes);
}

export function revisedAttempt(attempt: Attempt, changes?: Partial<Attempt>): Attempt {
  const copy = {
    id: attempt.id,
    provider: attempt.provider,
    worker: attempt.worker,
    from: attempt.from,
    replyTo: attempt.replyTo,
    stream: attempt.stream,
    startedAt: attempt.startedAt,
    status: attempt.status,
    reason: attempt.reason,
    class: attempt.class,
    providerId: attempt.providerId,
    acceptedAt: attempt.acceptedAt,
    lastReportAt: attempt.lastReportAt,
    reports: attempt.reports,
    leaseEndedAt: attempt.leaseEndedAt,
    checks: attempt.checks,
    emptyLookUps: attempt.emptyLookUps,
    crashed: attempt.crashed,
  } satisfies Record<keyof Attempt, unknown>;
  return Object.assign(copy, changes);
}
