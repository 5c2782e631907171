// What the tallies say of each queue and channel. No task row is read.
import { isRefusal, type Reason } from "../ledger/model/reasons.js";
import { isUnsent, LANES, type Lane, type State } from "../ledger/model/states.js";
import type { Tally } from "../ledger/store/tallies.js";
import { CHANNELS, type Channel } from "../providers/adapter.js";
import { type QueueId, queueKey } from "./queues.js";
import type { Reading } from "./samples.js";
import { sum } from "./sums.js";

/** Failures that the recipient's address or choice caused. They count as meeting the objective. */
const RECIPIENTS_OWN: readonly string[] = [
  "invalid_address",
  "hard_bounce",
  "soft_bounce",
  "recipient_opted_out",
  "provider_suppressed",
] satisfies Reason[];

export interface QueueTotals {
  /** Everything in the stage, due or not. */
  open: number;
  /** How many have ever left it. */
  done: number;
}

/** Running totals. A purge leaves them alone, since they count entries into a state. */
export interface Outcomes {
  delivered: number;
  failed: number;
  /** The part of `failed` that is not the recipient's own. */
  faults: number;
  bounced: number;
  /** Skipped for a suppression or an opt-out. */
  suppressed: number;
}

/** Running totals of one channel's transactional tasks: all that were made, and those not sent, by reason. */
export interface Decisions {
  made: number;
  unsent: Partial<Record<Reason, number>>;
}

const ARRIVALS: QueueId = { stage: "expand", channel: null, lane: "transactional" };

export function isFault({ state, reason }: Tally): boolean {
  return state === "failed_terminal" && !RECIPIENTS_OWN.includes(reason);
}

export function queueTotals(tallies: Tally[], { stage, channel, lane }: QueueId): QueueTotals {
  const rows = tallies.filter((row) => row.channel === (channel ?? "") && row.lane === lane);
  const inState = (...states: Tally["state"][]): Tally[] => rows.filter(({ state }) => states.includes(state));
  const open = (of: Tally[]): number => sum(of, ({ count }) => count);
  const departed = (of: Tally[]): number => sum(of, ({ entered, count }) => entered - count);
  if (stage !== "dispatch") {
    const waiting = stage === "expand" ? inState("unexpanded") : inState("accepted", "uncertain");
    return { open: open(waiting), done: departed(waiting) };
  }
  // An attempt that ends in a retry has not left the stage, so retries are subtracted. Pauses, quiet hours and held
  // senders are not: they put a task in `retry_wait` with no attempt. The view `email_deltas` has the same rule.
  const retries = inState("retry_wait").filter(
    ({ reason }) => !/^(batch|tenant)_|^(quiet_hours|sender_held)$/.test(reason),
  );
  return {
    open: open(inState("queued", "retry_wait", "in_flight")),
    done: departed(inState("in_flight")) - sum(retries, ({ entered }) => entered),
  };
}

/** How many of a queue's unsent tasks have one of these reasons. */
export function unsentFor(tallies: Tally[], { channel, lane }: QueueId, ...reasons: Reason[]): number {
  const rows = tallies.filter((row) => row.channel === channel && row.lane === lane);
  return sum(rows, ({ state, reason, count }) =>
    state !== "unexpanded" && isUnsent(state) && reasons.includes(reason as Reason) ? count : 0,
  );
}

export function outcomeKey(channel: Channel, lane: Lane): string {
  return `${channel}/${lane}`;
}

export function outcomeTotals(tallies: Tally[]): Record<string, Outcomes> {
  const totals: Record<string, Outcomes> = {};
  for (const channel of CHANNELS) {
    for (const lane of LANES) {
      const rows = tallies.filter((row) => row.channel === channel && row.lane === lane);
      if (rows.length === 0) continue;
      const entered = (matches: (row: Tally) => boolean): number => sum(rows.filter(matches), (row) => row.entered);
      totals[outcomeKey(channel, lane)] = {
        delivered: entered(({ state }) => state === "delivered" || state === "handed_off"),
        failed: entered(({ state }) => state === "failed_terminal"),
        faults: entered(isFault),
        bounced: entered(({ state, reason }) => state === "failed_terminal" && reason === "hard_bounce"),
        suppressed: entered(({ reason }) => /^suppressed_|^(preference|category)_off$/.test(reason)),
      };
    }
  }
  return totals;
}

/** How many transactional recipients have ever been recorded. */
export function arrivals(tallies: Tally[]): number {
  const { open, done } = queueTotals(tallies, ARRIVALS);
  return open + done;
}

export function arrivalsIn({ queues }: Reading): number {
  const { open = 0, done = 0 } = queues[queueKey(ARRIVALS)] ?? {};
  return open + done;
}

export function decisionsOf(tallies: Tally[], channel: Channel): Decisions {
  const lane = "transactional";
  const { open, done } = queueTotals(tallies, { stage: "dispatch", channel, lane });
  const unsent: Decisions["unsent"] = {};
  for (const row of tallies) {
    const reason = row.reason as Reason;
    if (row.channel === channel && row.lane === lane && isRefusal(reason))
      unsent[reason] = (unsent[reason] ?? 0) + row.entered;
  }
  return { made: open + done + sum(Object.values(unsent), (count) => count), unsent };
}

type Counts = Partial<Record<Channel, Partial<Record<State, number>>>>;

export function countsOf(tallies: Pick<Tally, "channel" | "state" | "count">[]): Counts {
  const counts: Counts = {};
  for (const { channel, state, count } of tallies) {
    if (channel === "" || state === "unexpanded" || count === 0) continue;
    counts[channel] = { ...counts[channel], [state]: (counts[channel]?.[state] ?? 0) + count };
  }
  return counts;
}

/** A bounce or a complaint can be about a message that was sent before the period began, so a rate is capped at 1. */
export function shareOfSent(count: number, sent: number): number {
  return count === 0 ? 0 : count / Math.max(sent, count);
}
