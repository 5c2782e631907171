export const OPEN_STATES = ["queued", "in_flight", "retry_wait", "uncertain", "accepted"] as const;

const CLOSED_STATES = [
  "delivered",
  "handed_off",
  "unconfirmed",
  "failed_terminal",
  "skipped_preference",
  "skipped_suppression",
  "skipped_no_address",
  "skipped_policy",
  "shadowed",
  "cancelled",
] as const;

export const STATES = [...OPEN_STATES, ...CLOSED_STATES] as const;
export type State = (typeof STATES)[number];

export const LANES = ["transactional", "bulk"] as const;
export type Lane = (typeof LANES)[number];

const OPEN: ReadonlySet<State> = new Set(OPEN_STATES);

export function isOpen(state: State): boolean {
  return OPEN.has(state);
}

/** Waiting to be sent, with nothing on its way. */
export function isUnsent(state: State): boolean {
  return state === "queued" || state === "retry_wait";
}

/** Counts towards the objective. */
export function isEligible(state: State): boolean {
  return !state.startsWith("skipped_") && state !== "shadowed" && state !== "cancelled";
}

const REPORTED: readonly State[] = ["delivered", "handed_off", "unconfirmed", "failed_terminal"];
const WITHDRAWN: readonly State[] = ["cancelled", "skipped_preference", "skipped_suppression", "skipped_policy"];

/** Where a task can go by itself. A replay or a re-decision is the only other move. */
export const SUCCESSORS: Record<State, readonly State[]> = {
  queued: ["in_flight", "failed_terminal", "skipped_no_address", ...WITHDRAWN],
  in_flight: ["accepted", "retry_wait", "uncertain", ...REPORTED, ...WITHDRAWN],
  retry_wait: ["in_flight", "accepted", ...REPORTED, ...WITHDRAWN],
  uncertain: ["accepted", "retry_wait", ...REPORTED, ...WITHDRAWN],
  accepted: ["retry_wait", "uncertain", ...REPORTED, ...WITHDRAWN],
  delivered: REPORTED,
  handed_off: REPORTED,
  unconfirmed: REPORTED,
  failed_terminal: REPORTED,
  // An attempt that was thought not to have left may turn out to have.
  skipped_preference: REPORTED,
  skipped_suppression: REPORTED,
  // An event can also be cancelled while the digest that it is in waits for another attempt.
  skipped_policy: [...REPORTED, "cancelled"],
  cancelled: REPORTED,
  skipped_no_address: [],
  shadowed: [],
};
