// The one place that decides whether an error means "the database cannot serve us now". Callers wait out such an
// error, or answer 503; any other error is a fault of the statement or of the setup.
import pg from "pg";
import { DatabaseUnavailableError } from "./database.js";

export type Outage =
  /** This connection is gone. The others may be fine. */
  | "connection_lost"
  /** The server went silent or was demoted, so the connections that were opened beside this one are useless too. */
  | "server_changed"
  /** The connection works, but the server is out of disk, memory or time. */
  | "server_busy";

/** The SQLSTATE of a statement that outlasted `lock_timeout`. */
export const LOCK_TIMED_OUT = "55P03";
/** The SQLSTATE of a statement that outlasted `statement_timeout`, or was cancelled. */
export const STATEMENT_TIMED_OUT = "57014";

/** Shutdown, crash, starting up, idle or overlong session or transaction, too many connections, connection failure. */
const LOST_STATES = /^(57P0[1-5]|25P0[34]|53300|0800\d)$/;
const READ_ONLY_STATE = "25006";
/** Out of disk or memory, an I/O error, or a statement or lock timeout. */
const BUSY_STATES = /^(53[0-4]00|580[03]0|57014|55P03)$/;
const LOST_SYSTEM_CODES = /^E(CONN\w+|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|NOENT|ADDRNOTAVAIL|(HOST|NET)(UNREACH|DOWN))$/;
/** `pg` gives these no code. */
const LOST_MESSAGES = /^Connection terminated|^timeout (expired|exceeded)|not queryable|after calling end/;
const POOLER_REFUSALS = /authentication failed|no such (database|user)|not allowed|SSL required/i;

/** A statement outlived its deadline without even the server's own timeout coming back. */
export class SilentConnectionError extends Error {
  override readonly name: string = "SilentConnectionError";
}

/** The SQLSTATE of an error raised by either driver, such as `23505` for a unique violation, also behind an outage. */
export function sqlState(error: unknown): string | undefined {
  if (error instanceof DatabaseUnavailableError) return sqlState(error.cause);
  return error instanceof Error && "severity" in error && "code" in error ? String(error.code) : undefined;
}

export function outageOf(error: unknown): Outage | undefined {
  if (error instanceof SilentConnectionError) return "server_changed";
  const state = sqlState(error);
  if (state === READ_ONLY_STATE) return "server_changed";
  // PgBouncer reports everything as a protocol violation. Postgres's own name the routine that raised them.
  if (state === "08P01" && error instanceof pg.DatabaseError) {
    return error.routine || POOLER_REFUSALS.test(error.message) ? undefined : "connection_lost";
  }
  if (state !== undefined) {
    if (LOST_STATES.test(state)) return "connection_lost";
    return BUSY_STATES.test(state) ? "server_busy" : undefined;
  }
  if (!(error instanceof Error)) return undefined;
  const isLost =
    LOST_SYSTEM_CODES.test((error as NodeJS.ErrnoException).code ?? "") || LOST_MESSAGES.test(error.message);
  return isLost ? "connection_lost" : undefined;
}

export function unavailable(cause: unknown): DatabaseUnavailableError {
  const { message, code } = cause as NodeJS.ErrnoException;
  return new DatabaseUnavailableError(`The database is unavailable: ${message || code}`, { cause });
}
