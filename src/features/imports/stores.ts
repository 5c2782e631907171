import { isDeepStrictEqual } from "node:util";
import { type Counterfoil, CounterfoilError } from "../../sdk/index.js";
import type { Outcome, Store } from "./load.js";
import type { Person, RecipientRecord } from "./people.js";
import type { SuppressionRecord } from "./suppressions.js";

const OTHER_FIELDS = { problem: "is already in the audience with other fields, and the first version stands" };

export function suppressionStore(client: Counterfoil): Store<SuppressionRecord> {
  return isolating(async (suppressions) => (await client.suppressions.addMany(suppressions)).items.map(outcomeOf));
}

export function recipientStore(client: Counterfoil): Store<RecipientRecord> {
  return isolating(async (records) => (await client.recipients.mergeMany(records)).items.map(outcomeOf));
}

export function audienceStore(client: Counterfoil, eventId: string): Store<Person> {
  return isolating(async (people) => {
    // The server refuses a whole part that holds two versions of one recipient.
    const firsts = new Map<string, Person>();
    for (const person of people) if (!firsts.has(person.id)) firsts.set(person.id, person);
    const result = await client.events.addRecipients(eventId, [...firsts.values()]);
    const conflicts = new Set(result.conflicts);
    // The server says how many were new, not which. Only the counts are reported.
    let added = result.added;
    return people.map((person) => {
      const first = firsts.get(person.id);
      if (conflicts.has(person.id) || (first !== person && !isDeepStrictEqual(first, person))) return OTHER_FIELDS;
      return added-- > 0 ? "loaded" : "unchanged";
    });
  });
}

export function outcomeOf({ status, field, problem }: { status: string; field?: string; problem?: string }): Outcome {
  if (status === "created" || status === "updated") return "loaded";
  return status === "duplicate" || status === "unchanged" ? "unchanged" : { problem: `${field} ${problem}` };
}

/** When one record makes the server refuse a whole request, halves it until that record is isolated. */
export function isolating<T>(store: Store<T>): Store<T> {
  const attempt: Store<T> = async (records) => {
    try {
      return await store(records);
    } catch (error) {
      if (!(error instanceof CounterfoilError) || ![400, 413, 422].includes(error.status)) throw error;
      if (records.length === 1) return [{ problem: error.message }];
      const half = records.length >> 1;
      return [...(await attempt(records.slice(0, half))), ...(await attempt(records.slice(half)))];
    }
  };
  return attempt;
}
