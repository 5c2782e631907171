import type { Queryable } from "../../db/database.js";
import type { SegmentProgress, SegmentTally } from "../../providers/segment-tally.js";

const PROGRESS = "segments, cardinality(delivered) as delivered";

// Each is one statement on one row, so of two processes that get the last two receipts at once, the later sees both.
const CORRECT_COUNT = `
  insert into counterfoil.segment_receipts (attempt_id, segments, created_at) values ($1, $2, counterfoil.now())
  on conflict (attempt_id) do update set segments = excluded.segments
  returning ${PROGRESS}`;

const DELIVER = `
  insert into counterfoil.segment_receipts as known (attempt_id, delivered, created_at)
  values ($1, array[$2::text], counterfoil.now())
  on conflict (attempt_id) do update set delivered = array_remove(known.delivered, $2::text) || $2::text
  returning ${PROGRESS}`;

const READ = `select ${PROGRESS} from counterfoil.segment_receipts where attempt_id = $1`;

// A carrier tries for three days, and its receipt may then be retried for one more.
const FORGET = "delete from counterfoil.segment_receipts where created_at < counterfoil.now() - interval '7 days'";

/** The tally that all processes share. It asks for the database at each call, because adapters are made first. */
export function storedSegmentTally(database: () => Queryable): SegmentTally {
  async function progress(sql: string, parameters: unknown[]): Promise<SegmentProgress> {
    const [row] = await database().query<{ segments: number | null; delivered: number }>(sql, parameters);
    return { segments: row?.segments ?? undefined, delivered: row?.delivered ?? 0 };
  }
  return {
    correctCount: (attemptId, segments) => progress(CORRECT_COUNT, [attemptId, segments]),
    deliver: (attemptId, segmentId) => progress(DELIVER, [attemptId, segmentId]),
    progressOf: (attemptId) => progress(READ, [attemptId]),
  };
}

export async function forgetSegmentReceipts(db: Queryable): Promise<void> {
  await db.query(FORGET);
}
