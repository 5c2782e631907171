import pg from "pg";
import { DatabaseUnavailableError } from "./database.js";
import type { Connection, Driver, StatementResult } from "./driver.js";
import { parserFor } from "./values.js";

/** Shutdown, crash, starting up, idle or overlong session or transaction, too many connections, connection failure. */
const OUTAGE_STATES = /^(57P0[1235]|25P0[34]|53300|0800\d)$/;
const OUTAGE_SYSTEM_CODES = /^E(CONN\w+|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|NOENT|ADDRNOTAVAIL|(HOST|NET)(UNREACH|DOWN))$/;
/** `pg` gives these no code. */
const OUTAGE_MESSAGES = /^Connection terminated|^timeout (expired|exceeded)|not queryable|after calling end/;
const POOLER_REFUSALS = /authentication failed|no such (database|user)|not allowed|SSL required/i;

/** Keeps no session state and names no statement, so that it works through a pooler in transaction mode. */
export function openPostgres(url: string, poolSize: number, connectTimeoutMs: number): Driver {
  const pool = new pg.Pool({
    connectionString: url,
    max: poolSize,
    connectionTimeoutMillis: connectTimeoutMs,
    fallback_application_name: "counterfoil",
    pipeline: true,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    types: { getTypeParser: parserFor },
  });
  // The pool has already dropped the idle connection that failed, and the next caller opens another.
  pool.on("error", () => {});
  // The pool stops listening while a connection is checked out, and an unheard error would end the process.
  const losses = new WeakMap<pg.ClientBase, unknown>();
  pool.on("connect", (client) => client.on("error", (error) => losses.set(client, losses.get(client) ?? error)));

  return {
    async acquire(): Promise<Connection> {
      const client = await pool.connect().catch((error: unknown) => {
        throw isOutage(error) ? unavailable(error) : error;
      });
      return {
        async run(sql, parameters): Promise<StatementResult> {
          try {
            const result: StatementResult | StatementResult[] = await client.query(sql, parameters);
            return Array.isArray(result) ? result.at(-1) : result;
          } catch (error) {
            if (!losses.has(client) && isOutage(error)) losses.set(client, error);
            throw losses.has(client) ? unavailable(losses.get(client)) : error;
          }
        },
        release: () => client.release(losses.has(client)),
      };
    },
    close: () => pool.end(),
  };
}

function isOutage(error: unknown): boolean {
  if (error instanceof pg.DatabaseError) {
    // PgBouncer reports everything as a protocol violation. Postgres's own name the routine that raised them.
    if (error.code === "08P01") return !error.routine && !POOLER_REFUSALS.test(error.message);
    return OUTAGE_STATES.test(error.code ?? "");
  }
  if (!(error instanceof Error)) return false;
  return OUTAGE_SYSTEM_CODES.test((error as NodeJS.ErrnoException).code ?? "") || OUTAGE_MESSAGES.test(error.message);
}

function unavailable(cause: unknown): DatabaseUnavailableError {
  const { message, code } = cause as NodeJS.ErrnoException;
  return new DatabaseUnavailableError(`The database is unavailable: ${message || code}`, { cause });
}
