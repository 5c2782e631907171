// A step that builds indexes without blocking writers. Such a build runs outside any transaction, where no lock of ours
// can cover it, and it goes on in the server when its client is killed. So each turn reads from the catalog what is left.
import { setTimeout as sleep } from "node:timers/promises";
import type { Database, Queryable } from "../database.js";
import { LOCK_TIMED_OUT, STATEMENT_TIMED_OUT, sqlState } from "../outage.js";
import type { IndexDefinition, Step } from "./files.js";
import { markApplied, readProgress, saveProgress } from "./journal.js";
import type { Outcome } from "./outcome.js";

/** Up to this size a plain build takes a few milliseconds, and need not wait for every transaction in the database. */
const SMALL_TABLES_BYTES = 256 * 1024;
/** How long the others leave an index to the process that chose it, before its statement shows in the server. */
const CLAIM_MS = 3_000;
const WATCH_EVERY_MS = 1_000;
/** A lock timeout, a deadlock or a name that is taken: the claim ran out, or the role has a lock_timeout of its own. */
const WORTH_ANOTHER_TRY = new Set([LOCK_TIMED_OUT, "40P01", "42P07"]);

const TABLES = "select oid from pg_class where relnamespace = $1::text::regnamespace and relname = any($2::text[])";
const TABLE_BYTES = `select coalesce(sum(pg_relation_size(oid)), 0) as bytes from (${TABLES}) tables`;
// Building or dropping an index concurrently holds this lock from start to end. So does a vacuum, which gives way.
const BUILDERS = `
  select l.pid, pg_blocking_pids(l.pid) as blockers, p.phase,
    floor(100.0 * p.blocks_done / nullif(p.blocks_total, 0)) as percent
  from pg_locks l left join pg_stat_progress_create_index p on p.pid = l.pid
  where l.mode = 'ShareUpdateExclusiveLock' and l.relation in (${TABLES})
    and l.database = (select oid from pg_database where datname = current_database())
    and l.pid not in (select pid from pg_stat_progress_vacuum union all select pid from pg_stat_progress_analyze)`;
const EXISTING = `
  select c.relname::text as name, i.indisvalid as "isValid" from pg_index i join pg_class c on c.oid = i.indexrelid
  where i.indrelid in (${TABLES})`;

interface Builder {
  pid: number;
  blockers: number[];
  phase: string | null;
  percent: number | null;
}

/** A statement that this process has claimed, to run once its turn has ended. */
export interface IndexWork {
  index: IndexDefinition;
  statement: string;
}

function tablesOf(indexes: IndexDefinition[]): string[] {
  return indexes.map(({ table }) => table);
}

/** False once a concurrent build has begun, since that may have left an index behind. */
export async function canBuildPlainly(
  tx: Queryable,
  schema: string,
  step: Step,
  indexes: IndexDefinition[],
): Promise<boolean> {
  if (await readProgress(tx, step)) return false;
  const [size] = (await tx.query(TABLE_BYTES, [schema, tablesOf(indexes)])) as [{ bytes: number }];
  return size.bytes <= SMALL_TABLES_BYTES;
}

export async function claimNextIndex(
  tx: Queryable,
  schema: string,
  step: Step,
  indexes: IndexDefinition[],
): Promise<Outcome | IndexWork> {
  const where = [schema, tablesOf(indexes)];
  // Builders are looked for first. An index that is invalid after that has been abandoned, and is not just unfinished.
  const builders = await tx.query<Builder>(BUILDERS, where);
  if (builders.length > 0) return { waitingFor: builders.flatMap(({ pid, blockers }) => [pid, ...blockers]) };

  const existing = await tx.query<{ name: string; isValid: boolean }>(EXISTING, where);
  const validity = new Map(existing.map(({ name, isValid }) => [name, isValid]));
  const index = indexes.find(({ name }) => !validity.get(name));
  if (!index) {
    await tx.query(markApplied(step));
    return { finished: "here" };
  }

  const claim = await readProgress(tx, step);
  if (claim?.cursor && claim.ageMs < CLAIM_MS) return { waitingFor: [] };
  await saveProgress(tx, step, index.name);
  const dropInvalid = `drop index concurrently if exists counterfoil.${index.name}`;
  return { index, statement: validity.has(index.name) ? dropInvalid : index.sql };
}

export async function runIndexWork(
  db: Database,
  step: Step,
  { index, statement }: IndexWork,
  report: (outcome: Outcome) => void,
): Promise<Outcome> {
  const ended = new AbortController();
  // Watching is only for show. It ends with the build, or when the pool has no second connection for it.
  const watching = watch(db, index, report, ended.signal).catch(() => {});
  try {
    await db.outsideTransaction(statement);
  } catch (error) {
    if (WORTH_ANOTHER_TRY.has(sqlState(error) ?? "")) return { waitingFor: [] };
    if (sqlState(error) !== STATEMENT_TIMED_OUT) throw error;
    throw new Error(
      `the build of ${index.name} was cancelled. If this role has a statement_timeout, set it to 0 and migrate again`,
      { cause: error },
    );
  } finally {
    ended.abort();
    await watching;
  }
  await db.query("update counterfoil.migration_progress set cursor = null where step = $1", [step.name]);
  return { advanced: statement === index.sql ? `built ${index.name}` : `dropped the unfinished ${index.name}` };
}

async function watch(
  db: Database,
  index: IndexDefinition,
  report: (outcome: Outcome) => void,
  signal: AbortSignal,
): Promise<void> {
  for (;;) {
    await sleep(WATCH_EVERY_MS, undefined, { signal });
    const [builder] = await db.query<Builder>(BUILDERS, [db.schema, [index.table]]);
    if (!builder) continue;
    const { blockers, phase, percent } = builder;
    if (blockers.length > 0) report({ waitingFor: blockers });
    else if (phase) report({ advanced: `${index.name}, ${phase}${percent === null ? "" : `, ${percent}%`}` });
  }
}
