// A lease that read the cancellations just before a cancel committed still sends. So each leasing transaction takes a
// lock of its own before that read, and a cancel waits for the locks that are held before it counts the messages that
// have left. No lease ever waits for a cancel.
import { randomInt } from "node:crypto";
import type { Database, Transaction } from "../../db/database.js";
import { LOCK_TIMED_OUT, sqlState } from "../../db/outage.js";

const LOCK_CLASS = "'counterfoil.cancellations'::regclass::oid";
const ANNOUNCE_LEASE = `select pg_advisory_xact_lock_shared(${LOCK_CLASS}::int, $1)`;

// In key order, so that two cancels cannot deadlock.
const AWAIT_LEASES = `
  select pg_advisory_xact_lock(classid::int, objid::int) from (
    select classid, objid from pg_locks
    where locktype = 'advisory' and classid = ${LOCK_CLASS} and mode = 'ShareLock' and granted
      and database = (select oid from pg_database where datname = current_database())
    order by objid) held`;

const LIMIT_WAIT = "select set_config('lock_timeout', $1, true)";

/** Call it before the statement that reads the cancellations. */
export async function announceLease(tx: Transaction): Promise<void> {
  await tx.query(ANNOUNCE_LEASE, [randomInt(2 ** 31)]);
}

/**
 * Waits for the leases that are under way, and then does `work`. Gives false if a lock was held for too long, since a
 * frozen worker must not tie up a connection for each cancel.
 */
export async function afterLeases(
  db: Database,
  maxWaitMs: number,
  work: (tx: Transaction) => Promise<unknown>,
): Promise<boolean> {
  try {
    await db.transaction(
      async (tx) => {
        await tx.query(LIMIT_WAIT, [Math.ceil(maxWaitMs)]);
        await tx.query(AWAIT_LEASES);
        await work(tx);
      },
      { byIndex: true },
    );
    return true;
  } catch (error) {
    if (sqlState(error) === LOCK_TIMED_OUT) return false;
    throw error;
  }
}
