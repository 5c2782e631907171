// The amounts on a receipt. Lines are shown only when they add up to what was paid.

import { OTHER_ITEMS, sumOf } from "../shops.js";
import { toMinorUnits } from "./amounts.js";
import type { StripeObject } from "./payload.js";

/** More than the page of lines that Stripe puts in an event. */
const MAX_ITEMS = 50;

interface Lines {
  items?: { name: string; quantity?: number; unitAmount?: number; amount: number }[];
  taxLines?: { name: string; rate?: number; amount: number }[];
  subtotal?: number;
  discount?: number;
  shipping?: number;
  /** Added to the prices. */
  tax?: number;
  /** Already inside the prices. */
  taxIncluded?: number;
  /** From the customer's account: negative for credit that was used, positive for an earlier debt. */
  balanceApplied?: number;
}

/** In ISO 4217 minor units. */
export interface Money extends Lines {
  currency: string;
  total: number;
}

function sessionLines({ amount_subtotal: subtotal, total_details }: StripeObject, total: number): Lines {
  if (subtotal === undefined) return {};
  const { amount_discount: discount = 0, amount_shipping: shipping = 0, amount_tax = 0 } = total_details ?? {};
  // A session does not say how much of its tax is inside the prices. The tax that was added is what the total has
  // beyond the lines, and the rest was included.
  const tax = total - (subtotal - discount + shipping);
  return tax < 0 || tax > amount_tax ? {} : { subtotal, discount, shipping, tax, taxIncluded: amount_tax - tax };
}

/** An event names a tax's rate by its id. The lines are given only when the invoice also says what each rate is. */
function taxLinesOf(invoice: StripeObject, taxes: { amount: number; tax_rate?: string }[]): Lines["taxLines"] {
  const rates = [invoice.default_tax_rates, ...(invoice.lines?.data.map((line) => line.tax_rates) ?? [])].flat();
  const named = taxes.flatMap(({ amount, tax_rate }) => {
    const rate = rates.find((each) => each && each.id === tax_rate);
    return rate?.display_name ? [{ name: rate.display_name, rate: rate.percentage, amount }] : [];
  });
  return named.length > 0 && named.length === taxes.length ? named : undefined;
}

function invoiceLines(invoice: StripeObject, paid: number): Lines {
  const { lines, total = paid } = invoice;
  if (!lines?.data.length) return {};
  const taxes =
    invoice.total_taxes?.map(({ amount, tax_behavior, tax_rate_details }) => ({
      amount,
      inclusive: tax_behavior === "inclusive",
      tax_rate: tax_rate_details?.tax_rate,
    })) ??
    invoice.total_tax_amounts ??
    [];
  const tax = sumOf(taxes.filter(({ inclusive }) => !inclusive));
  // The credits before tax are the discounts and the credit grants together.
  const discount = sumOf(invoice.total_pretax_credit_amounts) || sumOf(invoice.total_discount_amounts);
  const shipping = invoice.shipping_cost?.amount_subtotal ?? 0;
  const items: Lines["items"] = lines.data.slice(0, MAX_ITEMS).map(({ description, quantity, amount }) => ({
    name: description ?? OTHER_ITEMS,
    // Stripe describes a subscription's line as "2 × Pro (at $21.00 / month)".
    quantity: description?.includes("×") ? undefined : quantity,
    amount,
  }));
  if (lines.has_more || lines.data.length > MAX_ITEMS) {
    items.push({ name: OTHER_ITEMS, amount: total - tax - shipping + discount - sumOf(items) });
  }
  const balance = invoice.starting_balance ? paid - total : 0;
  // The invoice's own subtotal is already less the discounts on single lines, which would then be taken off twice.
  return {
    items,
    subtotal: sumOf(items),
    discount,
    shipping,
    tax,
    taxIncluded: sumOf(taxes) - tax,
    taxLines: taxLinesOf(invoice, taxes),
    balanceApplied: balance,
  };
}

/** `paid` is in Stripe's units, and `currency` in upper case. */
export function bareMoney(paid: number, currency: string): Money {
  return { currency, total: toMinorUnits(paid, currency) };
}

export function moneyOf(object: StripeObject, paid: number, currency: string): Money {
  const shown = object.presentment_details;
  // The buyer paid in a currency of their own, and the lines are given only in the shop's.
  if (shown && shown.presentment_currency !== currency) {
    return bareMoney(shown.presentment_amount, shown.presentment_currency);
  }
  const lines = object.lines ? invoiceLines(object, paid) : sessionLines(object, paid);
  const { subtotal, discount = 0, shipping = 0, tax = 0, balanceApplied: balance = 0 } = lines;
  if (subtotal === undefined || subtotal - discount + shipping + tax + balance !== paid) {
    return bareMoney(paid, currency);
  }
  const line = (value: number | undefined): number | undefined => (value ? toMinorUnits(value, currency) : undefined);
  return {
    ...bareMoney(paid, currency),
    items: lines.items?.map((item) => {
      const amount = toMinorUnits(item.amount, currency);
      const { quantity = 1 } = item;
      return { ...item, amount, unitAmount: quantity > 1 && amount % quantity === 0 ? amount / quantity : undefined };
    }),
    taxLines: lines.taxLines?.map((each) => ({ ...each, amount: toMinorUnits(each.amount, currency) })),
    subtotal: discount || shipping || tax || balance ? toMinorUnits(subtotal, currency) : undefined,
    discount: line(discount),
    shipping: line(shipping),
    tax: line(tax),
    taxIncluded: line(lines.taxIncluded),
    balanceApplied: line(balance),
  };
}
