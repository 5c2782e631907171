// Shopify signs the body but not the topic header. So the body decides what happened, and the topic can exempt an
// event from the `maxAge` check.

import { z } from "zod";
import type { ShopifySource } from "../../config/sources.js";
import { readExactJson } from "../fields.js";
import { verifyHmac } from "../hmac.js";
import { buyerOf, fullName, isOlder, orUnreadable, shapeProblem } from "../shops.js";
import type { Reading, Source, SourceEvent, SourceOrder, Webhook } from "../source.js";
import { shopifyEventId } from "./event-id.js";
import { cancellation, failure, receipt, refunded, shipment } from "./events.js";
import * as payload from "./payload.js";

const KINDS_OF_TOPIC: [RegExp, string][] = [
  [/^orders\/(create|updated|paid|cancelled|fulfilled|partially_fulfilled)$/, "Order"],
  [/^refunds\/create$/, "Refund"],
  [/^fulfillments\/(create|update)$/, "Fulfillment"],
  [/^order_transactions\/create$/, "OrderTransaction"],
];

const envelope = z.looseObject({ admin_graphql_api_id: z.string().optional().catch(undefined) });

interface Context {
  topic: string;
  testOrders: boolean;
  /** Marks an event past `maxAge` as ignored, because any edit of an order resends all its shipments and refunds. */
  unlessOld(event: SourceEvent): SourceEvent;
}

/** The global id names the kind of object, and has its id as text, which no proxy that parses JSON can round. */
function identify(json: unknown, topic: string): { kind?: string; object: Record<string, unknown> } {
  const object = envelope.parse(json);
  const [, kind, id] = /^gid:\/\/shopify\/(\w+)\/(\d+)/.exec(object.admin_graphql_api_id ?? "") ?? [];
  if (kind) return { kind, object: { ...object, id } };
  return { kind: KINDS_OF_TOPIC.find(([topics]) => topics.test(topic))?.[1], object };
}

const orderNamed = (id: string, number?: string): SourceOrder => ({ id, number, receiptId: shopifyEventId(id) });

/** A part that cannot be read fails alone. */
function readPart(part: unknown, as: "refund" | "shipment", read: (object: unknown) => SourceEvent): SourceEvent[] {
  const id = payload.orderName.safeParse(part).data?.id;
  try {
    return id ? [read(identify(part, "").object)] : [];
  } catch (error) {
    const problem = shapeProblem(error);
    if (!problem) throw error;
    const type = as === "refund" ? "order.refunded" : "order.shipped";
    return [{ id: `shopify-${as}-${id}`, type, ignored: "unreadable", detail: problem.message }];
  }
}

function buyerOfOrder({ id, customer, ...order }: payload.Order): SourceOrder["buyer"] {
  // Consent is given for the customer's own number. A number at checkout or in an address is no consent.
  const consentedPhone = customer?.sms_marketing_consent?.state === "subscribed" ? customer.phone : undefined;
  const contact = {
    name: fullName(customer?.first_name, customer?.last_name) ?? order.billing_address?.name,
    email: order.email ?? order.contact_email ?? customer?.email,
    phone: consentedPhone ?? order.phone ?? customer?.phone,
    locale: order.customer_locale,
    optIn: consentedPhone ? ["sms" as const] : undefined,
  };
  return buyerOf(contact, shopifyEventId(id));
}

function readOrder(order: payload.Order, { topic, testOrders, unlessOld }: Context): Reading {
  const placedAt = order.processed_at ?? order.created_at;
  const shipments = order.fulfillments.flatMap((part) =>
    readPart(part, "shipment", (object) => shipment(payload.fulfillment.parse(object), order.shipping_address)),
  );
  const refunds = order.refunds.flatMap((part) =>
    readPart(part, "refund", (object) => refunded(payload.refund.parse(object))),
  );
  const cancellations = order.cancelled_at ? [cancellation(order)] : [];
  const justShipped = topic.endsWith("fulfilled") ? shipments.at(-1) : undefined;
  return {
    order: {
      ...orderNamed(order.id, order.name),
      buyer: buyerOfOrder(order),
      test: order.test && !testOrders,
      updatedAt: order.updated_at,
      data: { orderUrl: order.order_status_url },
    },
    events: [
      // An order has no time of payment. One that is paid weeks after it was placed is known only by this topic.
      topic === "orders/paid" ? receipt(order, order.updated_at ?? placedAt) : unlessOld(receipt(order, placedAt)),
      ...shipments.map((event) => (event === justShipped ? event : unlessOld(event))),
      ...cancellations.map((event) => (topic === "orders/cancelled" ? event : unlessOld(event))),
      ...refunds.map(unlessOld),
    ],
  };
}

function readObject(kind: string | undefined, object: Record<string, unknown>, context: Context): Reading {
  const { topic, testOrders, unlessOld } = context;
  if (kind === "Order") return readOrder(payload.order.parse(object), context);
  const isPart = kind === "Refund" || kind === "Fulfillment" || (kind === "OrderTransaction" && object.order_id);
  if (!isPart) return {};
  const { id, order_id } = payload.partOfOrder.parse(object);
  const order = orderNamed(order_id);

  if (kind === "Refund") {
    const refund = payload.refund.parse(object);
    const test = refund.transactions.some((each) => each.test) && !testOrders;
    return { order: { ...order, test }, events: [refunded(refund)] };
  }
  if (kind === "OrderTransaction") {
    const transaction = payload.transaction.parse(object);
    const event = failure(id, transaction);
    return event ? { order: { ...order, test: transaction.test && !testOrders }, events: [event] } : {};
  }
  const fulfillment = payload.fulfillment.parse(object);
  const { email, name } = fulfillment;
  const event = shipment(fulfillment);
  // A fulfillment has an address, but neither the buyer's name and language nor whether the order is a test.
  const buyer = email ? buyerOf({ email }, order.receiptId) : undefined;
  return {
    order: { ...order, number: name?.replace(/(\.|-F)\d+$/, ""), buyer, partial: true },
    events: [topic === "fulfillments/create" ? event : unlessOld(event)],
  };
}

function read({ body, headers, receivedAt }: Webhook, { maxAge, testOrders }: ShopifySource): Reading {
  const topic = headers["x-shopify-topic"] ?? "";
  const unlessOld = (event: SourceEvent): SourceEvent =>
    !event.ignored && isOlder(event.occurredAt, maxAge, receivedAt) ? { ...event, ignored: "too_old" } : event;
  let found: ReturnType<typeof identify> | undefined;
  return orUnreadable(
    () => {
      found = identify(readExactJson(body), topic);
      return readObject(found.kind, found.object, { topic, testOrders, unlessOld });
    },
    () => {
      const named = found?.kind === "Order" ? payload.orderName.safeParse(found.object).data : undefined;
      return named && orderNamed(named.id, named.name);
    },
  );
}

export const shopify: Source<ShopifySource> = {
  verify: ({ body, headers }, { secret }) => verifyHmac(body, headers["x-shopify-hmac-sha256"], secret),
  read,
  withoutBuyer: ["order.refunded", "order.shipped", "payment.failed"],
};
