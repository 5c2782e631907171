// A lock that blocks readers of a table would block the doctor too, so its reads give up quickly and report that lock.

import { ALL_TENANTS, type Database, type Transaction } from "../../db/database.js";
import { LOCK_TIMED_OUT, sqlState } from "../../db/outage.js";
import { Refused } from "../../refused.js";
import { foldSymptoms } from "./findings/fold.js";
import { readBlockers } from "./findings/locks.js";
import type { Finding } from "./schema.js";

const LIMIT_LOCK_WAIT = "select set_config('lock_timeout', '2500ms', true)";

export class SnapshotBlocked extends Refused {
  constructor(readonly finding: Finding) {
    super("unavailable", "database_blocked", `${finding.cause}. To end it: ${finding.command}`, { finding });
  }
}

/** Reads across tenants in one snapshot. If a lock is in the way, it throws `SnapshotBlocked`, which names the holder. */
export async function inSnapshot<Result>(
  database: Database,
  read: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  const db = database.forTenant(ALL_TENANTS);
  try {
    return await db.transaction(
      async (tx) => {
        await tx.query(LIMIT_LOCK_WAIT);
        return read(tx);
      },
      { snapshot: true, byIndex: true },
    );
  } catch (error) {
    const [finding] = sqlState(error) === LOCK_TIMED_OUT ? foldSymptoms(await readBlockers(db)) : [];
    throw finding ? new SnapshotBlocked({ ...finding, severity: "critical" }) : error;
  }
}
