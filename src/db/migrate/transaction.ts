// A step that is one transaction. A request for a table lock makes every later checkout queue behind it, so the step
// waits only for a moment, and gives up all that it holds if that is not enough.
import type { Database, Queryable } from "../database.js";
import type { Step, TableLock } from "./files.js";
import { markApplied } from "./journal.js";

/** Each try may wait this much longer than the one before, in case checkouts are slow and always overlap. */
const BUDGET_INCREMENT_MS = 100;
const MAX_BUDGET_MS = 500;

/** For any lock that a step did not name, such as one on a view or a row. */
export const WAIT_BRIEFLY = "set local lock_timeout = '50ms'";

const DEADLOCK_TIMEOUT = "current_setting('deadlock_timeout')::interval";

const TABLE_HOLDERS = `
  select l.pid from pg_locks l
  join pg_class c on c.oid = l.relation and c.relnamespace = $1::text::regnamespace
  left join pg_stat_activity a on a.pid = l.pid
  where l.granted and l.pid <> pg_backend_pid() and (c.relname = any($2::text[]) or $2::text[] = '{}')
    and l.database = (select oid from pg_database where datname = current_database())
    and coalesce(a.xact_start < clock_timestamp() - $3::int * interval '1 millisecond', true)
  group by l.pid order by min(a.xact_start) limit 5`;

export interface LockedStep {
  step: Step;
  sql: string;
  locks: TableLock[];
  /** Counted from 1. */
  tries: number;
}

/** Fails with `lock_not_available` if the tables are busy. */
export async function applyUnderLocks(
  tx: Queryable,
  kind: Database["kind"],
  { step, sql, locks, tries }: LockedStep,
): Promise<void> {
  const preamble = kind === "embedded" ? [] : [...takeLocks(locks, tries), WAIT_BRIEFLY];
  // The commit is part of the same message, so a process that freezes cannot leave the tables locked.
  await tx.query([...preamble, sql, markApplied(step), "commit and chain"].join("\n;\n"));
}

/** The holders of these tables, oldest first. Those that began during the failed try only queued behind it, and are left out. */
export async function tableHolders(db: Database, locks: TableLock[], tryMs: number): Promise<number[]> {
  const tables = locks.map(({ table }) => table);
  const holders = await db.query<{ pid: number }>(TABLE_HOLDERS, [db.schema, tables, Math.floor(tryMs)]);
  return holders.map(({ pid }) => pid);
}

function takeLocks(locks: TableLock[], tries: number): string[] {
  if (locks.length === 0) return [];
  // Autovacuum gives way only to a request that has waited for deadlock_timeout. This mode holds up no checkout, so it
  // can wait that long.
  const weakLocks = locks.map(({ table }) => ({ table, mode: "share update exclusive" }));
  // Postgres ends whoever finds a deadlock after waiting for deadlock_timeout. We let go before a checkout could.
  const budget = `least(interval '${Math.min(tries * BUDGET_INCREMENT_MS, MAX_BUDGET_MS)} ms', ${DEADLOCK_TIMEOUT} / 2)`;
  return [lockWithin(`${DEADLOCK_TIMEOUT} * 3`, weakLocks), lockWithin(budget, locks)];
}

/** `lock_timeout` counts each lock separately, so it is set to what is left of the budget before each one. */
function lockWithin(budget: string, locks: TableLock[]): string {
  const statements = locks.map(
    ({ table, mode }) => `
      perform set_config('lock_timeout', greatest(1, extract(epoch from deadline - clock_timestamp()) * 1000)::int::text, true);
      lock table counterfoil.${table} in ${mode} mode;`,
  );
  return `do $$ declare deadline timestamptz := clock_timestamp() + ${budget}; begin ${statements.join("")} end $$`;
}
