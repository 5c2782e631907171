// A shop with a Stripe source, and Stripe's events for it, signed by Stripe's own SDK.
import Stripe from "stripe";
import { expect } from "vitest";
import { openShop } from "../../support/shop.js";

const SECRET = "whsec_made_up";

export async function openStripeShop(settings = {}) {
  const shop = await openShop({
    config: { sources: { stripe: { secret: ["whsec_old", SECRET], ...settings } } },
  });
  let events = 0;
  const post = async (
    [type, object],
    { secret = SECRET, timestamp, livemode = true, envelope = {}, tamper = (body) => body } = {},
  ) => {
    const payload = JSON.stringify(
      { id: `evt_${++events}`, type, livemode, created: 1_772_366_400, data: { object }, ...envelope },
      null,
      2,
    );
    const headers = { "stripe-signature": Stripe.webhooks.generateTestHeaderString({ payload, secret, timestamp }) };
    const { status, body } = await shop.request("POST", "/sources/stripe", tamper(payload), { key: null, headers });
    return status === 200 ? body.status : status;
  };
  const finish = async (waitMs = 601_000) => {
    await shop.advance(waitMs);
    const due = "select from counterfoil.stripe_payments where record_at <= counterfoil.now()";
    await expect.poll(() => shop.db.query(due)).toEqual([]);
    await shop.settled();
    return shop.postmark.received;
  };
  return { shop, post, finish };
}

export const intent = (id, fields) => [
  "payment_intent.succeeded",
  {
    id: `pi_${id}`,
    amount: 4200,
    amount_received: 4200,
    currency: "usd",
    receipt_email: null,
    customer: null,
    ...fields,
  },
];
export const charge = (id, fields, type = "charge.succeeded") => [
  type,
  {
    ...{
      id: `ch_${id}`,
      payment_intent: `pi_${id}`,
      paid: true,
      captured: true,
      amount_captured: 4200,
      currency: "usd",
    },
    billing_details: { email: `${id}@example.com`, name: "A. Lovelace", phone: "+12025550123" },
    payment_method_details: { card: { brand: "visa", last4: "4242" } },
    ...fields,
  },
];
export const session = (id, fields, type = "checkout.session.completed") => [
  type,
  {
    ...{
      id: `cs_${id}`,
      payment_intent: `pi_${id}`,
      payment_status: "paid",
      currency: "usd",
      client_reference_id: "1001",
    },
    ...{ amount_subtotal: 4000, amount_total: 4200, total_details: { amount_discount: 0, amount_tax: 200 } },
    ...{
      customer_email: "prefill@example.com",
      customer_details: { email: `${id}@example.com`, name: "Ada", phone: null },
    },
    ...fields,
  },
];
export const invoice = (id, fields) => [
  "invoice.paid",
  {
    id: `in_${id}`,
    number: "A-7",
    amount_paid: 4200,
    currency: "usd",
    customer: "cus_7",
    customer_email: `${id}@example.com`,
    ...fields,
  },
];

export const link = (id, fields) => [
  "invoice_payment.paid",
  {
    id: `inpay_${id}`,
    invoice: `in_${id}`,
    amount_paid: 4200,
    currency: "usd",
    status: "paid",
    payment: { type: "payment_intent", payment_intent: `pi_${id}` },
    ...fields,
  },
];
