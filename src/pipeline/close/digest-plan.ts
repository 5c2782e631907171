// Decides from an open digest's first members which of its events go now, and when the rest are due. It is pure.
import type { WaitingMember } from "../../ledger/store/open-digests.js";
import { DIGEST_LIMITS } from "../../templates/digest.js";

/** One event, with its task on each channel. */
export interface WaitingEvent extends Omit<WaitingMember, "taskId" | "channel" | "isWaiting"> {
  tasks: Pick<WaitingMember, "taskId" | "channel">[];
}

export interface DigestPlan {
  /** The events of the next digest. */
  events: WaitingEvent[];
  dueAt: number;
}

export function dataBytesOf(events: WaitingEvent[]): number {
  return events.reduce((sum, { dataBytes }) => sum + dataBytes, 0);
}

/** Keeps the members' order. */
export function groupByEvent(members: WaitingMember[]): WaitingEvent[] {
  const events = new Map<string, WaitingEvent>();
  for (const { taskId, channel, isWaiting, ...event } of members) {
    if (!isWaiting) continue;
    const known = events.get(event.eventId) ?? { ...event, tasks: [] };
    known.tasks.push({ taskId, channel });
    events.set(event.eventId, known);
  }
  return [...events.values()];
}

/** `waiting` is in order of readiness. A digest is due when its first event's window ends, or as soon as it is full. */
export function planDigest(waiting: WaitingEvent[], maxEvents: number, now: number): DigestPlan | undefined {
  const [first] = waiting;
  if (!first) return undefined;
  let [count, bytes, fullAt] = [0, 0, Number.POSITIVE_INFINITY];
  for (const { dataBytes, readyAt } of waiting) {
    bytes += dataBytes;
    const fits = count === 0 || bytes <= DIGEST_LIMITS.dataBytes;
    if (fits) count += 1;
    if (fits && count < maxEvents) continue;
    fullAt = readyAt;
    break;
  }
  const dueAt = Math.min(first.windowEndsAt, fullAt);
  return { events: waiting.slice(0, count).filter(({ readyAt }) => readyAt <= Math.max(now, dueAt)), dueAt };
}
