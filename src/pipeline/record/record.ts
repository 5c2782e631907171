import { type JsonProblem, unstorable } from "../../db/json.js";
import type { RecordResult } from "../../features/events/schema.js";
import type { Services } from "../../services.js";
import { findInvalidData } from "./data-schemas.js";
import type { EventGatherer } from "./gather.js";
import { stillHeld, storableField, store, tryToStore } from "./store.js";

const REFUSE = `
  select counterfoil.refuse_invalid(jsonb_build_object('tenant', tenant, 'id', id), array[field, problem]) as result
  from unnest($1::text[], $2::text[], $3::text[], $4::text[]) with ordinality as refused (tenant, id, field, problem, n)
  order by n`;

export interface RecordOptions {
  /** Refuses an event that names another tenant than the database handle's. Otherwise one list may mix tenants. */
  ownTenantOnly?: boolean;
  /** Refuses data that its template's schema does not take. It is for callers who see the answer and can correct it. */
  checkData?: boolean;
  /** Lets a single event share its commit with those of other requests. */
  gatherer?: EventGatherer;
}

function otherTenantProblem(event: unknown, tenant: string): JsonProblem | undefined {
  const named = (event as { tenant?: unknown } | null)?.tenant ?? tenant;
  if (named === tenant) return undefined;
  return { field: "tenant", problem: `must be ${tenant}, which the request's key or header names, or be left out` };
}

/** Bulk is left to the next poll for work, since an empty page for each order would cost more than it saves. */
export function announcePending({ signals }: Pick<Services, "signals">): void {
  // Deferred, so that checkout gets its answer before this process starts on expansion.
  setImmediate(() => signals.emit("work", "expand:transactional"));
}

type Checks = Parameters<typeof findInvalidData>[0];

/** Refuses the events that fail the checks which SQL cannot make, and passes the rest to `storeAll`. */
async function checkAndStore(
  services: Checks,
  events: unknown[],
  { ownTenantOnly = false, checkData = false }: RecordOptions,
  storeAll: (events: unknown[]) => Promise<RecordResult[]>,
): Promise<RecordResult[]> {
  const { db } = services;
  const problems = events.map(
    (event) => (ownTenantOnly ? otherTenantProblem(event, db.tenant) : undefined) ?? unstorable(event, "event"),
  );
  if (checkData) {
    const wellFormed = events.map((event, index) => (problems[index] ? undefined : event));
    for (const [index, problem] of await findInvalidData(services, wellFormed)) problems[index] = problem;
  }
  const storable = events.filter((_, index) => !problems[index]);
  const recorded = await storeAll(storable);

  const found = problems.filter((problem): problem is JsonProblem => problem !== undefined);
  const faulty = events.filter((_, index) => problems[index]);
  const refused =
    found.length === 0
      ? []
      : await db.query<{ result: RecordResult }>(REFUSE, [
          faulty.map((event) => (ownTenantOnly ? null : storableField(event, "tenant"))),
          faulty.map((event) => storableField(event, "id")),
          found.map(({ field }) => field),
          found.map(({ problem }) => problem),
        ]);

  let [nextRecorded, nextRefused] = [0, 0];
  return problems.map(
    (problem) => (problem ? refused[nextRefused++]?.result : recorded[nextRecorded++]) as RecordResult,
  );
}

/** Gives a result for each, in order. A bad event fails alone. */
export async function recordEvents(
  services: Pick<Services, "db" | "log" | "signals" | "templates">,
  events: unknown[],
  options: RecordOptions = {},
): Promise<RecordResult[]> {
  const { db, log } = services;
  const results = await checkAndStore(services, events, options, (storable) =>
    (options.gatherer?.store(db, storable) ?? store(db, storable)).finally(() => announcePending(services)),
  );
  for (const { id: eventId, status, problem } of results) {
    if (problem) log.warn({ eventId, status, problem }, "Refused an event");
    else log.debug({ eventId, status }, "Recorded an event");
  }
  return results;
}

/**
 * Records one event in the caller's transaction, which `services.db` is. If another open transaction has recorded the
 * same id, it fails at once and does not wait.
 */
export async function recordInTransaction(
  services: Checks,
  event: unknown,
  options: RecordOptions,
): Promise<RecordResult> {
  const [result] = await checkAndStore(services, [event], options, async (storable) => {
    const stored = await tryToStore(services.db, JSON.stringify(storable));
    if (!stored) throw stillHeld(storableField(event, "id"));
    return stored;
  });
  return result as RecordResult;
}
