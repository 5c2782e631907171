// Faults of the sources: shops' webhooks, SMTP submission and reconciliation.

import { createHmac } from "node:crypto";
import { createTransport } from "nodemailer";
import { freePort } from "../free-port.js";
import { emailOf, numbers } from "../orders.js";
import { DAY, type Fault, HOUR, MINUTE, type Repair } from "./fault.js";
import type { Shop } from "./shop.js";

const SOURCE_SECRET = "whsec_rehearsal";
const source = { secret: SOURCE_SECRET, events: ["order.settled"] };

export const SOURCES = { stripe: source, shopify: source, woocommerce: source };

const SUBMITTED = {
  from: "receipts@acme.example",
  to: "reader@example.com",
  subject: "Your order",
  text: "Thank you.",
};

/** `deliver` sends one webhook, signed with the secret that it is given. */
async function wrongSecret(shop: Shop, deliver: (secret: string) => Promise<void>): Promise<Repair> {
  await deliver("whsec_of_another_endpoint");
  const what = "The two secrets are made the same, and the webhook is sent again";
  return { first: { what, run: () => deliver(SOURCE_SECRET) }, afterwards: () => shop.carryOn() };
}

function stripeWebhook(shop: Shop, secret: string, type = "customer.created", object: object = {}): Promise<void> {
  const body = JSON.stringify({ id: "evt_1", object: "event", type, data: { object } });
  const seconds = Math.floor(Date.now() / 1_000);
  const signature = createHmac("sha256", secret).update(`${seconds}.${body}`).digest("hex");
  return shop.post("/sources/stripe", body, { "stripe-signature": `t=${seconds},v1=${signature}` });
}

/** Shopify and WooCommerce sign alike. */
function shopSignature(body: string, secret: string): string {
  return createHmac("sha256", secret).update(body).digest("base64");
}

/** The webhook is about no order, so it is taken and makes no event. */
function shopWebhook(
  shop: Shop,
  name: string,
  headers: { topic: string; signature: string },
  secret: string,
): Promise<void> {
  const body = JSON.stringify({ id: 1 });
  const signature = shopSignature(body, secret);
  return shop.post(`/sources/${name}`, body, { [headers.topic]: "products/update", [headers.signature]: signature });
}

const SHOPIFY_HEADERS = { topic: "x-shopify-topic", signature: "x-shopify-hmac-sha256" };
const WOOCOMMERCE_HEADERS = { topic: "x-wc-webhook-topic", signature: "x-wc-webhook-signature" };

/** Far from the customers of the other drills, so that nobody gets a second email. */
const FIRST_BUYER = 900_001;

async function shopifyOrders(shop: Shop, count: number, topic: string, status: string): Promise<void> {
  for (const id of numbers(count, FIRST_BUYER)) {
    const order = { id, email: emailOf(id), financial_status: status, currency: "USD", total_price: "42.00" };
    const body = JSON.stringify(order);
    const signature = shopSignature(body, SOURCE_SECRET);
    await shop.post("/sources/shopify", body, {
      [SHOPIFY_HEADERS.topic]: topic,
      [SHOPIFY_HEADERS.signature]: signature,
    });
  }
}

/** Always the order numbered 1, paid for this long ago. */
function wooCommerceOrder(shop: Shop, buyer: number, paidAgoMs: number): Promise<void> {
  const paid = { status: "processing", date_paid_gmt: new Date(Date.now() - paidAgoMs).toISOString().slice(0, 19) };
  const body = JSON.stringify({ id: 1, ...paid, currency: "USD", total: "42.00", billing: { email: emailOf(buyer) } });
  const signature = shopSignature(body, SOURCE_SECRET);
  return shop.post("/sources/woocommerce", body, { [WOOCOMMERCE_HEADERS.signature]: signature });
}

