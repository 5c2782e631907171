// WooCommerce has no topic for a payment, a refund or a shipment. Each webhook carries the order as it is when the
// webhook is sent, so every event that the order's state implies is made each time, under the same id.

import type { WooCommerceSource } from "../../config/sources.js";
import { minorUnits } from "../fields.js";
import { fullName, isOlder, listedItems, OTHER_ITEMS } from "../shops.js";
import type { SourceEvent } from "../source.js";
import { amountsOf, totalOf } from "./amounts.js";
import type { Address, Order } from "./payload.js";

/** Bank transfer, cheque and cash on delivery. With these, an order counts as placed before it is paid. */
const PAID_LATER = ["bacs", "cheque", "cod"];
const COLLECTED = ["local_pickup", "pickup_location"];

export interface Context {
  order: Order;
  receiptId: string;
  settings: WooCommerceSource;
  now: number;
}

function addressOf(address: Address): object | undefined {
  if (!address?.address_1) return undefined;
  const { address_1: line1, address_2: line2, city, state, postcode: postalCode, country } = address;
  return { name: fullName(address.first_name, address.last_name), line1, line2, city, state, postalCode, country };
}

function itemsOf({ line_items: items }: Order): object[] {
  return listedItems(items.map(({ name = OTHER_ITEMS, quantity }) => ({ name, quantity })));
}

/**
 * Whether an event with no date of its own may be old. It cannot precede the order's payment or creation, so it is
 * known to be recent when that is.
 */
function mayBeOld({ order, settings, now }: Context): boolean {
  return isOlder(order.date_paid_gmt ?? order.date_created_gmt, settings.maxAge, now);
}

function receipt({ order, receiptId: id, settings, now }: Context): SourceEvent {
  const { status, date_paid_gmt: occurredAt } = order;
  const event = { id, type: "order.settled", occurredAt };
  if (occurredAt && (status === "cancelled" || status === "refunded")) return { ...event, ignored: "withdrawn" };
  if (!settings.paidStatuses.includes(status)) return { ...event, ignored: "unpaid", detail: `status is ${status}` };
  // Cash on delivery is `processing` from the start, and gets its date of payment on completion.
  if (!occurredAt) return { ...event, ignored: "unpaid", detail: `status is ${status}, with no date of payment` };
  if (isOlder(occurredAt, settings.maxAge, now)) return { ...event, ignored: "too_old" };
  const data = {
    ...amountsOf(order),
    paymentMethod: order.payment_method_title,
    billingAddress: addressOf(order.billing),
    shippingAddress: addressOf(order.shipping),
  };
  return { ...event, data };
}

function shipment(context: Context): SourceEvent {
  const { order, receiptId, settings, now } = context;
  const { shipping_lines: lines, date_completed_gmt: occurredAt } = order;
  const event = { id: `${receiptId}-shipped`, type: "order.shipped", occurredAt };
  const shippingAddress = addressOf(order.shipping);
  if (lines?.length === 0 && !shippingAddress)
    return { ...event, ignored: "not_shipped", detail: "it has no shipping" };
  if (lines?.length && lines.every(({ method_id = "" }) => COLLECTED.includes(method_id))) {
    return { ...event, ignored: "not_shipped", detail: "the buyer collects it" };
  }
  if (isOlder(occurredAt, settings.maxAge, now)) return { ...event, ignored: "too_old" };
  return { ...event, undated: !occurredAt && mayBeOld(context), data: { items: itemsOf(order), shippingAddress } };
}

function cancellation(context: Context): SourceEvent {
  const { order, receiptId } = context;
  const event = { id: `${receiptId}-cancelled`, type: "order.cancelled", occurredAt: order.date_modified_gmt };
  // WooCommerce itself cancels a checkout that was abandoned, and that buyer never believed they had an order.
  const wasPlaced = order.date_paid_gmt || PAID_LATER.includes(order.payment_method ?? "");
  if (!wasPlaced) return { ...event, ignored: "unpaid", detail: "it was cancelled before any payment" };
  return { ...event, undated: mayBeOld(context), data: { items: itemsOf(order) } };
}

function failure(context: Context): SourceEvent {
  const { order, receiptId } = context;
  const { currency, payment_method_title: paymentMethod, payment_url: paymentUrl } = order;
  return {
    id: `${receiptId}-failed`,
    type: "payment.failed",
    occurredAt: order.date_modified_gmt,
    undated: mayBeOld(context),
    data: { currency, amount: totalOf(order), paymentMethod, paymentUrl },
  };
}

function refund(context: Context, { id, reason, total = "" }: NonNullable<Order["refunds"][number]>): SourceEvent {
  const { currency, payment_method_title: paymentMethod, date_paid_gmt: paidAt } = context.order;
  const event = { id: `${context.receiptId}-refund-${id}`, type: "order.refunded" };
  const amount = minorUnits(total, currency);
  if (amount === undefined) {
    return { ...event, ignored: "unreadable", detail: `refunds.total: is not an exact amount of ${currency}` };
  }
  if (amount === 0) return { ...event, ignored: "not_refunded" };
  if (!paidAt) return { ...event, ignored: "unpaid", detail: "it has no date of payment" };
  return { ...event, undated: mayBeOld(context), data: { currency, amount: Math.abs(amount), paymentMethod, reason } };
}

export function eventsOf(context: Context): SourceEvent[] {
  const { status, refunds } = context.order;
  return [
    receipt(context),
    ...(context.settings.shippedStatuses.includes(status) ? [shipment(context)] : []),
    ...(status === "cancelled" ? [cancellation(context)] : []),
    ...(status === "failed" ? [failure(context)] : []),
    ...refunds.flatMap((each) => (each ? refund(context, each) : [])),
  ];
}
