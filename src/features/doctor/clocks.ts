import type { Config } from "../../config/config.js";
import type { Transaction } from "../../db/database.js";
import { DEFAULT_TENANT } from "../../db/database.js";
import { iso } from "../../http/common/schemas.js";
import {
  type LeaseGroup,
  MAX_LATE_COUNTED,
  type Marks,
  readMarks,
  type Waiting,
} from "../../ledger/store/queue-heads.js";
import type { Tally } from "../../ledger/store/tallies.js";
import { providersOf } from "../../monitoring/providers.js";
import { BROAD_SHARE, listQueues, type QueueLimits, queueKey } from "../../monitoring/queues.js";
import { rateBetween, type Sample } from "../../monitoring/samples.js";
import { sum } from "../../monitoring/sums.js";
import { queueTotals, unsentFor } from "../../monitoring/totals.js";
import type { Services } from "../../services.js";
import type { Queue, Waiter } from "./schema.js";

const RATE_SPAN_MS = 30_000;
/** When nothing has left a queue for this long, its `drainMs` is null, whatever its rate was before. */
const STILL_AFTER_MS = 5_000;
/**
 * A request reads at most this many rows to find the p95, so it is exact for a queue up to 20 times as long. For a
 * longer queue it uses what the last sample found.
 */
const MAX_LIVE_OFFSET = 1_000;
/** The smallest denominator of `lateShare`, so that one late task in a quiet hour does not count as a slowdown. */
const MIN_WORK_FOR_SHARE = 100;

const COUNT_NOT_YET_DUE = `
  select coalesce(sum(unsent), 0) as count from counterfoil.live_objective
  where due_at > counterfoil.now() and channel = $1 and lane = $2`;

type Parts = Pick<Services, "config" | "providers">;

export interface ClockInputs {
  tallies: Tally[];
  leases: LeaseGroup[];
  /** The sample from this long ago. It is asked only for the spans that `clockSpans` lists. */
  baseline: (spanMs: number) => Sample;
  /** Find the exact p95 however long the queue is. The sampler sets this, since no request waits for it. */
  exact?: boolean;
}

export function clockSpans(config: Config): number[] {
  return [0, STILL_AFTER_MS, RATE_SPAN_MS, ...listQueues(config).map(({ windowMs }) => windowMs)];
}

function waiterOf({ tenant, taskId, eventId, recipientId, state, reason, attempts }: Waiting): Waiter {
  return {
    tenant: tenant === DEFAULT_TENANT ? undefined : tenant,
    taskId,
    eventId,
    recipientId,
    state,
    reason,
    attempts,
  };
}

/** A task keeps the reason `scheduled` after its time has come, so the objective's buckets say how many are not due. */
async function countScheduled(tx: Transaction, tallies: Tally[], queue: QueueLimits): Promise<number> {
  if (queue.stage !== "dispatch") return 0;
  const timed = unsentFor(tallies, queue, "scheduled", "quiet_hours");
  const [notDue] = timed > 0 ? await tx.query<{ count: number }>(COUNT_NOT_YET_DUE, [queue.channel, queue.lane]) : [];
  return Math.min(timed, notDue?.count ?? 0) + unsentFor(tallies, queue, "awaiting_fallback", "awaiting_digest");
}

async function readClock(tx: Transaction, services: Parts, queue: QueueLimits, inputs: ClockInputs): Promise<Queue> {
  const { tallies, leases, baseline, exact } = inputs;
  const { stage, channel, lane, warnAfterMs, windowMs } = queue;
  const key = queueKey(queue);
  const settings = channel ? services.config.channels[channel] : undefined;
  const providers = channel ? providersOf(services, channel) : [];
  const { open, done } = queueTotals(tallies, queue);
  const scheduled = await countScheduled(tx, tallies, queue);
  const count = open - scheduled;

  const inFlight = sum(leases, (group) => (group.channel === channel && group.lane === lane ? group.held : 0));
  const offset = Math.max(0, Math.floor((count - (stage === "dispatch" ? inFlight : 0)) / 20));
  const p95Offset = exact ? offset : Math.min(offset, MAX_LIVE_OFFSET);
  const { oldest, p95, next, late }: Marks =
    open > 0 ? await readMarks(tx, queue, { p95Offset, providers, leases }) : { late: 0 };

  const ageOf = (since: number | undefined): number => Math.max(0, tx.now - (since ?? tx.now));
  const oldestAgeMs = ageOf(oldest?.since);
  const sampledSince = p95Offset < offset ? (baseline(0).queues[key]?.p95Since ?? 0) : 0;
  const p95AgeMs = Math.min(oldestAgeMs, p95 ? ageOf(Math.max(p95.since, sampledSince)) : oldestAgeMs);
  const lagMs = stage === "expand" ? oldestAgeMs : ageOf(next?.dueAt);

  const recent = baseline(RATE_SPAN_MS);
  const before = recent.queues[key] ?? { open: 0, done: 0 };
  const ratePerSecond = rateBetween(before.done, done, tx.now - recent.at);
  const latest = baseline(STILL_AFTER_MS);
  const isStill = tx.now - latest.at >= STILL_AFTER_MS && latest.queues[key]?.done === done;
  const work = late + done - (baseline(windowMs).queues[key]?.done ?? 0);
  // Where acceptance meets the objective, waiting for a final word is never late.
  const counted = stage === "confirm" && settings?.slo.countAccepted ? 0 : late;
  const lateShare = counted / Math.min(Math.max(work, MIN_WORK_FOR_SHARE, late), MAX_LATE_COUNTED / BROAD_SHARE);
  return {
    ...queue,
    count,
    scheduled,
    // A provider of both channels has one queue of checks, whose head may be the other channel's.
    position:
      next && next.channel === channel
        ? { at: iso(next.orderedAt), eventId: next.eventId, recipientId: next.recipientId }
        : null,
    oldest: oldest ? waiterOf(oldest) : null,
    oldestAgeMs,
    p95AgeMs,
    lagMs,
    lateShare,
    ratePerSecond,
    arrivalsPerSecond: rateBetween(before.done + before.open, done + open, tx.now - recent.at),
    drainMs: count === 0 ? 0 : ratePerSecond > 0 && !isStill ? Math.round((count * 1_000) / ratePerSecond) : null,
    behind: lagMs > warnAfterMs || (p95AgeMs > warnAfterMs && lateShare >= BROAD_SHARE),
  };
}

export async function readClocks(tx: Transaction, services: Parts, inputs: ClockInputs): Promise<Queue[]> {
  const clocks: Queue[] = [];
  for (const queue of listQueues(services.config)) clocks.push(await readClock(tx, services, queue, inputs));
  return clocks;
}
