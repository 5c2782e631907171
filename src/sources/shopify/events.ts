// The event that each of Shopify's objects stands for.

import { invalid } from "../../refused.js";
import { listedItems, requiredAmount, sum } from "../shops.js";
import type { SourceEvent } from "../source.js";
import { amountsOf, describeItem } from "./amounts.js";
import { shopifyEventId } from "./event-id.js";
import type { Address, Fulfillment, LineItem, Order, Refund, Transaction } from "./payload.js";

const PAID = ["paid", "partially_refunded"];
const PAYING = ["sale", "authorization", "capture"];
const FAILED = ["failure", "error"];

function addressOf(address: Address): object | undefined {
  if (!address?.address1) return undefined;
  const { name, address1: line1, address2: line2, city, province: state, zip: postalCode, country } = address;
  return { name, line1, line2, city, state, postalCode, country };
}

function itemsOf(items: LineItem[]): object[] {
  return listedItems(items.map(describeItem));
}

function cardOf({ payment_details: card }: Transaction): string | undefined {
  const last4 = /\d{4}$/.exec(card?.credit_card_number ?? "")?.[0];
  return card?.credit_card_company && last4 && `${card.credit_card_company} ${last4}`;
}

export function receipt(order: Order, occurredAt: string | undefined): SourceEvent {
  const event = { id: shopifyEventId(order.id), type: "order.settled", occurredAt };
  const { financial_status: status = "missing" } = order;
  if (order.cancelled_at || status === "refunded") return { ...event, ignored: "withdrawn" };
  if (!PAID.includes(status)) return { ...event, ignored: "unpaid", detail: `financial_status is ${status}` };
  const data = {
    ...amountsOf(order),
    billingAddress: addressOf(order.billing_address),
    shippingAddress: addressOf(order.shipping_address),
    receiptUrl: order.order_status_url,
  };
  return { ...event, data };
}

/** The reason is left out, since it is a code for the staff, such as `fraud`. A refund has a message of its own. */
export function cancellation({ id, cancelled_at: occurredAt, line_items }: Order): SourceEvent {
  return {
    id: `${shopifyEventId(id)}-cancelled`,
    type: "order.cancelled",
    occurredAt,
    data: { items: itemsOf(line_items) },
  };
}

/** Shopify reports a refund whether or not money moved. Its `note` is for the staff, and is left out. */
export function refunded({ id, created_at, processed_at, transactions, refund_line_items }: Refund): SourceEvent {
  const event = { id: `shopify-refund-${id}`, type: "order.refunded", occurredAt: processed_at ?? created_at };
  const parts = transactions.filter(({ kind }) => kind === "refund");
  // A refund is announced once, so one that is split between a gift card and a card waits for both parts.
  if (parts.some(({ status }) => status === "pending")) {
    return { ...event, ignored: "not_refunded", detail: "its transaction is pending" };
  }
  const paid = parts.filter(({ status }) => status === "success");
  const [first] = paid;
  const amount = sum(paid.map((each) => requiredAmount("transactions.amount", each.amount, each.currency)));
  if (!first || amount <= 0) return { ...event, ignored: "not_refunded" };
  if (paid.some(({ currency }) => currency !== first.currency))
    throw invalid("transactions", "are in several currencies");
  const items = refund_line_items.flatMap(({ line_item, quantity }) => (line_item ? { ...line_item, quantity } : []));
  const paymentMethod = paid.length === 1 ? cardOf(first) : undefined;
  return { ...event, data: { currency: first.currency, amount, items: itemsOf(items), paymentMethod } };
}

export function shipment(fulfillment: Fulfillment, orderAddress?: Address): SourceEvent {
  const { id, status = "missing", line_items: items, tracking_numbers: numbers } = fulfillment;
  const event = { id: `shopify-shipment-${id}`, type: "order.shipped", occurredAt: fulfillment.created_at };
  if (status !== "success") return { ...event, ignored: "not_shipped", detail: `status is ${status}` };
  if (items.length > 0 && items.every(({ requires_shipping }) => requires_shipping === false)) {
    return { ...event, ignored: "not_shipped", detail: "no item needs shipping" };
  }
  const data = {
    carrier: fulfillment.tracking_company,
    trackingNumber: numbers.filter(Boolean).slice(0, 10).join(", ") || fulfillment.tracking_number,
    trackingUrl: fulfillment.tracking_urls[0] ?? fulfillment.tracking_url,
    items: itemsOf(items),
    shippingAddress: addressOf(fulfillment.destination ?? orderAddress),
  };
  return { ...event, data };
}

/** Nothing for a transaction that is no failed payment. */
export function failure(id: string, transaction: Transaction): SourceEvent | undefined {
  const { kind = "", status = "", currency, created_at: occurredAt } = transaction;
  if (!PAYING.includes(kind) || !FAILED.includes(status)) return undefined;
  const amount = requiredAmount("amount", transaction.amount, currency);
  const data = { currency, amount, paymentMethod: cardOf(transaction) };
  return { id: `shopify-failure-${id}`, type: "payment.failed", occurredAt, data };
}
