import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Database, Queryable } from "./database.js";

const MIGRATIONS = fileURLToPath(new URL("../../migrations", import.meta.url));
const MIGRATION_FILE = /^(\d{4}_\w+)\.sql$/;
const OLDEST_POSTGRES = 15;

// Reads the catalog as tables, because to_regclass can answer from a cache that predates the wait for the lock.
const INSPECT = `
  select current_setting('server_version_num')::int / 10000 as "major",
         quote_ident($1::text) <> $1::text as "reserved",
         exists (select from pg_namespace where nspname = $1::text) as "hasSchema",
         exists (select from pg_tables where schemaname = $1::text and tablename = 'migrations') as "hasTable"`;

const LOCK = "select pg_advisory_xact_lock(hashtextextended('counterfoil migrations in ' || $1::text, 0))";
const CREATE_TABLE = `
  create table counterfoil.migrations (name text primary key, applied_at timestamptz not null default now())`;
const APPLIED = "select name from counterfoil.migrations order by name";
const RECORD = "insert into counterfoil.migrations (name) values ($1)";

interface Installation {
  major: number;
  reserved: boolean;
  hasSchema: boolean;
  hasTable: boolean;
}

/**
 * Applies each missing migration in a transaction of its own. With none missing it only reads, so the role that
 * serves need not be the one that migrates.
 */
export async function migrate(
  db: Database,
  folder: string = MIGRATIONS,
): Promise<{ applied: string[]; version: number }> {
  const names = (await readdir(folder)).flatMap((file) => MIGRATION_FILE.exec(file)?.[1] ?? []).sort();
  const applied: string[] = [];
  for (const name of (await inspect(db, db.schema, names)).missing) {
    if (await apply(db, name, await readFile(join(folder, `${name}.sql`), "utf8"), names)) applied.push(name);
  }
  return { applied, version: Number.parseInt(names.at(-1) ?? "0", 10) };
}

/** False when another process got there first. */
function apply(db: Database, name: string, sql: string, names: string[]): Promise<boolean> {
  return db.transaction(
    async (tx) => {
      await tx.query(LOCK, [db.schema]);
      const { hasSchema, hasTable, missing } = await inspect(tx, db.schema, names);
      if (!missing.includes(name)) return false;
      // "if not exists" would still demand the right to create schemas.
      if (!hasSchema) await tx.query(`create schema ${db.schema}`);
      if (!hasTable) await tx.query(CREATE_TABLE);
      await tx.query(sql).catch((error: Error) => {
        error.message = `Migration ${name} failed: ${error.message}`;
        throw error;
      });
      await tx.query(RECORD, [name]);
      return true;
    },
    { migration: true },
  );
}

async function inspect(db: Queryable, schema: string, names: string[]): Promise<Installation & { missing: string[] }> {
  const [found] = (await db.query<Installation>(INSPECT, [schema])) as [Installation];
  if (found.major < OLDEST_POSTGRES) {
    throw new Error(
      `Counterfoil needs Postgres ${OLDEST_POSTGRES} or later, and this server is version ${found.major}`,
    );
  }
  if (found.reserved) throw new Error(`The schema name "${schema}" is an SQL keyword; choose another`);
  const applied = found.hasTable ? (await db.query<{ name: string }>(APPLIED)).map((row) => row.name) : [];
  const unknown = applied.findLast((name) => !names.includes(name));
  if (unknown) {
    throw new Error(
      `The database is newer than this version of Counterfoil: schema ${schema} has migration ${unknown}. Upgrade Counterfoil.`,
    );
  }
  return { ...found, missing: names.filter((name) => !applied.includes(name)) };
}
