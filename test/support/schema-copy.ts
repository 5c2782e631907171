// Running every migration costs twice the CPU of loading their result, so most shops start from a dump of it.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { migrate } from "../../src/db/migrate.js";
import { openDatabase } from "../../src/db/open.js";
import { LOCK_TIMED_OUT } from "../../src/db/outage.js";
import { requireProgram } from "./find-program.js";
import { query } from "./postgres.js";

const MODEL = "model_schema";
const NEW_SECRETS = `update ${MODEL}.secrets set value = gen_random_uuid()::text || gen_random_uuid()::text`;

/** The SQL of a newly migrated schema, for `loadSchema`. */
export async function dumpNewSchema(url) {
  const db = await openDatabase({ url, schema: MODEL, poolSize: 1, idleTransactionMs: 60_000 });
  await migrate(db).finally(() => db.close());
  const options = [`--schema=${MODEL}`, "--inserts", "--no-owner", url];
  const { stdout } = await promisify(execFile)(requireProgram("pg_dump"), options);
  await query(url, `drop schema ${MODEL} cascade`);
  // Lines that begin with a backslash are commands for psql.
  return `${stdout.replace(/^\\(un)?restrict .*/gm, "")}\n${NEW_SECRETS}`;
}

export function loadSchema(url, schema, dump) {
  return query(url, dump.replaceAll(MODEL, schema));
}

/**
 * Postgres finds a function by going through all that have its name, in any schema, so each schema that is left slows
 * down every later test. One in which a test still holds a lock is left all the same.
 */
export async function dropSchema(url, schema) {
  await query(url, `set lock_timeout = '200ms'; drop schema if exists ${schema} cascade`).catch((error) => {
    if (error.code !== LOCK_TIMED_OUT) throw error;
  });
}
