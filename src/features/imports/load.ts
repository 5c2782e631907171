import type { BadRow, Entry } from "./problems.js";

export type Outcome = "loaded" | "unchanged" | { problem: string };

/** Stores records, and gives an outcome for each, in order. */
export type Store<T> = (records: T[]) => Promise<Outcome[]>;

export interface Counts {
  loaded: number;
  unchanged: number;
  refused: number;
}

const BATCH_ENTRIES = 1_000;
const BATCH_BYTES = 2 * 1024 * 1024;

/**
 * Reads the next batch while one is stored, and no further ahead, so memory stays flat and the file's order holds.
 * `counts` is kept up to date, so that the caller can say how far a failed import got.
 */
export async function load<T>(
  entries: AsyncIterable<Entry<T>>,
  store: Store<T>,
  counts: Counts,
  onBadRows: (rows: BadRow[]) => Promise<void>,
  onWarning?: (row: BadRow) => void,
): Promise<void> {
  const settle = async (batch: Entry<T>[]): Promise<void> => {
    const records = batch.flatMap((entry) => ("record" in entry ? [entry.record] : []));
    const outcomes = (records.length > 0 ? await store(records) : []).values();
    const bad: BadRow[] = [];
    for (const entry of batch) {
      const outcome = "problem" in entry ? entry : (outcomes.next().value as Outcome);
      if (typeof outcome === "string") counts[outcome]++;
      else bad.push({ line: entry.line, problem: outcome.problem });
      if (outcome !== "loaded" || "problem" in entry) continue;
      for (const problem of entry.warnings ?? []) onWarning?.({ line: entry.line, problem });
    }
    counts.refused += bad.length;
    if (bad.length > 0) await onBadRows(bad);
  };

  let storing = Promise.resolve();
  try {
    for await (const batch of inBatches(entries)) {
      await storing;
      storing = settle(batch);
      // Its failure is raised by the next await; until then it must not count as unhandled.
      storing.catch(() => {});
    }
  } finally {
    await storing;
  }
}

async function* inBatches<T>(entries: AsyncIterable<Entry<T>>): AsyncGenerator<Entry<T>[]> {
  let batch: Entry<T>[] = [];
  let bytes = 0;
  try {
    for await (const entry of entries) {
      const size = "record" in entry ? Buffer.byteLength(JSON.stringify(entry.record)) : 0;
      if (batch.length === BATCH_ENTRIES || bytes + size > BATCH_BYTES) {
        yield batch;
        batch = [];
        bytes = 0;
      }
      batch.push(entry);
      bytes += size;
    }
  } catch (error) {
    // The rows before a fault in the file are stored, so the line that the error names is where the import stopped.
    yield batch;
    throw error;
  }
  yield batch;
}
