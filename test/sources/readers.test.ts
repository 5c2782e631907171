// What each source makes of one webhook. No database is needed.
// For a longer run: RUNS=10000 SEED=2 npx vitest run test/sources/readers --testTimeout 0
import "@shopify/shopify-api/adapters/web-api";
import { ApiVersion, LogSeverity, shopifyApi } from "@shopify/shopify-api";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseConfig } from "../../src/config/config.js";
import { webhookSources } from "../../src/config/sources.js";
import { unstorable } from "../../src/db/json.js";
import { identifier } from "../../src/http/common/schemas.js";
import { minorUnits } from "../../src/sources/fields.js";
import { shopify } from "../../src/sources/shopify/index.js";
import { stripe } from "../../src/sources/stripe/index.js";
import { woocommerce } from "../../src/sources/woocommerce/index.js";
import { charge, invoice } from "./stripe/shop.js";
import {
  ago,
  bigId,
  DAY_MS,
  fromShopify,
  fromStripe,
  fromWoo,
  money,
  SECRET,
  shopifyFulfillment,
  shopifyOrder,
  shopifyRefund,
  shopifyTransaction,
  stripeRefund,
  toJson,
  wooDate,
  wooOrder,
} from "./webhooks.js";

const SOURCES = { shopify, woocommerce, stripe };
const sources = Object.fromEntries(Object.keys(SOURCES).map((name) => [name, { secret: ["old", SECRET] }]));
const settings = webhookSources(parseConfig({ sources }).sources);
const SEEDED = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 500) };

const call = (method, { name, body, headers }) =>
  SOURCES[name][method]({ body: Buffer.from(body), headers, receivedAt: Date.now() }, settings.get(name));
const read = (webhook) => call("read", webhook);
const summary = (webhook) => {
  const { events = [], ignored } = read(webhook);
  return ignored ?? events.map(({ type, ignored, undated }) => ignored ?? (undated ? `undated ${type}` : type)).join();
};
const paid = (fields) => fromShopify("orders/paid", shopifyOrder(1, fields));
const dataOf = (webhook) => read(webhook).events[0].data;

function expectToAddUp({ items, subtotal, discount = 0, shipping = 0, tax = 0, total }) {
  expect(Number.isSafeInteger(total)).toBe(true);
  if (!items) return expect([subtotal, discount, shipping, tax]).toEqual([undefined, 0, 0, 0]);
  expect(items.reduce((sum, { amount }) => sum + amount, 0)).toBe(subtotal);
  expect(subtotal - discount + shipping + tax).toBe(total);
}

it.each([
  ["19.99", "USD", 1999],
  ["1.005", "KWD", 1005],
  ["1000.00", "JPY", 1000],
  ["-0.10", "EUR", -10],
  [4.35, "EUR", 435],
  ["90071992547409.91", "USD", 9007199254740991],
  ["90071992547409.93", "USD", undefined],
  ["1000.50", "JPY", undefined],
  ["1e3", "USD", undefined],
  ["1.00", "BTC", undefined],
])("reads %s %s as %s minor units", (amount, currency, minor) => {
  expect(minorUnits(amount, currency)).toBe(minor);
});

