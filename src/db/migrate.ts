// Brings a schema up to date while checkouts go on recording. `migrate/files.ts` says how to write a migration.
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { Database, Queryable } from "./database.js";
import { backfillPage } from "./migrate/backfill.js";
import { indexesIn, listSteps, locksIn, readSql, type Step, withoutConcurrently } from "./migrate/files.js";
import { canBuildPlainly, claimNextIndex, type IndexWork, runIndexWork } from "./migrate/indexes.js";
import { inspect, markApplied, takeTurn } from "./migrate/journal.js";
import { checkOlderTransactions } from "./migrate/older-transactions.js";
import type { Outcome } from "./migrate/outcome.js";
import { announce, type ProgressListener } from "./migrate/progress.js";
import { applyUnderLocks, type LockedStep, tableHolders, WAIT_BRIEFLY } from "./migrate/transaction.js";
import { LOCK_TIMED_OUT, sqlState } from "./outage.js";

export const MIGRATIONS = fileURLToPath(new URL("../../migrations", import.meta.url));
/** Between tries, so that the checkouts that queued behind one get through before the next. */
const PAUSE_MS = 500;
const INSTALL_PAUSE_MS = 50;

type Fill<Result> = (tx: Queryable) => Promise<Result>;

/**
 * Applies the missing steps in order. Any number of processes may do so at once, and any may be killed. With nothing
 * missing it only reads, so the role that serves need not be the one that migrates.
 */
export async function migrate(
  db: Database,
  folder: string = MIGRATIONS,
  onProgress: ProgressListener = () => {},
): Promise<{ applied: string[]; version: number }> {
  const steps = await listSteps(folder);
  let { missing } = await inspect(db, db.schema, steps);
  const finishedHere: Step[] = [];
  if (missing.length === steps.length) {
    if (await install(db, steps, async () => true)) finishedHere.push(...steps);
    ({ missing } = await inspect(db, db.schema, steps));
  }
  for (const step of missing) {
    const report = announce(step, steps, onProgress);
    if (await naming(step, applyStep(db, steps, step, report))) finishedHere.push(step);
  }
  // A migration is credited to the one process that finished its last step.
  const lastSteps = steps.filter((step, index) => step.migration !== steps[index + 1]?.migration);
  return {
    applied: lastSteps.filter((step) => finishedHere.includes(step)).map(({ migration }) => migration),
    version: Number.parseInt(steps.at(-1)?.migration ?? "0", 10),
  };
}

/** Makes a new schema, and lets `fill` put rows in it before anyone can see it. Undefined if there is one already. */
export async function installWith<Result>(db: Database, fill: Fill<Result>): Promise<Result | undefined> {
  return install(db, await listSteps(MIGRATIONS), fill);
}

/** Nobody uses a new schema yet, so all its steps run plainly in one transaction. Undefined if another process did it. */
async function install<Result>(db: Database, steps: Step[], fill: Fill<Result>): Promise<Result | undefined> {
  for (;;) {
    const turn = await takeTurn(db, steps, async (tx, missing) => {
      if (missing.length < steps.length) return { filled: undefined };
      for (const step of steps) await naming(step, applyPlainly(tx, step));
      return { filled: await fill(tx) };
    });
    if ("filled" in turn) return turn.filled;
    await sleep(INSTALL_PAUSE_MS);
  }
}

async function applyPlainly(tx: Queryable, step: Step): Promise<void> {
  const sql = await readSql(step);
  if (step.kind === "backfill") {
    let outcome: Outcome;
    do outcome = await backfillPage(tx, step, sql);
    while ("advanced" in outcome);
  } else {
    await tx.query(step.kind === "indexes" ? withoutConcurrently(sql) : sql);
    await tx.query(markApplied(step));
  }
}

/** Keeps at one step until it is recorded. False if another process finished it. */
async function applyStep(
  db: Database,
  steps: Step[],
  step: Step,
  report: (outcome: Outcome) => void,
): Promise<boolean> {
  const sql = await readSql(step);
  const locks = step.kind === "indexes" ? indexesIn(sql).map(({ table }) => ({ table, mode: "share" })) : locksIn(sql);
  for (let tries = 1; ; tries++) {
    const startedAt = performance.now();
    const turn = await takeTurn(db, steps, async (tx, missing): Promise<Outcome | IndexWork> => {
      return missing.includes(step) ? advance(db, tx, { step, sql, locks, tries }) : { finished: "elsewhere" };
    }).catch(async (error: unknown): Promise<Outcome> => {
      if (sqlState(error) !== LOCK_TIMED_OUT) throw error;
      return { waitingFor: await tableHolders(db, locks, performance.now() - startedAt) };
    });
    const outcome = "statement" in turn ? await runIndexWork(db, step, turn, report) : turn;
    if ("finished" in outcome) return outcome.finished === "here";
    report(outcome);
    if ("waitingFor" in outcome) await sleep(PAUSE_MS);
  }
}

/** Does as much of a step as belongs in one transaction. */
async function advance(db: Database, tx: Queryable, locked: LockedStep): Promise<Outcome | IndexWork> {
  const { step, sql } = locked;
  if (step.kind === "wait") return checkOlderTransactions(tx, step);
  if (step.kind === "backfill") {
    if (db.kind === "postgres") await tx.query(WAIT_BRIEFLY);
    return backfillPage(tx, step, sql);
  }
  if (step.kind === "indexes") {
    const indexes = indexesIn(sql);
    const isPlain = db.kind === "embedded" || (await canBuildPlainly(tx, db.schema, step, indexes));
    if (!isPlain) return claimNextIndex(tx, db.schema, step, indexes);
  }
  await applyUnderLocks(tx, db.kind, step.kind === "indexes" ? { ...locked, sql: withoutConcurrently(sql) } : locked);
  return { finished: "here" };
}

function naming<Result>(step: Step, work: Promise<Result>): Promise<Result> {
  return work.catch((error: Error) => {
    error.message = `Migration ${step.name} failed: ${error.message}`;
    throw error;
  });
}
