// Programs differ on whether a subtotal or a price is before or after the discount, and on whether it includes tax.
// An export does not say which it did, but only one reading comes to the total.

import { withoutBlanks } from "./people.js";
import type { Warn } from "./problems.js";

export interface Item {
  name: string;
  quantity?: number;
  amount: number;
}

/** A receipt's amounts, in minor units. */
type Amounts = {
  items?: Item[];
  subtotal?: number;
  discount?: number;
  shipping?: number;
  tax?: number;
  taxIncluded?: number;
  total: number;
};

/**
 * The data of a receipt whose lines add up, or `data` itself where there is nothing to change. When no reading adds up,
 * a known export has amounts that a receipt has no line for, such as fees or duties, so its receipt shows less. The
 * lines of any other file are its author's choice, and stay.
 */
export function balanceOrder(
  data: Record<string, unknown>,
  isKnownExport: boolean,
  warn: Warn,
): Record<string, unknown> {
  if (data.items !== undefined && !isItemList(data.items)) return data;
  const written = data as Amounts;
  if (isKnownExport) return withoutZeroLines(balanceExport(written, warn));
  if (addsUp(written)) return data;
  const restated = restate(written);
  if (!restated) warn("has lines that do not add up to its total");
  return restated ? withoutBlanks(restated) : data;
}

function balanceExport(written: Amounts, warn: Warn): Amounts {
  const restated = restate(written);
  if (restated) return restated;
  const withoutItems = written.subtotal === undefined ? undefined : restate({ ...written, items: undefined });
  warn(`has lines that do not add up, so its receipt shows ${withoutItems ? "no items" : "only the total"}`);
  const { items: _items, subtotal: _subtotal, discount: _discount, shipping: _shipping, tax, ...rest } = written;
  return withoutItems ?? { ...rest, taxIncluded: tax };
}

/** An export has every column for every order, and writes 0 in those that do not apply. */
function withoutZeroLines({ discount, shipping, tax, taxIncluded, ...rest }: Amounts): Amounts {
  const lines = Object.entries({ discount, shipping, tax, taxIncluded }).filter(([, amount]) => amount);
  return { ...withoutBlanks(rest), ...Object.fromEntries(lines) };
}

/** A `data.items` column may hold anything, for a template of the shop's own. */
function isItemList(items: unknown): boolean {
  return Array.isArray(items) && items.every((item) => typeof item?.amount === "number");
}

/** Whether the receipt's lines come to its total. One with neither items nor a subtotal has nothing to add up. */
function addsUp(amounts: Amounts): boolean {
  const { items, subtotal = items && sumOf(items), discount = 0, shipping = 0, tax = 0, total } = amounts;
  return subtotal === undefined || subtotal - discount + shipping + tax === total;
}

/** The amounts as a receipt shows them, with the subtotal before the discount. Undefined if no reading adds up. */
function restate(written: Amounts): Amounts | undefined {
  const { tax, ...withoutTax } = written;
  const taxReadings = tax ? [written, { ...withoutTax, taxIncluded: tax }] : [written];
  return discountReadings(written)
    .flatMap((reading) => taxReadings.map((amounts) => ({ ...amounts, ...reading })))
    .find(addsUp);
}

function discountReadings({ items, subtotal, discount }: Amounts): Pick<Amounts, "subtotal" | "discount">[] {
  if (!items) {
    const afterDiscount = subtotal !== undefined && discount ? [{ subtotal: subtotal + discount, discount }] : [];
    return [{ subtotal, discount }, ...afterDiscount];
  }
  const sum = sumOf(items);
  const shown = subtotal === undefined ? undefined : sum;
  const readings = [{ subtotal: shown, discount }];
  // Part of the discount was on shipping, whose column is already less that part.
  if (subtotal !== undefined && discount && subtotal < sum) readings.push({ subtotal: sum, discount: sum - subtotal });
  // The items' prices are already less the discount.
  readings.push({ subtotal: shown, discount: undefined });
  return readings;
}

export function sumOf(items: readonly Item[]): number {
  return items.reduce((sum, { amount }) => sum + amount, 0);
}
