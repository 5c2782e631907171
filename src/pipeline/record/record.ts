import { setTimeout as sleep } from "node:timers/promises";
import type { Queryable } from "../../db/database.js";
import { type JsonProblem, unstorable } from "../../db/json.js";
import { sqlState } from "../../db/outage.js";
import type { RecordResult } from "../../features/events/schema.js";
import { LANES } from "../../ledger/model/states.js";
import { Refused } from "../../refused.js";
import type { Services } from "../../services.js";
import { findInvalidData } from "./data-schemas.js";

const LOCK_TIMED_OUT = "55P03";
/** How long a request waits for an id that an open transaction has recorded. */
const MAX_WAIT_MS = 3_000;
const MAX_PAUSE_MS = 400;

const RECORD = "select counterfoil.record_events_or_give_way($1::text::jsonb) as results";

const REFUSE = `
  select counterfoil.refuse_invalid(jsonb_build_object('tenant', tenant, 'id', id), array[field, problem]) as result
  from unnest($1::text[], $2::text[], $3::text[], $4::text[]) with ordinality as refused (tenant, id, field, problem, n)
  order by n`;

export interface RecordOptions {
  /** Refuses an event that names another tenant than the database handle's. Otherwise one list may mix tenants. */
  ownTenantOnly?: boolean;
  /** Refuses data that its template's schema does not take. It is for callers who see the answer and can correct it. */
  checkData?: boolean;
}

function storableText(event: unknown, field: "id" | "tenant"): string | null {
  const value = (event as Record<string, unknown> | null)?.[field];
  return typeof value === "string" && value.length <= 400 && !unstorable(value, field) ? value : null;
}

function otherTenantProblem(event: unknown, tenant: string): JsonProblem | undefined {
  const named = (event as { tenant?: unknown } | null)?.tenant ?? tenant;
  if (named === tenant) return undefined;
  return { field: "tenant", problem: `must be ${tenant}, which the request's key or header names, or be left out` };
}

export function announcePending({ signals }: Pick<Services, "signals">): void {
  for (const lane of LANES) signals.emit("work", `expand:${lane}`);
}

/** Stores nothing and gives undefined when an open transaction has recorded one of the ids, rather than wait for it. */
async function tryToStore(db: Queryable, events: unknown[]): Promise<RecordResult[] | undefined> {
  try {
    return (await db.query<{ results: RecordResult[] }>(RECORD, [JSON.stringify(events)]))[0]?.results;
  } catch (error) {
    if (sqlState(error) === LOCK_TIMED_OUT) return undefined;
    throw error;
  }
}

/**
 * A list with a locked id is halved again and again, so that the other events are stored and only that one is retried.
 * Between tries it holds no connection and no lock, so it cannot hold up the checkout or anyone else.
 */
async function store(db: Queryable, events: unknown[]): Promise<RecordResult[]> {
  const results: RecordResult[] = [];
  const giveUpAt = performance.now() + MAX_WAIT_MS;
  const storeRange = async (from: number, to: number): Promise<number[]> => {
    const stored = await tryToStore(db, events.slice(from, to));
    for (const [index, result] of stored?.entries() ?? []) results[from + index] = result;
    if (stored) return [];
    if (performance.now() > giveUpAt) throw stillHeld(to - from === 1 ? storableText(events[from], "id") : null);
    if (to - from <= 1) return [from];
    const middle = Math.ceil((from + to) / 2);
    return [...(await storeRange(from, middle)), ...(await storeRange(middle, to))];
  };

  let held = await storeRange(0, events.length);
  while (held.length > 0) {
    await sleep(Math.random() * MAX_PAUSE_MS);
    const stillWaiting: number[] = [];
    for (const index of held) stillWaiting.push(...(await storeRange(index, index + 1)));
    held = stillWaiting;
  }
  return results;
}

function stillHeld(id: string | null): Refused {
  const what = id === null ? "one of these ids" : `the id ${id}`;
  return new Refused(
    "unavailable",
    "event_locked",
    `A transaction that is still open has recorded ${what}, or locked the events table. Try again: recording an event twice is safe`,
    { id },
  );
}

type Checks = Parameters<typeof findInvalidData>[0];

/** Refuses what the database could not judge, and has `storeAll` judge the rest. */
async function judge(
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
          faulty.map((event) => (ownTenantOnly ? null : storableText(event, "tenant"))),
          faulty.map((event) => storableText(event, "id")),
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
  const results = await judge(services, events, options, (storable) =>
    store(db, storable).finally(() => announcePending(services)),
  );
  for (const { id: eventId, status, problem } of results) {
    if (problem) log.warn({ eventId, status, problem }, "Refused an event");
    else log.debug({ eventId, status }, "Recorded an event");
  }
  return results;
}

/** Records one event in the transaction that `services.db` is. It cannot wait there for an id that another holds. */
export async function recordInTransaction(
  services: Checks,
  event: unknown,
  options: RecordOptions,
): Promise<RecordResult> {
  const [result] = await judge(services, [event], options, async (storable) => {
    const stored = await tryToStore(services.db, storable);
    if (!stored) throw stillHeld(storableText(event, "id"));
    return stored;
  });
  return result as RecordResult;
}
