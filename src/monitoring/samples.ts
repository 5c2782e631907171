import type { Queryable } from "../db/database.js";
import type { Channel } from "../providers/adapter.js";
import type { Decisions, Outcomes, QueueTotals } from "./totals.js";

export interface Resolution {
  stepSeconds: number;
  keepMs: number;
}

/** These keep about 720 and 2,300 rows. */
export const FINE: Resolution = { stepSeconds: 10, keepMs: 2 * 3_600_000 };
export const COARSE: Resolution = { stepSeconds: 300, keepMs: 8 * 86_400_000 };

/** Within a slot, each of these keeps its highest value. */
const PEAKS = ["count", "oldestAgeMs", "p95AgeMs", "lagMs", "healthyMs", "bestRate"] as const;

export type QueueSample = QueueTotals &
  Record<(typeof PEAKS)[number], number> & {
    /** When the task at the 95th percentile began to wait. */
    p95Since: number;
  };

export interface Reading {
  /** By `queueKey`. */
  queues: Record<string, QueueSample>;
  /** By `outcomeKey`. */
  outcomes: Record<string, Outcomes>;
  /** When a pause, an outage or a missing worker was last seen. */
  troubleAt: number;
  /**
   * When a transactional recipient was last seen to have arrived. This and `decisions` are absent from samples that an
   * earlier version stored.
   */
  arrivedAt?: number;
  decisions?: Partial<Record<Channel, Decisions>>;
}

export interface Sample extends Reading {
  at: number;
}

interface Row {
  at: number;
  reading: Reading;
}

const READ_BASELINES = `
  select counterfoil.to_ms(sample.at) as at, sample.reading
  from unnest($1::int[], $2::float8[]) with ordinality as wanted (step, moment, n), lateral (
    (select at, reading from counterfoil.samples
      where step_seconds = step and slot <= counterfoil.from_ms(moment) and at <= counterfoil.from_ms(moment)
      order by slot desc limit 1)
    union all
    (select at, reading from counterfoil.samples where step_seconds = step order by slot limit 1)
    limit 1) sample
  order by n`;

const READ_SINCE = `
  select counterfoil.to_ms(at) as at, reading from counterfoil.samples
  where step_seconds = $1 and slot >= counterfoil.from_ms($2) order by slot`;

// Two processes may sample at once. The later reading wins.
const STORE = `
  insert into counterfoil.samples as sample
  values ($1, counterfoil.from_ms($2), counterfoil.from_ms($3), $4::text::jsonb)
  on conflict (step_seconds, slot) do update set at = excluded.at, reading = excluded.reading
  where sample.at <= excluded.at`;

// The newest of the old samples stays: after a long stop it is the only baseline.
const PRUNE = `
  delete from counterfoil.samples where step_seconds = $1
    and slot < (select max(slot) from counterfoil.samples where step_seconds = $1 and slot < counterfoil.from_ms($2))`;

const toSample = ({ at, reading }: Row): Sample => ({ ...reading, at });

/** For each span, the newest sample that is at least that old; failing that, the first ever. */
export async function readBaselines(db: Queryable, now: number, spans: number[]): Promise<(span: number) => Sample> {
  const wanted = [...new Set(spans)];
  const steps = wanted.map((span) => (span <= FINE.keepMs / 2 ? FINE : COARSE).stepSeconds);
  const rows = await db.query<Row>(READ_BASELINES, [steps, wanted.map((span) => now - span)]);
  return (span) => {
    const row = rows[wanted.indexOf(span)];
    return row ? toSample(row) : { at: now, queues: {}, outcomes: {}, troubleAt: 0 };
  };
}

/** Oldest first. */
export async function readSamples(db: Queryable, { stepSeconds }: Resolution, since: number): Promise<Sample[]> {
  return (await db.query<Row>(READ_SINCE, [stepSeconds, since])).map(toSample);
}

function withPeaksOf(earlier: Sample | undefined, reading: Reading): Reading {
  const queues = structuredClone(reading.queues);
  for (const [key, queue] of Object.entries(queues)) {
    for (const peak of PEAKS) queue[peak] = Math.max(queue[peak], earlier?.queues[key]?.[peak] ?? 0);
  }
  return { ...reading, queues };
}

export async function storeSample(tx: Queryable, { at, ...reading }: Sample): Promise<void> {
  for (const resolution of [FINE, COARSE]) {
    const { stepSeconds, keepMs } = resolution;
    const slot = at - (at % (stepSeconds * 1_000));
    const inSlot = (await readSamples(tx, resolution, slot)).at(-1);
    await tx.query(STORE, [stepSeconds, slot, at, JSON.stringify(withPeaksOf(inSlot, reading))]);
    await tx.query(PRUNE, [stepSeconds, at - keepMs]);
  }
}

/** Per second. A restore from a backup can lower a total, and the rate is then zero. */
export function rateBetween(earlier: number | undefined, later: number | undefined, spanMs: number): number {
  return (Math.max(0, (later ?? 0) - (earlier ?? 0)) * 1_000) / Math.max(spanMs, 1_000);
}
