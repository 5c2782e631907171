import { OPERATOR_REASONS } from "../../ledger/model/commands.js";
import { isRefusal, REASONS, type Reason } from "../../ledger/model/reasons.js";
import { isOpen, isUnsent, STATES, type State, SUCCESSORS } from "../../ledger/model/states.js";
import { type AttemptStatus, currentRound, mayHaveArrived, type Task } from "../../ledger/model/task.js";
import type { Line } from "../../ledger/store/verify-tasks.js";

/** The states that only an attempt can justify. */
const EVIDENCE: Partial<Record<State, AttemptStatus>> = {
  in_flight: "sending",
  uncertain: "uncertain",
  accepted: "accepted",
  handed_off: "handed_off",
  delivered: "delivered",
};

export function stateProblem(task: Task): string | undefined {
  const { state, reason } = task;
  if (!STATES.includes(state) || !Object.hasOwn(REASONS, reason)) return `${state} (${reason}) is not a known state`;
  if (isOpen(state) !== (task.closedAt === null)) {
    return `it is ${state}, and has ${isOpen(state) ? "a" : "no"} closing time`;
  }
  const round = currentRound(task);
  const needed = EVIDENCE[state];
  if (needed && !round.some(({ status }) => status === needed)) return `it is ${state}, and no attempt is ${needed}`;
  if (state !== "delivered" && round.some(({ status }) => status === "delivered")) {
    return `it is ${state}, and an attempt was delivered`;
  }
  if (!task.possibleDuplicate && task.attempts.filter(mayHaveArrived).length > 1) {
    return "more than one attempt may have arrived, and it is not marked as a possible duplicate";
  }
  const isNotDue = reason === "awaiting_fallback" || reason === "awaiting_digest";
  const parked = isNotDue || reason === "batch_paused" || reason === "sender_held";
  if ((isUnsent(state) || state === "in_flight") && !parked && task.nextAt === null) {
    return `it is ${state}, and has no next time`;
  }
  if (isOpen(state) && !isNotDue && task.waitingSince === null) {
    return `it is ${state}, and has no horizon`;
  }
  return undefined;
}

function isLegal(from: State, to: State, reason: Reason): boolean {
  if (OPERATOR_REASONS.includes(reason)) return !isOpen(from);
  return from === to || (SUCCESSORS[from]?.includes(to) ?? false);
}

/** Versions may have gaps: moving only the time of the next check writes no line. */
export function historyProblem(task: Task, history: Line[]): string | undefined {
  const [first, ...later] = history;
  if (!first || first[0] > 1) return "its history does not start at its creation";
  let [version, state] = first;
  if (state !== "queued" && !isRefusal(first[2])) return `its history starts at ${state}`;
  for (const [nextVersion, next, reason] of later) {
    if (!isLegal(state, next, reason)) return `its history moves from ${state} to ${next}, at version ${nextVersion}`;
    [version, state] = [nextVersion, next];
  }
  if (state !== task.state) return `its history ends at ${state}, and it is ${task.state}`;
  if (version > task.version) return `its history is at version ${version}, and it is at ${task.version}`;
  const begun = history.flatMap(([, , reason, attempt]) => (reason === "leased" ? [attempt] : []));
  if (begun.join() !== task.attempts.map((_, index) => index + 1).join()) {
    return `its attempts are not those in its history: it has ${task.attempts.length}, and the history ${begun.length}`;
  }
  return undefined;
}