describe("Shopify", () => {
  it("takes the signatures that Shopify's own library takes, and no others", async () => {
    const { webhooks } = shopifyApi({
      ...{ apiKey: "key", apiSecretKey: SECRET, hostName: "shop.example", isEmbeddedApp: false },
      ...{ apiVersion: Object.values(ApiVersion)[0], logger: { level: LogSeverity.Error } },
    });
    const good = paid({ note: "日本語 ☕" });
    const signature = good.headers["x-shopify-hmac-sha256"];
    const signed = (value) => ({ ...good, headers: { ...good.headers, "x-shopify-hmac-sha256": value } });
    const cases = [
      good,
      { ...good, body: `${good.body}\n` },
      { ...good, body: JSON.stringify(JSON.parse(good.body)) },
      fromShopify("orders/paid", shopifyOrder(1), { secret: "other" }),
      ...["", signature.slice(0, -1), signature.toLowerCase(), Buffer.from(signature, "base64").toString("hex")].map(
        signed,
      ),
    ];
    const theirs = [];
    for (const { body, headers } of cases) {
      const usual = { "x-shopify-api-version": "1", "x-shopify-shop-domain": "a.example", "x-shopify-webhook-id": "1" };
      const rawRequest = new Request("https://shop.example", { method: "POST", headers: { ...usual, ...headers } });
      theirs.push((await webhooks.validate({ rawBody: body, rawRequest })).valid);
    }
    expect(cases.map((each) => call("verify", each) === "valid")).toEqual(theirs);
    expect(theirs.filter(Boolean)).toHaveLength(1);
  });

  it("keeps every digit of an id past 2^53", () => {
    const { order, events } = read(fromShopify("refunds/create", shopifyRefund(7, { order_id: bigId(8) })));
    expect([order.receiptId, events[0].id]).toEqual([
      "shopify-820982911946150008",
      "shopify-refund-820982911946150007",
    ]);
  });

  it("gives the buyer's amounts", () => {
    expect(dataOf(paid())).toMatchObject({
      ...{ currency: "EUR", subtotal: 3998, discount: 400, shipping: 490, tax: 569, total: 4657 },
      items: [{ name: "Mug", variantName: "Blue", quantity: 2, unitAmount: 1999, amount: 3998 }],
      taxLines: [{ name: "VAT", rate: 7, amount: 569 }],
    });
  });

  const item = shopifyOrder(1).line_items[0];
  it.each([
    [
      "tax inside the prices",
      { taxes_included: true, total_price_set: money("40.88") },
      { taxIncluded: 569, subtotal: 3998 },
    ],
    ["duties", { original_total_duties_set: money("3.00"), total_price_set: money("49.57") }, { subtotal: 4298 }],
    ["a tip", { currency: "EUR", total_tip_received: "1.00", total_price_set: money("47.57") }, { subtotal: 4098 }],
    ["a tip in the shop's currency", { total_tip_received: "1.00", total_price_set: money("47.57") }, { total: 4757 }],
    [
      "free shipping that only its own line shows",
      {
        line_items: [{ ...item, discount_allocations: [{ amount_set: money("4.00") }] }],
        shipping_lines: [{ discounted_price_set: money("0.00") }],
        total_price_set: money("41.67"),
      },
      { discount: 400, shipping: undefined, subtotal: 3998 },
    ],
    ["300 items", { line_items: Array(300).fill(item), total_price_set: money("12000.59") }, { subtotal: 1199400 }],
    [
      "an item removed before payment",
      {
        refunds: [shopifyRefund(1, { transactions: [] })],
        total_outstanding: "0.00",
        current_total_price_set: money("24.00"),
      },
      { total: 2400 },
    ],
  ])("adds up with %s", (_, fields, expected) => {
    expect(dataOf(paid(fields))).toMatchObject(expected);
    expectToAddUp(dataOf(paid(fields)));
  });

  const old = { processed_at: ago(40 * DAY_MS) };
  const oldParts = {
    ...old,
    cancelled_at: ago(9 * DAY_MS),
    refunds: [shopifyRefund(1, { created_at: ago(9 * DAY_MS) }), shopifyRefund(2)],
    fulfillments: [shopifyFulfillment(1, { created_at: ago(30 * DAY_MS) })],
  };
  const refundOf = (...transactions) => shopifyRefund(1, { transactions: transactions.map(shopifyTransaction) });
  it.each([
    ["orders/paid", shopifyOrder(1, { financial_status: "authorized" }), "unpaid"],
    ["orders/paid", shopifyOrder(1, { financial_status: "partially_paid" }), "unpaid"],
    ["orders/cancelled", shopifyOrder(1), "order.settled"],
    ["orders/paid", shopifyOrder(1, old), "order.settled"],
    ["orders/updated", shopifyOrder(1, old), "too_old"],
    ["orders/updated", shopifyOrder(1, oldParts), "withdrawn,too_old,too_old,too_old,order.refunded"],
    ["orders/paid", shopifyOrder(1, { refunds: [refundOf({ currency: "?" })] }), "order.settled,unreadable"],
    ["orders/paid", shopifyOrder(1, { total_price_set: money("1.001") }), "unreadable"],
    ["orders/paid", shopifyOrder(1, { admin_graphql_api_id: "gid://shopify/DraftOrder/1" }), ""],
    ["orders/delete", { id: 1 }, ""],
    ["refunds/create", refundOf(), "not_refunded"],
    ["refunds/create", refundOf({ status: "pending" }, { kind: "void" }), "not_refunded"],
    ["refunds/create", refundOf({ status: "success" }, { status: "pending" }), "not_refunded"],
    ["fulfillments/create", shopifyFulfillment(1, { status: "pending" }), "not_shipped"],
    ["fulfillments/create", shopifyFulfillment(1, { line_items: [{ requires_shipping: false }] }), "not_shipped"],
    ["order_transactions/create", shopifyTransaction({ id: 1, order_id: 1, kind: "sale" }), ""],
  ])("judges %s by its body (case %#)", (topic, object, expected) => {
    expect(summary(fromShopify(topic, object))).toBe(expected);
  });

  it("sums only the money that a refund paid back", () => {
    const refund = refundOf({ amount: "0.10" }, { amount: "0.20" }, { status: "failure" }, { kind: "void" });
    expect(dataOf(fromShopify("refunds/create", refund))).toMatchObject({ currency: "EUR", amount: 30 });
  });

  it("takes only `subscribed` as consent to texts, and only for the customer's own number", () => {
    const buyer = (state) =>
      read(paid({ phone: "+12025550199", customer: { phone: "+12025550123", sms_marketing_consent: { state } } })).order
        .buyer;
    expect(buyer("subscribed")).toMatchObject({ phone: "+12025550123", optIn: ["sms"] });
    expect(buyer("pending").optIn).toBeUndefined();
  });
});

