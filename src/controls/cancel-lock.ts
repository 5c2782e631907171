// A page that leases its own new tasks holds this lock, shared, from its last look at the cancellations until it commits.
// A cancel waits for such pages, so that its answer counts what they leased.
import type { Database, Transaction } from "../db/database.js";
import { sqlState } from "../db/outage.js";

const KEY = "'counterfoil.cancellations'::regclass::oid::int, 0";
const TRY_SHARED = `select pg_try_advisory_xact_lock_shared(${KEY}) as locked`;
const AWAIT_HOLDERS = `select pg_advisory_xact_lock(${KEY})`;
const LIMIT_WAIT = "select set_config('lock_timeout', $1, true)";
const LOCK_TIMED_OUT = "55P03";

/** It never waits: false when a cancel is at work. */
export async function holdOffCancels(tx: Transaction): Promise<boolean> {
  return (await tx.query<{ locked: boolean }>(TRY_SHARED))[0]?.locked === true;
}

/** The wait is bounded, since a frozen worker must not tie up a connection for each cancel. */
export async function awaitHandovers(db: Database, maxWaitMs: number): Promise<void> {
  try {
    await db.transaction(async (tx) => {
      await tx.query(LIMIT_WAIT, [Math.ceil(maxWaitMs)]);
      await tx.query(AWAIT_HOLDERS);
    });
  } catch (error) {
    if (sqlState(error) !== LOCK_TIMED_OUT) throw error;
  }
}
