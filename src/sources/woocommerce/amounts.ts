// The amounts of a WooCommerce order's receipt.

import { invalid } from "../../refused.js";
import { minorUnits } from "../fields.js";
import { type Lines, OTHER_ITEMS, receiptAmounts, requiredAmount } from "../shops.js";
import type { Order } from "./payload.js";

type Amount = Order["total_tax"];

export function totalOf({ total: written, currency }: Order): number {
  const total = requiredAmount("total", written, currency);
  if (total < 0) throw invalid("total", "is negative");
  return total;
}

/** WooCommerce gives every line without its tax, even where the buyer saw the prices with it. */
function linesOf(order: Order, taxIsIncluded: boolean): Lines {
  const read = (amount: Amount): number => minorUnits(amount || 0, order.currency) ?? Number.NaN;
  const shown = (net: Amount, tax: Amount): number => read(net) + (taxIsIncluded ? read(tax) : 0);
  return {
    items: [
      ...order.line_items.map(({ name = OTHER_ITEMS, quantity, subtotal, subtotal_tax }) => ({
        name,
        quantity,
        amount: shown(subtotal, subtotal_tax),
      })),
      ...order.fee_lines.map(({ name = OTHER_ITEMS, total, total_tax }) => ({ name, amount: shown(total, total_tax) })),
    ],
    discount: shown(order.discount_total, order.discount_tax),
    shipping: shown(order.shipping_total, order.shipping_tax),
    tax: read(order.total_tax),
    taxIsIncluded,
    taxLines: order.tax_lines.map(({ label = OTHER_ITEMS, rate_percent, tax_total, shipping_tax_total }) => ({
      name: label,
      rate: rate_percent,
      amount: read(tax_total) + read(shipping_tax_total),
    })),
  };
}

/**
 * WooCommerce rounds each line by itself, so the lines may add up only with tax included, or only without. Both are
 * tried, starting with the shop's own setting.
 */
export function amountsOf(order: Order): Record<string, unknown> {
  const asEntered = order.prices_include_tax === true;
  return receiptAmounts(order.currency, totalOf(order), [linesOf(order, asEntered), linesOf(order, !asEntered)]);
}
