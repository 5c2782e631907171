// What the database records about its migrations, and the lock under which processes take turns to change it.
import type { Database, Queryable } from "../database.js";
import type { Step } from "./files.js";

const OLDEST_POSTGRES = 15;

// Reads the catalog as tables, because to_regclass can answer from a cache that predates another process's commit.
const INSPECT = `
  select current_setting('server_version_num')::int / 10000 as "major",
         quote_ident($1::text) <> $1::text as "reserved",
         exists (select from pg_namespace where nspname = $1::text) as "hasSchema",
         exists (select from pg_tables where schemaname = $1::text and tablename = 'migrations') as "hasJournal",
         exists (select from pg_tables where schemaname = $1::text and tablename = 'migration_progress') as "hasProgress"`;

const LOCK_KEY = "hashtextextended('counterfoil migrations in ' || $1::text, 0)";
// It never waits, because a waiting statement holds a snapshot, and a concurrent index build waits for every snapshot.
const TRY_LOCK = `select pg_try_advisory_xact_lock(${LOCK_KEY}) as "isOurs"`;
const LOCK_HOLDERS = `
  select pid from pg_locks
  where locktype = 'advisory' and granted and (classid::bigint << 32 | objid::bigint) = ${LOCK_KEY}
    and database = (select oid from pg_database where datname = current_database())`;

const CREATE_JOURNAL = `
  create table counterfoil.migrations (name text primary key, applied_at timestamptz not null default now())`;
// A step has a row here only while it is partly done.
const CREATE_PROGRESS = `
  create table counterfoil.migration_progress (step text primary key, cursor text, saved_at timestamptz not null)`;
const APPLIED = "select name from counterfoil.migrations order by name";
const READ_PROGRESS = `
  select cursor, extract(epoch from clock_timestamp() - saved_at) * 1000 as "ageMs"
  from counterfoil.migration_progress where step = $1`;
const SAVE_PROGRESS = `
  insert into counterfoil.migration_progress values ($1, $2, clock_timestamp())
  on conflict (step) do update set cursor = excluded.cursor, saved_at = excluded.saved_at`;

interface Installation {
  major: number;
  reserved: boolean;
  hasSchema: boolean;
  hasJournal: boolean;
  hasProgress: boolean;
}

export interface SavedProgress {
  cursor: string | null;
  ageMs: number;
}

/** Refuses a database that this code cannot use, and gives the steps that it lacks. It only reads. */
export async function inspect(
  db: Queryable,
  schema: string,
  steps: Step[],
): Promise<Installation & { missing: Step[] }> {
  const [found] = (await db.query<Installation>(INSPECT, [schema])) as [Installation];
  if (found.major < OLDEST_POSTGRES) {
    throw new Error(
      `Counterfoil needs Postgres ${OLDEST_POSTGRES} or later, and this server is version ${found.major}`,
    );
  }
  if (found.reserved) throw new Error(`The schema name "${schema}" is an SQL keyword; choose another`);
  const applied = found.hasJournal ? (await db.query<{ name: string }>(APPLIED)).map((row) => row.name) : [];
  const unknown = applied.findLast((name) => !steps.some((step) => step.name === name));
  if (unknown) {
    throw new Error(
      `The database is newer than this version of Counterfoil: schema ${schema} has migration ${unknown}. Upgrade Counterfoil.`,
    );
  }
  return { ...found, missing: steps.filter(({ name }) => !applied.includes(name)) };
}

/** Runs `work` in a transaction that no other migrating process runs beside, or else names the one that is in the way. */
export function takeTurn<Result>(
  db: Database,
  steps: Step[],
  work: (tx: Queryable, missing: Step[]) => Promise<Result>,
): Promise<Result | { waitingFor: number[] }> {
  return db.transaction(
    async (tx) => {
      const [lock] = await tx.query<{ isOurs: boolean }>(TRY_LOCK, [db.schema]);
      if (!lock?.isOurs) {
        const holders = await tx.query<{ pid: number }>(LOCK_HOLDERS, [db.schema]);
        return { waitingFor: holders.map(({ pid }) => pid) };
      }
      const { hasSchema, hasJournal, hasProgress, missing } = await inspect(tx, db.schema, steps);
      // "if not exists" would still demand the right to create schemas.
      if (!hasSchema) await tx.query(`create schema ${db.schema}`);
      if (!hasJournal) await tx.query(CREATE_JOURNAL);
      if (!hasProgress) await tx.query(CREATE_PROGRESS);
      return work(tx, missing);
    },
    { migration: true },
  );
}

/** SQL without parameters, so that it can be sent in one message with the step itself. A name holds no quotes. */
export function markApplied({ name }: Step): string {
  return `
    delete from counterfoil.migration_progress where step = '${name}';
    insert into counterfoil.migrations (name) values ('${name}')`;
}

export async function readProgress(tx: Queryable, step: Step): Promise<SavedProgress | undefined> {
  return (await tx.query<SavedProgress>(READ_PROGRESS, [step.name]))[0];
}

export async function saveProgress(db: Queryable, step: Step, cursor: string | null): Promise<void> {
  await db.query(SAVE_PROGRESS, [step.name, cursor]);
}