describe("WooCommerce", () => {
  const fee = { fee_lines: [{ name: "Gift wrap", total: "2.50", total_tax: "0.00" }], total: "51.70" };
  it.each([
    [{}, { subtotal: 4000, discount: 400, shipping: 500, tax: 820, total: 4920 }],
    [{ prices_include_tax: true }, { subtotal: 4800, discount: 480, shipping: 600, taxIncluded: 820, total: 4920 }],
    [
      { prices_include_tax: true, discount_tax: "0.79" },
      { subtotal: 4000, tax: 820 },
    ],
    [fee, { subtotal: 4250, total: 5170 }],
    [{ total: "49.21" }, { total: 4921, taxIncluded: 820 }],
  ])("adds up with %j", (fields, expected) => {
    expect(dataOf(fromWoo(wooOrder(1, fields)))).toMatchObject(expected);
    expectToAddUp(dataOf(fromWoo(wooOrder(1, fields))));
  });

  const old = { date_paid_gmt: wooDate(40 * DAY_MS) };
  const unpaid = { date_paid_gmt: null };
  it.each([
    [{ status: "on-hold" }, "unpaid"],
    [{ ...unpaid, payment_method: "cod" }, "unpaid"],
    [{ ...unpaid, status: "cancelled" }, "unpaid,unpaid"],
    [{ ...unpaid, status: "cancelled", payment_method: "bacs" }, "unpaid,order.cancelled"],
    [{ ...unpaid, status: "failed" }, "unpaid,payment.failed"],
    [{ status: "completed", shipping_lines: [], shipping: {} }, "order.settled,not_shipped"],
    [{ status: "completed", shipping_lines: [{ method_id: "local_pickup" }] }, "order.settled,not_shipped"],
    [{ ...old, status: "completed", date_completed_gmt: wooDate(1_000) }, "too_old,order.shipped"],
    [{ ...old, status: "completed", date_completed_gmt: wooDate(30 * DAY_MS) }, "too_old,too_old"],
    [{ ...old, refunds: [{ id: 1, total: "-1.00" }] }, "too_old,undated order.refunded"],
    [{ refunds: [{ id: 1, total: "-0.00" }] }, "order.settled,not_refunded"],
    [{ currency: "BTC" }, "unreadable"],
  ])("judges an order with %j", (fields, expected) => {
    expect(summary(fromWoo(wooOrder(1, fields)))).toBe(expected);
  });
});

