// Refunds and failed invoices. Unlike a payment, each is described in full by one of Stripe's events.

import type { z } from "zod";
import type { StripeSource } from "../../config/sources.js";
import { invalid } from "../../refused.js";
import type { Reading, SourceEvent, SourceOrder } from "../source.js";
import { detailsOf, referencesOf } from "./accounts.js";
import { STRIPE_EVENT_PREFIX, stripeEventId } from "./event-id.js";
import { bareMoney } from "./money.js";
import type { StripeObject, StripeRefund, stripePayment } from "./payload.js";
import { recipientOf } from "./receipt.js";

type StripeEvent = z.output<typeof stripePayment>;

/** A charge may list all of its refunds. One that is older than this is not what the event is about, and is skipped. */
const RECENT_REFUND_SECONDS = 86_400;

const timeOf = (seconds: number | undefined): string | undefined =>
  seconds === undefined ? undefined : new Date(seconds * 1_000).toISOString();

/** The order is named after the payment that the object is, or belongs to. */
export function orderOf(object: StripeObject, source: StripeSource): SourceOrder {
  const { id, payment_intent, charge, payment, invoice } = object;
  const own = (...prefixes: string[]): string | undefined =>
    prefixes.map((each) => id.startsWith(each) && id).find(Boolean) || undefined;
  const ids = {
    paymentIntent: own("pi_") ?? payment_intent ?? payment?.payment_intent,
    charge: own("ch_", "py_") ?? charge ?? payment?.charge,
    invoice: own("in_") ?? invoice ?? undefined,
  };
  const receiptId = stripeEventId(ids, own("in_") ? source.receiptsFor : "payments") ?? STRIPE_EVENT_PREFIX + id;
  const { orderId, clientReference, invoiceNumber } = referencesOf(object, source);
  const number = orderId ?? clientReference ?? invoiceNumber;
  return { id: receiptId.slice(STRIPE_EVENT_PREFIX.length), receiptId, number };
}

function withBuyer(kind: "charge" | "invoice", object: StripeObject, source: StripeSource): SourceOrder {
  const order = orderOf(object, source);
  const account = { ...referencesOf(object, source), ...detailsOf(kind, object) };
  return {
    ...order,
    buyer: recipientOf({ [kind]: account }, order.receiptId),
    data: { paymentMethod: account.paymentMethod },
  };
}

function refundEvent(refund: StripeRefund, created: number | undefined): SourceEvent {
  const { id, status = "missing", amount, currency, presentment_details: shown } = refund;
  const event = { id: STRIPE_EVENT_PREFIX + id, type: "order.refunded", occurredAt: timeOf(created) };
  if (status !== "succeeded") return { ...event, ignored: "not_refunded", detail: `status is ${status}` };
  if (!amount || !currency) throw invalid("data.object", "has no amount or no currency");
  const money = shown ? bareMoney(shown.presentment_amount, shown.presentment_currency) : bareMoney(amount, currency);
  return { ...event, data: { currency: money.currency, amount: money.total } };
}

/** A refund's metadata is its own, and says nothing of the order. */
function readRefund({ created, data: { object } }: StripeEvent, source: StripeSource): Reading {
  return { order: { ...orderOf(object, source), number: undefined }, events: [refundEvent(object, created)] };
}

/**
 * A charge's `amount_refunded` is a running total, and cannot be shown as one refund. So the charge supplies the buyer,
 * and makes events only for the refunds that it lists.
 */
function readRefundedCharge({ created = 0, data: { object } }: StripeEvent, source: StripeSource): Reading {
  const recent = object.refunds?.data.filter((refund) => created - (refund.created ?? created) < RECENT_REFUND_SECONDS);
  return {
    order: { ...withBuyer("charge", object, source), partial: true },
    events: recent?.map((refund) => refundEvent(refund, refund.created)),
  };
}

/**
 * Each automatic attempt makes an event of its own. A manual attempt does not raise `attempt_count`, so it is a
 * duplicate and sends nothing.
 */
function readFailedInvoice({ created, data: { object } }: StripeEvent, source: StripeSource): Reading {
  const { id, currency, attempt_count: attempt = 0, next_payment_attempt: next, hosted_invoice_url } = object;
  const due = object.amount_remaining ?? object.amount_due;
  if (due === undefined || !currency) throw invalid("data.object", "has no amount or no currency");
  const { total: amount } = bareMoney(due, currency);
  const data = { currency, amount, retryOn: timeOf(next)?.slice(0, 10), paymentUrl: hosted_invoice_url };
  const eventId = `${STRIPE_EVENT_PREFIX}${id}-failed-${attempt}`;
  return {
    // It is filed under the invoice, so that it does not replace what is known of the payment that settles it later.
    order: { ...withBuyer("invoice", object, source), id },
    events: [{ id: eventId, type: "payment.failed", occurredAt: timeOf(created), data }],
  };
}

export const FOLLOW_UPS = new Map<string, (event: StripeEvent, source: StripeSource) => Reading>([
  ["refund.created", readRefund],
  ["refund.updated", readRefund],
  ["charge.refund.updated", readRefund],
  ["charge.refunded", readRefundedCharge],
  ["invoice.payment_failed", readFailedInvoice],
]);