export const SOURCE_FAULTS = {
  "wrong-stripe-secret": {
    story: "The settings have the signing secret of another Stripe endpoint.",
    code: "source_misconfigured",
    names: "sources.stripe.secret",
    plant: (shop) => wrongSecret(shop, (secret) => stripeWebhook(shop, secret)),
  },
  "wrong-shopify-secret": {
    story: "The settings have the app's API key in place of the webhook's secret.",
    code: "source_misconfigured",
    names: "sources.shopify.secret",
    plant: (shop) => wrongSecret(shop, (secret) => shopWebhook(shop, "shopify", SHOPIFY_HEADERS, secret)),
  },
  "wrong-woocommerce-secret": {
    story: "WooCommerce's webhook is saved again, with a new secret.",
    code: "source_misconfigured",
    names: "sources.woocommerce.secret",
    plant: (shop) => wrongSecret(shop, (secret) => shopWebhook(shop, "woocommerce", WOOCOMMERCE_HEADERS, secret)),
  },
  "order-numbers-restart": {
    story: "A WooCommerce shop is rebuilt, and numbers its orders from the start again.",
    code: "source_misconfigured",
    names: "sources.woocommerce.idPrefix",
    async plant(shop) {
      const setPrefix = (idPrefix: string): Promise<void> =>
        shop.reconfigure(() => ({ sources: { ...SOURCES, woocommerce: { ...source, idPrefix } } }));
      await setPrefix("woo-");
      await wooCommerceOrder(shop, FIRST_BUYER - 2, HOUR);
      await wooCommerceOrder(shop, FIRST_BUYER - 3, 0);
      const run = (): Promise<void> => setPrefix("rebuilt-").then(() => wooCommerceOrder(shop, FIRST_BUYER - 3, 0));
      return {
        first: { what: "The source gets a new prefix, and the order is sent again", run },
        afterwards: () => shop.settle().then(() => shop.pass(8 * DAY)),
      };
    },
  },
  "wrong-shopify-topic": {
    story: "Shopify has a webhook for Order creation, when no order is paid yet, and none for Order payment.",
    code: "webhooks_ignored",
    names: "orders/paid",
    async plant(shop) {
      await shopifyOrders(shop, 20, "orders/create", "pending");
      await shop.pass(2 * MINUTE);
      const run = (): Promise<void> => shopifyOrders(shop, 3, "orders/paid", "paid");
      return { first: { what: "The webhook is added, and tells of the next payments", run } };
    },
  },
  "wrong-stripe-events": {
    story: "Stripe's endpoint listens to invoice.payment_succeeded, which makes no receipt, and to nothing else.",
    code: "webhooks_ignored",
    names: "payment_intent.succeeded",
    async plant(shop) {
      for (const _ of numbers(20)) await stripeWebhook(shop, SOURCE_SECRET, "invoice.payment_succeeded");
      const payment = { id: "pi_1", currency: "usd", amount_received: 4200, receipt_email: emailOf(FIRST_BUYER - 1) };
      const run = (): Promise<void> => stripeWebhook(shop, SOURCE_SECRET, "payment_intent.succeeded", payment);
      return { first: { what: "The right events are selected", run }, afterwards: () => shop.pass(MINUTE) };
    },
  },
  "wrong-smtp-password": {
    story: "A program that submits mail by SMTP still has the password of the old mail server.",
    code: "source_misconfigured",
    names: "Source smtp: A login was refused",
    async plant(shop) {
      const port = await freePort();
      await shop.reconfigure(() => ({ sources: { ...SOURCES, smtp: { port } } }));
      const submit = (pass: string): Promise<unknown> =>
        createTransport({ host: "127.0.0.1", port, auth: { user: "shop", pass } }).sendMail(SUBMITTED);
      // That the login is refused is the fault itself.
      await submit("old-password").catch(() => {});
      return {
        first: {
          what: "The program is given an API key as its password",
          run: () => submit(shop.scratch.key).then(() => shop.settle()),
        },
        afterwards: () => shop.carryOn(),
      };
    },
  },
  "missing-receipts": {
    story: "One of checkout's ways to pay never records its event.",
    code: "receipts_missing",
    names: "2 payments have no receipt",
    needsPostgres: true,
    async plant(shop) {
      const paid = shop.orders(5);
      await shop.sell(paid.slice(2));
      const ids = paid.map(({ id }) => `'${id}'`).join(", ");
      const query = `select unnest(array[${ids}]) as id where $1::timestamptz < $2::timestamptz`;
      await shop.reconfigure(() => ({ reconcile: { query } }));
      return { first: { what: "They are recorded, under the same ids", run: () => shop.sell(paid.slice(0, 2)) } };
    },
  },
  "broken-reconcile-query": {
    story: "The table of orders is renamed, and reconcile.query still has its old name.",
    code: "reconcile_failing",
    names: "old_orders",
    needsPostgres: true,
    async plant(shop) {
      const query = "select id from old_orders where paid_at between $1 and $2";
      await shop.reconfigure(() => ({ reconcile: { query } }));
      const corrected = "select 'none' as id where $1::timestamptz > $2::timestamptz";
      const run = (): Promise<void> => shop.reconfigure(() => ({ reconcile: { query: corrected } }));
      return { first: { what: "The query is corrected", run } };
    },
  },
} satisfies Record<string, Fault>;
