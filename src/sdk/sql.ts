import type { EventInput, RecordResult } from "../features/events/schema.js";
import type { TypedEvent } from "./event-types.js";

/** A `pg` client, or anything that runs a query as it does. */
export interface SqlClient {
  query(sql: string, parameters: string[]): Promise<{ rows: unknown[] }>;
}

function asJson(event: Pick<EventInput, "id" | "type" | "tenant">): string {
  try {
    return JSON.stringify(event, (_, value) => (typeof value === "bigint" ? Number(value) : value)) ?? "null";
  } catch {
    // The event has a cycle, for instance. This stand-in makes the database store a refusal under the event's id.
    return JSON.stringify({
      tenant: typeof event.tenant === "string" ? event.tenant : undefined,
      id: String(event.id),
      type: String(event.type),
      data: "cannot be written as JSON",
    });
  }
}

/**
 * Records an event in the caller's own transaction, so that it is sent only if that commits. A bad event is a
 * result with the status `invalid` or `conflict`: it never throws, and never aborts the transaction. The option
 * `tenant` is for an event that names none itself.
 */
export async function recordEvent<Type extends string>(
  client: SqlClient,
  event: TypedEvent<Type>,
  { schema = "counterfoil", tenant }: { schema?: string; tenant?: string } = {},
): Promise<RecordResult> {
  const sql = `select "${schema.replaceAll('"', '""')}".record_event($1::text) as result`;
  const { rows } = await client.query(sql, [
    asJson(tenant === undefined ? event : { ...event, tenant: event?.tenant ?? tenant }),
  ]);
  const { result } = rows[0] as { result: RecordResult | string };
  // The client is the shop's, and may be set to leave JSON unparsed.
  return typeof result === "string" ? JSON.parse(result) : result;
}