it("makes of any signed body either sound events or a named problem", { timeout: 1_200_000 }, () => {
  const parts = { refunds: [shopifyRefund(1)], fulfillments: [shopifyFulfillment(1)], cancelled_at: null };
  const refunds = [{ id: 1, reason: "Torn", total: "-1.00" }];
  const seeds = [
    [(object) => fromShopify("orders/paid", object), shopifyOrder(1, parts)],
    [(object) => fromShopify("orders/cancelled", object), shopifyOrder(1, { cancelled_at: ago(1) })],
    [(object) => fromShopify("refunds/create", object), shopifyRefund(1)],
    [(object) => fromShopify("fulfillments/create", object), shopifyFulfillment(1)],
    [
      (object) => fromShopify("order_transactions/create", object),
      shopifyTransaction({ id: 1, order_id: 2, kind: "sale", status: "failure" }),
    ],
    [fromWoo, wooOrder(1, { status: "completed", date_completed_gmt: wooDate(1), refunds })],
    [fromWoo, wooOrder(1, { status: "failed" })],
    [fromStripe, stripeRefund("a")],
    [fromStripe, charge("a", { refunds: { data: [stripeRefund("a", { created: 2e9 })[1]] } }, "charge.refunded")],
    [fromStripe, ["invoice.payment_failed", invoice("a", { amount_due: 1, next_payment_attempt: 2e9 })[1]]],
  ];
  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.string({ unit: "binary" }),
    fc.bigInt(0n, 10n ** 40n),
    fc.double(),
    fc.constantFrom(
      undefined,
      "\0",
      "\ud800",
      "😀".repeat(400),
      "-1",
      "9".repeat(16),
      "0.001",
      "2999-12-31T23:59",
      "JPY",
    ),
  );
  const placesIn = (value) =>
    typeof value === "object" && value
      ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
      : [];
  const outcomes = new Set();

  const check = (webhook) => {
    let reading;
    try {
      reading = read(webhook);
    } catch (error) {
      // Only Stripe is told of the problem by a status, since the shops switch off a webhook that fails.
      return expect([webhook.name, error.kind]).toEqual(["stripe", "invalid"]);
    }
    outcomes.add(reading.ignored ?? "read");
    expect(unstorable(JSON.parse(JSON.stringify(reading)), "reading")).toBeUndefined();
    if (reading.order?.buyer) identifier.parse(reading.order.buyer.id);
    for (const { id, type, data, occurredAt } of reading.events ?? []) {
      identifier.parse(id);
      if (occurredAt) expect(occurredAt).toMatch(/^\d{4}-.*Z$/);
      if (data && type === "order.settled") expectToAddUp(data);
      if (data && "amount" in data) expect(Number.isSafeInteger(data.amount)).toBe(true);
    }
  };
  const changes = fc.array(fc.tuple(fc.nat(), odd), { minLength: 1, maxLength: 3 });
  const splice = fc.tuple(
    fc.nat(),
    fc.nat(5),
    fc.string({ unit: fc.constantFrom(...'{}[]",:\\-.e019u'), maxLength: 4 }),
  );
  fc.assert(
    fc.property(fc.nat(seeds.length - 1), changes, splice, (which, changed, [at, cut, inserted]) => {
      const [sign, seed] = seeds[which];
      const object = structuredClone(seed);
      const places = placesIn(object);
      for (const [place, value] of changed) Reflect.set(...places[place % places.length], value);
      const webhook = sign(object);
      check(webhook);
      const start = at % webhook.body.length;
      check({ ...webhook, body: webhook.body.slice(0, start) + inserted + webhook.body.slice(start + cut) });
    }),
    SEEDED,
  );
  for (const body of ["", "[".repeat(200_000), toJson({ ["__proto__"]: shopifyOrder(1) })]) check({ ...paid(), body });
  expect([...outcomes]).toEqual(expect.arrayContaining(["read", "unreadable"]));
});

it.each([
  [{ eu: { secret: "s" } }, "sources.eu.type: must be stripe, shopify, woocommerce or custom"],
  [{ bounces: { type: "shopify", secret: "s" } }, "sources.bounces: is a reserved name"],
  [{ stripe: { secret: "s", events: ["order.shipped"] } }, "sources.stripe.events[0]: must be one of order.settled"],
  [{ eu: { type: "shopify", secret: "s", livemode: true } }, "sources.eu.livemode: is not a known setting"],
  [
    { woocommerce: { secret: "s" }, order: { type: "woocommerce", secret: "s" } },
    "sources.order.idPrefix: must differ from that of sources.woocommerce",
  ],
])("refuses the settings %j", (given, problem) => {
  expect(() => parseConfig({ sources: given })).toThrow(problem);
});
