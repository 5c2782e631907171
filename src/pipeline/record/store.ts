// Stores events without ever waiting, inside Postgres, for a checkout that has one of their ids.
import { setTimeout as sleep } from "node:timers/promises";
import type { Queryable } from "../../db/database.js";
import { unstorable } from "../../db/json.js";
import { LOCK_TIMED_OUT, sqlState } from "../../db/outage.js";
import type { RecordResult } from "../../features/events/schema.js";
import { Refused } from "../../refused.js";

/** How long a request waits for an id that an open transaction has recorded. */
const MAX_WAIT_MS = 3_000;
const MAX_PAUSE_MS = 400;

const RECORD = "select counterfoil.record_events_or_give_way($1::text::jsonb) as results";

/** The event's id or tenant, or null if that is not text that can be stored with a refusal. */
export function storableField(event: unknown, field: "id" | "tenant"): string | null {
  const value = (event as Record<string, unknown> | null)?.[field];
  return typeof value === "string" && value.length <= 400 && !unstorable(value, field) ? value : null;
}

/** Stores nothing and gives undefined when an open transaction has recorded one of the ids, rather than wait for it. */
export async function tryToStore(db: Queryable, eventsJson: string): Promise<RecordResult[] | undefined> {
  try {
    return (await db.query<{ results: RecordResult[] }>(RECORD, [eventsJson]))[0]?.results;
  } catch (error) {
    if (sqlState(error) === LOCK_TIMED_OUT) return undefined;
    throw error;
  }
}

/**
 * A list with a locked id is halved again and again, so that the other events are stored and only that one is retried.
 * Between tries it holds no connection and no lock, so it cannot hold up the checkout or anyone else.
 */
export async function store(db: Queryable, events: unknown[]): Promise<RecordResult[]> {
  const results: RecordResult[] = [];
  const giveUpAt = performance.now() + MAX_WAIT_MS;
  const storeRange = async (from: number, to: number): Promise<number[]> => {
    const stored = await tryToStore(db, JSON.stringify(events.slice(from, to)));
    for (const [index, result] of stored?.entries() ?? []) results[from + index] = result;
    if (stored) return [];
    if (performance.now() > giveUpAt) throw stillHeld(to - from === 1 ? storableField(events[from], "id") : null);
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

export function stillHeld(id: string | null): Refused {
  const what = id === null ? "one of these ids" : `the id ${id}`;
  return new Refused(
    "unavailable",
    "event_locked",
    `A transaction that is still open has recorded ${what}, or locked the events table. Try again: recording an event twice is safe`,
    { id },
  );
}
