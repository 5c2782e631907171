// Connections whose locks hold Counterfoil up. The text of a statement may hold an address, so it is never read.

import type { Queryable } from "../../../db/database.js";
import { formatDuration } from "../../../duration.js";
import { amount } from "../../../words.js";
import type { FindingCode } from "./codes.js";
import type { Cause, Facts } from "./facts.js";

/** Counterfoil's own transactions wait for each other under load, so they are given longer. */
const BLOCKS_AFTER_MS = { others: 2_000, own: 10_000 };

/** Workers skip locked rows of these tables rather than wait, so such a lock shows only in what it leaves undone. */
const SKIPPED_ROWS: Record<string, FindingCode[]> = {
  all_pending: ["expansion_behind"],
  all_task_states: ["channel_flat", "broad_slowdown", "polling_behind"],
  all_open_digests: ["digests_overdue"],
  pending_wipes: ["wipes_overdue"],
  tenants: ["erasure_stalled"],
};

const DELAYS: FindingCode[] = [...Object.values(SKIPPED_ROWS).flat(), "leases_not_renewed", "orders_stopped"];

interface Blocker {
  pid: number;
  application: string;
  role: string | null;
  /** Postgres shows these two only for the same role, or to a member of pg_read_all_stats. */
  state: string | null;
  ageMs: number | null;
  waiters: number;
  tables: string[];
  /** A lock on a whole table that keeps writers out. */
  lockedTables: string[];
}

// Postgres stamps these times with its real clock, so `counterfoil.now()` is not used. A connection that is itself
// waiting for a lock is not the root cause, so it is left out.
const READ_BLOCKERS = `
  with locks as materialized (select * from pg_locks where pid <> pg_backend_pid()),
  ours as (
    select l.pid, l.mode, l.granted, c.relname from locks l join pg_class c on c.oid = l.relation
    where l.database = (select oid from pg_database where datname = current_database()) and c.relkind = 'r'
      and c.relnamespace = (select relnamespace from pg_class where oid = 'counterfoil.workers'::regclass)),
  waits as materialized (
    select unnest(pg_blocking_pids(pid)) as pid, waitstart from locks where not granted and pid in (select pid from ours))
  select * from (
    select a.pid, a.application_name as application, a.usename::text as role, a.state,
      round(date_part('epoch', statement_timestamp()
        - coalesce(a.xact_start, (select min(waitstart) from waits where pid = a.pid))) * 1000) as "ageMs",
      (select count(*) from waits where pid = a.pid) as waiters,
      array(select distinct relname::text from ours where pid = a.pid and mode <> 'AccessShareLock' order by 1) as tables,
      array(select distinct relname::text from ours where pid = a.pid
        and mode in ('ShareLock', 'ShareRowExclusiveLock', 'ExclusiveLock', 'AccessExclusiveLock') order by 1) as "lockedTables"
    from pg_stat_activity a
    where (a.pid in (select pid from waits) or a.pid in (select pid from ours where mode <> 'AccessShareLock'))
      and a.pid not in (select pid from locks where not granted) and a.usename is not null) holder
  where "ageMs" > case when application = 'counterfoil' then ${BLOCKS_AFTER_MS.own} else ${BLOCKS_AFTER_MS.others} end
  order by waiters desc, "ageMs" desc limit 5`;

export function terminateCommand(pid: number): string {
  return `psql "$DATABASE_URL" -c 'select pg_terminate_backend(${pid})'`;
}

function describeBlocker({ pid, application, role, state, ageMs, waiters, tables, lockedTables }: Blocker): Cause {
  const isWaitedFor = waiters > 0 || lockedTables.length > 0;
  const held =
    lockedTables.length > 0
      ? `the table ${lockedTables.join(", ")}`
      : tables.length > 0
        ? `rows of ${tables.join(", ")}`
        : "a lock";
  const delays = isWaitedFor ? DELAYS : tables.flatMap((table) => SKIPPED_ROWS[table] ?? []);
  const terminate = terminateCommand(pid);
  return {
    code: "database_blocked",
    subject: String(pid),
    severity: "warning",
    cause: `Postgres process ${pid} (${application || "no application name"}) holds ${held}, which Counterfoil needs`,
    evidence: [
      `Its role is ${role}, and it is ${state ?? "in a transaction"}, for ${formatDuration(ageMs ?? 0)}`,
      ...(waiters > 0 ? [`Waiting for it now: ${amount(waiters, "connection")}`] : []),
    ],
    advice: "More workers would not help. Find its owner, and have them commit. This ends it and rolls it back.",
    command: terminate,
    accountsFor: ({ code, command }) => delays.includes(code) || (isWaitedFor && command === terminate),
    needsSymptoms: !isWaitedFor,
  };
}

export async function readBlockers(db: Queryable): Promise<Cause[]> {
  return (await db.query<Blocker>(READ_BLOCKERS)).map(describeBlocker);
}

export async function databaseBlocked({ tx, isEmbedded }: Facts): Promise<Cause[]> {
  return isEmbedded ? [] : readBlockers(tx);
}
