// One payment must be one event, whether it comes by webhook, in a file, or in the same file read with other options.

import { shopifyEventId } from "../../sources/shopify/event-id.js";
import { stripeEventId } from "../../sources/stripe/event-id.js";
import { isIdentifier, readId, unwrapText } from "./cells.js";
import { systemOf } from "./formats/orders.js";
import type { ImportOptions } from "./options.js";
import { ORDER_NUMBER_HEADERS } from "./order-columns.js";
import { FileError, refuse } from "./problems.js";
import { cellUnder, type Row } from "./row.js";

/** The ids under which a row's payment may have been recorded already. */
export interface OtherIds {
  /** Each is made from an id that is unique to the payment, so an event that has it is this payment. */
  same: string[];
  /** Each is made from a number that another order could also have. */
  possible: string[];
}

const DEFAULT_PREFIX = "order-";
const STRIPE_ID = /^(ch|py|pi|in)_\w+$/;

export function orderEventId(orderId: string, { idPrefix = DEFAULT_PREFIX }: Pick<ImportOptions, "idPrefix">): string {
  return idPrefix + orderId;
}

export function readEventId(row: Row, options: ImportOptions): string {
  const ownId = readId(row, "id");
  if (ownId === undefined) {
    const orderId = readId(row, "orderId") ?? refuse("has no order id");
    return wooCommerceEventId(row, options) ?? orderEventId(orderId, options);
  }
  return row.layout.byField.id?.mapped ? ownId : (webhookEventId(row, options) ?? ownId);
}

export function otherIds(row: Row, id: string, options: ImportOptions): OtherIds {
  const { format, byField } = row.layout;
  const cells = (...headers: string[]): string[] => headers.flatMap((header) => idUnder(row, header) ?? []);
  const prefixed = (value: string): string => orderEventId(value, options);
  const system = systemOf(format);

  const same = [webhookEventId(row, options)];
  if (system === "shopify") same.push(...cells("Id").flatMap((value) => [value, prefixed(value)]));
  if (system === "stripe") {
    for (const value of cells("id", "PaymentIntent ID", "Invoice ID").filter((cell) => STRIPE_ID.test(cell))) {
      same.push(stripeEventId({ charge: value }), value, prefixed(value));
    }
  }

  // A column that is headed as the event's id is unambiguous, whereas a bare "ID" may be the order's.
  const isNamedOutright = byField.id && !format && !byField.id.mapped && !/^id$/i.test(byField.id.header);
  const numbers = [unwrapText(row.values.orderId), ...cells(...ORDER_NUMBER_HEADERS)].flatMap((value) => value ?? []);
  if (system === "shopify") numbers.push(...cells("Name").flatMap((name) => [name, name.replace(/^#/, "")]));
  const possible = isNamedOutright ? [] : [...numbers.map(prefixed), ...cells("id"), ...(format ? numbers : [])];

  const sameIds = new Set(same.filter(isIdentifier));
  const isOther = (other: string): boolean => other !== id && !sameIds.has(other) && isIdentifier(other);
  return { same: [...sameIds], possible: [...new Set(possible)].filter(isOther) };
}

/**
 * Stops the import when the file does not show which ids the webhooks gave its payments, since it would then send
 * second receipts.
 */
export function checkWebhookIds({ layout }: Row, options: ImportOptions): void {
  const { stripeReceiptsFor, hasShopify, woocommercePrefixes: prefixes = [], idPrefix } = options;
  const system = systemOf(layout.format);
  if (system === "shopify" && hasShopify && layout.indexOf("Id") === undefined) {
    throw new FileError(
      'This server also takes Shopify\'s webhooks, and without the column "Id" it cannot tell which orders already have a receipt. Export them again, and keep that column.',
    );
  }
  if (system === "woocommerce" && prefixes.length > 1 && idPrefix === undefined) {
    throw new FileError(
      `This server takes the webhooks of several WooCommerce shops. Say which one this file is from, with --id-prefix and one of: ${prefixes.join(", ")}`,
    );
  }
  // Stripe's default export has only the charge's id.
  if (system !== "stripe" || !stripeReceiptsFor) return;
  const needed = stripeReceiptsFor === "invoices" ? "Invoice ID" : "PaymentIntent ID";
  if (layout.indexOf(needed) !== undefined) return;
  throw new FileError(
    `This server also takes Stripe's webhooks, and without the column "${needed}" it cannot tell which payments already have a receipt. Export them again with "All columns".`,
  );
}

/** Undefined unless the file is from a WooCommerce shop whose webhooks the server takes. */
function wooCommerceEventId(
  row: Row,
  { woocommercePrefixes: prefixes = [], idPrefix }: ImportOptions,
): string | undefined {
  const prefix = prefixes.find((each) => each === (idPrefix ?? each));
  const number = unwrapText(row.values.orderId);
  return systemOf(row.layout.format) === "woocommerce" && prefix && number ? prefix + number : undefined;
}

/** The id that the shop's own webhook gives the payment. */
function webhookEventId(row: Row, options: ImportOptions): string | undefined {
  const system = systemOf(row.layout.format);
  if (system === "woocommerce") return wooCommerceEventId(row, options);
  if (system === "shopify") {
    const id = idUnder(row, "Id");
    return id && shopifyEventId(id);
  }
  if (system !== "stripe") return undefined;
  const [charge, paymentIntent, invoice] = ["id", "PaymentIntent ID", "Invoice ID"]
    .map((header) => idUnder(row, header))
    .map((cell) => (cell && STRIPE_ID.test(cell) ? cell : undefined));
  return stripeEventId({ charge, paymentIntent, invoice }, options.stripeReceiptsFor);
}

function idUnder(row: Row, header: string): string | undefined {
  return unwrapText(cellUnder(row, header));
}
