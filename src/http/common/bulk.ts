import type { z } from "zod";
import { unstorable } from "../../db/json.js";
import type { ItemResult } from "../../features/recipients/schema.js";
import { invalid, Refused } from "../../refused.js";
import { refusalOf } from "./problems.js";

export function parseOrRefuse<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  whole: string,
): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw refusalOf(parsed.error, whole);
  return parsed.data;
}

export function refuseUnstorable(value: unknown, whole: string): void {
  const found = unstorable(value, whole);
  if (found) throw invalid(found.field, found.problem);
}

/** Stores the items that `read` accepts, and gives a result for every item, valid or not, in order. */
export async function eachAlone<Item>(
  items: unknown[],
  read: (item: unknown) => Item,
  store: (items: Item[]) => Promise<ItemResult["status"][]>,
): Promise<{ items: ItemResult[] }> {
  const good: Item[] = [];
  const refusals = items.map((item): ItemResult | undefined => {
    try {
      refuseUnstorable(item, "item");
      good.push(read(item));
      return undefined;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      const field = String(error.extra.field);
      return { status: "invalid", field, problem: error.message.slice(`${field}: `.length) };
    }
  });
  const statuses = (await store(good)).values();
  return { items: refusals.map((refusal) => refusal ?? { status: statuses.next().value as ItemResult["status"] }) };
}
