// What the sources for Shopify and WooCommerce have in common.

import type { z } from "zod";
import { normalizeEmail } from "../channels/email/address.js";
import type { RecipientInput } from "../features/recipients/schema.js";
import { refusalOf } from "../http/common/problems.js";
import { identifier } from "../http/common/schemas.js";
import { invalid, Refused } from "../refused.js";
import { minorUnits } from "./fields.js";
import type { Reading, SourceOrder } from "./source.js";

/** An event's data is limited to 256 KB. */
const MAX_ITEMS = 80;
/** Stands for the items that are left out, and reads the same in every language. */
export const OTHER_ITEMS = "…";
const MAX_TAX_LINES = 10;

export interface NamedItem {
  name: string;
  variantName?: string;
  quantity?: number;
}

export interface Item extends NamedItem {
  amount: number;
}

/** One way to show an order, in minor units. An amount that could not be read is NaN, and so never adds up. */
export interface Lines {
  items: Item[];
  discount: number;
  shipping: number;
  tax: number;
  taxIsIncluded: boolean;
  taxLines: { name: string; rate?: number; amount: number }[];
}

export const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);
export const sumOf = (parts: { amount: number }[] = []): number => sum(parts.map(({ amount }) => amount));

/** For an amount without which there is no message. */
export function requiredAmount(field: string, amount: string | number, currency: string): number {
  const minor = minorUnits(amount, currency);
  if (minor === undefined) throw invalid(field, `is not an exact amount of ${currency}`);
  return minor;
}

function shownItems(items: Item[]): (Item & { unitAmount?: number })[] {
  const shown = items.slice(0, MAX_ITEMS).map((item) => {
    const { amount, quantity = 1 } = item;
    return { ...item, unitAmount: quantity > 1 && amount % quantity === 0 ? amount / quantity : undefined };
  });
  const rest = items.slice(MAX_ITEMS);
  return rest.length > 0 ? [...shown, { name: OTHER_ITEMS, amount: sumOf(rest) }] : shown;
}

/** For a message that lists items without their prices. */
export function listedItems(items: NamedItem[]): NamedItem[] {
  return items.length > MAX_ITEMS ? [...items.slice(0, MAX_ITEMS), { name: OTHER_ITEMS }] : items;
}

/** The amounts of a receipt. The total is always the shop's own, with the first lines that add up to it, or with none. */
export function receiptAmounts(currency: string, total: number, candidates: Lines[]): Record<string, unknown> {
  const lines = candidates.find(
    ({ items, discount, shipping, tax, taxIsIncluded }) =>
      items.length > 0 &&
      !Number.isNaN(tax) &&
      sumOf(items) - discount + shipping + (taxIsIncluded ? 0 : tax) === total,
  );
  if (!lines) return { currency, total, taxIncluded: candidates[0]?.tax || undefined };
  const { items, discount, shipping, tax, taxIsIncluded } = lines;
  const taxLines = lines.taxLines.filter(({ amount }) => amount !== 0);
  return {
    currency,
    total,
    items: shownItems(items),
    subtotal: sumOf(items),
    discount: discount || undefined,
    shipping: shipping || undefined,
    [taxIsIncluded ? "taxIncluded" : "tax"]: tax || undefined,
    taxLines: tax && sumOf(taxLines) === tax && taxLines.length <= MAX_TAX_LINES ? taxLines : undefined,
  };
}

/** As in an imported export, the buyer's id is their address. A shop's own customer ids repeat in the next shop. */
export function buyerOf(contact: Omit<RecipientInput, "id">, receiptId: string): RecipientInput {
  const { email, phone } = contact;
  const address = email && normalizeEmail(email).ok ? email : phone;
  return { id: identifier.safeParse(address).data ?? `guest-${receiptId}`, ...contact };
}

export function fullName(...parts: (string | undefined)[]): string | undefined {
  return parts.filter(Boolean).join(" ").slice(0, 500).toWellFormed() || undefined;
}

/** A missing time counts as recent, since it is no evidence of age. */
export function isOlder(time: string | undefined, maxAgeMs: number, now: number): boolean {
  return time !== undefined && now - Date.parse(time) > maxAgeMs;
}

/** The field at fault, for an error that means that a body has the wrong shape. Undefined for any other error. */
export function shapeProblem(error: unknown): Refused | undefined {
  // A custom source may have a copy of zod of its own, so the class does not tell.
  if ((error as Error | undefined)?.name === "ZodError") return refusalOf(error as z.ZodError, "body");
  if (error instanceof SyntaxError) return invalid("body", "is not JSON");
  return error instanceof Refused && error.kind === "invalid" ? error : undefined;
}

/**
 * Both shops switch off a webhook that keeps failing, and would only send the same body again. So a signed body that
 * cannot be read is acknowledged, and is noted under its order if `identify` can tell which that is.
 */
export function orUnreadable(read: () => Reading, identify: () => SourceOrder | undefined): Reading {
  try {
    return read();
  } catch (error) {
    const problem = shapeProblem(error);
    if (!problem) throw error;
    return { ignored: "unreadable", detail: problem.message, order: identify() };
  }
}
