// Reads the migrations folder. A migration is one file, or a folder of numbered steps whose names give their kinds:
//
//   01_name.sql           One transaction. It opens with a `lock table … in … mode;` for the tables that it alters.
//   02_name.indexes.sql   Only `create index concurrently` statements.
//   03_name.backfill.sql  One statement that does a page of work. `$1` is the text that the page before it returned as
//                         `cursor`, or null at first. It is finished when it returns no row or a null cursor. It may
//                         also return `percent`, for showing progress.
//   04_name.wait.sql      Only a comment that says why. It waits until every transaction that is open has ended.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

const MIGRATION = /^(\d{4}_\w+)(\.sql)?$/;
const STEP = /^(\d{2}_\w+)(?:\.(indexes|backfill|wait))?\.sql$/;
const COMMENT_LINE = /^\s*--.*$/gm;
const LOCK = /^lock table ([\w.,\s]+?)\s+in ([a-z ]+) mode;/gm;
const INDEX = /^create (?:unique )?index concurrently (\w+)\s+on counterfoil\.(\w+)/;

export interface Step {
  /** As it is recorded in the migrations table: `0001_ledger`, or `0007_tenants/01_fence`. */
  name: string;
  migration: string;
  kind: "transaction" | "indexes" | "backfill" | "wait";
  path: string;
}

export interface TableLock {
  /** Without the schema. */
  table: string;
  mode: string;
}

export interface IndexDefinition {
  name: string;
  table: string;
  sql: string;
}

export async function listSteps(folder: string): Promise<Step[]> {
  const steps: Step[] = [];
  for (const entry of (await readdir(folder)).sort()) {
    const [, migration, extension] = MIGRATION.exec(entry) ?? [];
    if (!migration) continue;
    const path = join(folder, entry);
    if (extension) steps.push({ name: migration, migration, kind: "transaction", path });
    else steps.push(...(await stepsInFolder(migration, path)));
  }
  return steps;
}

async function stepsInFolder(migration: string, folder: string): Promise<Step[]> {
  const files = (await readdir(folder)).filter((file) => file.endsWith(".sql")).sort();
  return files.map((file) => {
    const [, name, kind = "transaction"] = STEP.exec(file) ?? [];
    if (!name)
      throw new Error(`${migration}/${file} must be named NN_name.sql, .indexes.sql, .backfill.sql or .wait.sql`);
    return { name: `${migration}/${name}`, migration, kind: kind as Step["kind"], path: join(folder, file) };
  });
}

export function readSql(step: Step): Promise<string> {
  return readFile(step.path, "utf8");
}

/** The locks that a transaction's `lock table` statements ask for, in their order. */
export function locksIn(sql: string): TableLock[] {
  return [...sql.matchAll(LOCK)].flatMap(([, tables = "", mode = ""]) =>
    tables.split(",").map((table) => ({ table: table.trim().replace("counterfoil.", ""), mode })),
  );
}

export function indexesIn(sql: string): IndexDefinition[] {
  const statements = sql.replace(COMMENT_LINE, "").split(";");
  return statements
    .map((statement) => statement.trim())
    .filter((statement) => statement !== "")
    .map((statement) => {
      const [, name, table] = INDEX.exec(statement) ?? [];
      if (!name || !table) throw new Error(`only "create index concurrently" belongs here, not: ${statement}`);
      return { name, table, sql: statement };
    });
}

/** The same indexes, for building inside a transaction. */
export function withoutConcurrently(sql: string): string {
  return sql.replaceAll(" index concurrently ", " index ");
}
