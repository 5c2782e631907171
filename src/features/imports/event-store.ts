import { MAX_BULK_ITEMS } from "../../http/common/schemas.js";
import type { Counterfoil, EventInput } from "../../sdk/index.js";
import type { Outcome, Store } from "./load.js";
import type { ImportOptions } from "./options.js";
import type { EventRecord } from "./orders.js";
import { quote } from "./problems.js";
import { isolating, outcomeOf } from "./stores.js";

/** Records events, but not one whose payment has been recorded under another id. */
export function eventStore(
  client: Counterfoil,
  { allowDuplicate }: Pick<ImportOptions, "allowDuplicate"> = {},
): Store<EventRecord> {
  const record = async (events: EventRecord[]) =>
    events.length === 0 ? [] : (await client.events.recordMany(events.map(withoutEarlier) as EventInput[])).items;

  const recordNew = isolating<EventRecord>(async (events) => {
    const results = await record(events);
    // The order may have been recorded with its amounts as the file has them, before `balanceOrder` changed them. If
    // the server calls that version a duplicate, the conflict is only a repeat.
    const conflicts = events.filter(({ earlier }, at) => earlier?.data && results[at]?.status === "conflict");
    const asWritten = await record(conflicts.map((event) => ({ ...event, data: event.earlier?.data })));
    const repeats = new Set(conflicts.filter((_, at) => asWritten[at]?.status === "duplicate"));
    return results.map((result, at) => {
      const event = events[at] as EventRecord;
      const isSamePayment = repeats.has(event) || event.earlier?.same.includes(event.id);
      return result.status === "conflict" && isSamePayment ? "unchanged" : outcomeOf(result);
    });
  });

  return async (events) => {
    const ids = events.flatMap(({ id, earlier }) => (earlier ? [id, ...earlier.same, ...earlier.possible] : []));
    const recorded = await recordedIds(client, ids);
    const known = events.map(({ id, earlier }): Outcome | undefined => {
      if (earlier?.same.some((other) => recorded.has(other))) return "unchanged";
      const rival = earlier?.possible.find((other) => recorded.has(other));
      if (rival === undefined || recorded.has(id) || allowDuplicate) return undefined;
      return {
        problem: `may already have its receipt, as the event ${quote(rival)}; only if that is another order, pass --allow-duplicate`,
      };
    });
    const outcomes = (await recordNew(events.filter((_, at) => known[at] === undefined))).values();
    return known.map((outcome) => outcome ?? (outcomes.next().value as Outcome));
  };
}

/** The event as the API takes it. */
export function withoutEarlier({ earlier: _, ...event }: EventRecord): EventRecord {
  return event;
}

export async function recordedIds(client: Counterfoil, ids: string[]): Promise<Set<string>> {
  const recorded = new Set(ids);
  const wanted = [...recorded];
  for (let start = 0; start < wanted.length; start += MAX_BULK_ITEMS) {
    const { missing } = await client.events.missing(wanted.slice(start, start + MAX_BULK_ITEMS));
    for (const id of missing) recorded.delete(id);
  }
  return recorded;
}
