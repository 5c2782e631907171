// Runs the shop's own query. It has a connection of its own, so that nothing that it does can hold up sending.
import pg from "pg";
import type { ReconcileConfig } from "../../config/reconcile.js";
import { STATEMENT_TIMED_OUT, sqlState } from "../../db/outage.js";
import { formatDuration } from "../../duration.js";

export interface Period {
  from: number;
  to: number;
}

export interface Payment {
  id: string | null;
  tenant: string;
}

/** The query gave no usable answer. The message says why, for the operator. */
export class QueryFailure extends Error {
  override readonly name: string = "QueryFailure";
}

/** After the server's own deadline, how much longer its answer may take before the connection counts as silent. */
const GRACE_MS = 2_000;

/**
 * As a subquery, the shop's text can only be one SELECT. The first line gives both parameters a type, whether or not it
 * uses them. Texts are cut one character past the longest that is valid, so that a wrong column cannot fill the memory.
 */
function wrap(query: string): string {
  return `
    with counterfoil_period as (select $1::timestamptz, $2::timestamptz)
    select left(your_query.id::text, 201) as id, coalesce(left(to_jsonb(your_query) ->> 'tenant', 65), $3) as tenant
    from (\n${query.replace(/;(\s*--.*)*\s*$/, "")}\n) your_query limit $4`;
}

function describeFailure(error: unknown, timeout: number): string {
  const { message, code } = error as NodeJS.ErrnoException;
  if (sqlState(error) === STATEMENT_TIMED_OUT || message === "Query read timeout") {
    return `It took longer than reconcile.timeout, which is ${formatDuration(timeout)}`;
  }
  if (message === "column your_query.id does not exist") return 'It gives no column named "id"';
  return message || String(code);
}

/** Gives up to one row more than `maxRows`, by which the caller knows that there were too many. */
export async function readPayments(
  { query, url, tenant, timeout, maxRows }: ReconcileConfig,
  { from, to }: Period,
  stopping?: AbortSignal,
): Promise<Payment[]> {
  if (!url) throw new QueryFailure("There is no database.url to run it on: set reconcile.url");
  let client: pg.Client | undefined;
  const hangUp = (): void => void client?.connection.stream.destroy();
  stopping?.addEventListener("abort", hangUp);
  try {
    client = new pg.Client({
      connectionString: url,
      connectionTimeoutMillis: timeout + GRACE_MS,
      query_timeout: timeout + GRACE_MS,
      fallback_application_name: "counterfoil reconcile",
    });
    // The call that is waiting fails too. An error event that nobody hears would end the process.
    client.on("error", () => {});
    await client.connect();
    await client.query(`begin read only; set local statement_timeout = ${timeout}`);
    const { rows } = await client.query<Payment>(wrap(query), [new Date(from), new Date(to), tenant, maxRows + 1]);
    await client.query("rollback");
    await client.end();
    return rows;
  } catch (error) {
    hangUp();
    throw new QueryFailure(describeFailure(error, timeout));
  } finally {
    stopping?.removeEventListener("abort", hangUp);
  }
}
