// Other programs' exports, through the built command, judged by what the providers received.
import { resolve } from "node:path";
import Stripe from "stripe";
import { afterAll, beforeAll, expect, it } from "vitest";
import { customer, openShop, order } from "../../support/shop.js";
import { example, save } from "./support.js";

const SECRET = "whsec_imports";

let shop: Awaited<ReturnType<typeof openShop>>;
beforeAll(async () => {
  const config = { sources: { stripe: { secret: SECRET, wait: "0s" } }, categories: { news: { stream: "broadcast" } } };
  shop = await openShop({ keep: true, config });
});
afterAll(() => shop.close());

const sample = (name) => resolve("examples/files", name);
const receipts = (name) => shop.postmark.receivedBy(`${name}@example.com`).map(({ text }) => text);

async function run(...args) {
  const { stdout } = await shop.cli(["import", ...args, "--json"]);
  await shop.settled();
  return JSON.parse(stdout || "{}");
}

it("sends each of Shopify's paid orders one receipt that adds up, with or without --map", async () => {
  const first = await run("events", sample("shopify-orders.csv"));
  const again = await run("events", sample("shopify-orders.csv"), "--map", "Name=orderId", "--ignore", "Id");
  expect(["ines", "tom", "uma"].map((name) => receipts(name).length)).toEqual([1, 1, 0]);
  expect(receipts("ines")[0]).toMatch(
    /Inés Soto.*#1001.*mug × 2: \$30\.00.*linen × 1: \$20\.00.*Subtotal: \$50\.00.*\$5\.00.*\$5\.00.*Tax: \$3\.60.*Total paid: \$53\.60/s,
  );
  expect(receipts("tom")[0]).toMatch(/Subtotal: \$24\.00\s+Total paid: \$24\.00\s+Includes tax of \$4\.00/);
  expect([first, again]).toMatchObject([
    { loaded: 2, refused: 1, warned: 1 },
    { loaded: 0, unchanged: 2 },
  ]);
});

it("sends no second receipt for orders that the first release imported under other ids", async () => {
  const recorded = (id, name) => order(0, { id, recipients: [{ id: name, email: `${name}@example.com` }] });
  await shop.record(
    recorded("555000002001", "ines2"),
    recorded("order-#2002", "tom2"),
    recorded("ch_4Second", "quin2"),
  );
  const renamed = (name) => example(name).replaceAll("@", "2@");
  const file = save(renamed("shopify-orders.csv").replace(/(#|55500000)1/g, "$12"));
  const shopify = await run("events", file);
  const stripe = await run("events", save(renamed("stripe-payments.csv").replaceAll("_3", "_4")));
  expect(["ines2", "tom2", "quin2", "pia2"].map((name) => receipts(name).length)).toEqual([1, 1, 1, 1]);
  expect(stripe).toMatchObject({ loaded: 1, unchanged: 1 });
  expect(shopify).toMatchObject({ loaded: 0, unchanged: 1 });
  expect(shopify.problems[0]).toEqual({ line: 4, problem: expect.stringContaining('"order-#2002"') });

  // Another shop has the same order numbers.
  expect(await run("events", file, "--allow-duplicate")).toMatchObject({ loaded: 1, unchanged: 1 });
  expect(receipts("tom2")).toHaveLength(2);
});

it("takes an order for the same one when only its restated amounts differ", async () => {
  const data = { orderId: "55", currency: "USD", subtotal: 1200, tax: 200, total: 1200 };
  await shop.record(order(55, { recipients: [{ id: "vat@example.com", email: "vat@example.com" }], data }));
  await shop.record(order(56));
  const rows = ["55", "56"].map((n) => `${n},vat@example.com,USD,12.00,2.00,12.00`);
  expect(await run("events", save(["Order,Email,Currency,Subtotal,Tax,Total", ...rows].join("\n")))).toMatchObject({
    unchanged: 1,
    problems: [{ line: 3, problem: expect.stringContaining("other content") }],
  });
});

it("gives a Stripe payment one receipt, whether its webhook or the export comes first", async () => {
  const webhook = async (id, email) => {
    const object = { id, currency: "usd", amount_received: 4200, receipt_email: email, status: "succeeded" };
    const payload = JSON.stringify({ id: `evt_${id}`, type: "payment_intent.succeeded", data: { object } });
    const headers = { "stripe-signature": Stripe.webhooks.generateTestHeaderString({ payload, secret: SECRET }) };
    return (await shop.request("POST", "/sources/stripe", payload, { key: null, headers })).body;
  };
  await webhook("pi_3First", "pia@example.com");
  await expect.poll(() => receipts("pia")).toHaveLength(1);

  const defaultColumns = example("stripe-payments.csv").replace(/,[^,]*,[^,\n]*$/gm, "");
  const stopped = await run("events", save(defaultColumns));
  const imported = await run("events", sample("stripe-payments.csv"));
  expect([receipts("pia").length, receipts("quin").length]).toEqual([1, 1]);
  expect(stopped.error).toContain('"All columns"');
  expect(imported).toMatchObject({ loaded: 1, unchanged: 1 });
  expect(await webhook("pi_3Second", "quin@example.com")).toMatchObject({ status: "duplicate" });
});

it("sends a receipt for WooCommerce's paid order, and none for one on hold or awaiting cash", async () => {
  await run("events", sample("woocommerce-orders.csv"), "--currency", "EUR", "--time-zone", "Europe/Brussels");
  expect(["wim", "xia", "yves"].map((name) => receipts(name).length)).toEqual([1, 0, 0]);
  expect(receipts("wim")[0]).toMatch(
    /€18\.00.*€18\.00\s+Subtotal: €36\.00\s+Shipping: €5\.00\s+Tax: €8\.20\s+Total paid: €49\.20/s,
  );
});

it("emails an order whose phone number is bad, and records why no text went", async () => {
  const file = save("Order,Email,Phone,SMS opt-in,Currency,Total\n70,phoneless@example.com,12,yes,USD,1.50");
  const summary = await run("events", file);
  expect(receipts("phoneless")).toHaveLength(1);
  expect(await shop.task("order-70", "sms")).toMatchObject({ state: "failed_terminal", reason: "invalid_address" });
  expect(summary).toMatchObject({ refused: 0, warnings: [{ line: 2, problem: expect.stringContaining("Phone") }] });
});

it("suppresses only what a provider's list forbids, on its channel and in its scope", async () => {
  const [full, blocked, dead, cleaned, left] = [81, 82, 83, 84, 85].map((n) => customer(n));
  const sendgrid = [
    "status,reason,email,created",
    `4.2.2,452 4.2.2 Mailbox full,${full.email},1773482531`,
    `5.7.1,550 5.7.1 Refused by policy,${blocked.email},1773482531`,
    `5.1.1,550 5.1.1 No such user,${dead.email},1773482531`,
  ];
  const mailchimp = (time, { email, phone }) =>
    save(`Email Address,Address,Phone Number,MEMBER_RATING,${time}\n${email},1 High St,${phone},2,2026-03-14 10:00:00`);
  await run("suppressions", save(sendgrid.join("\n")));
  await run("suppressions", mailchimp("CLEAN_TIME", cleaned));
  const misspelt = await run("suppressions", mailchimp("UNSUB_TIME", left), "--stream", "broadcats");
  await run("suppressions", mailchimp("UNSUB_TIME", left), "--stream", "broadcast");

  const people = [full, blocked, dead, cleaned, left];
  await shop.client.templates.put("news", { category: "news", email: { subject: "News", text: "News" } });
  await shop.record(order(80, { recipients: people }), { id: "news", type: "news", recipients: [full, left] });
  await shop.settled();
  expect(people.map(({ email }) => shop.postmark.receivedBy(email).length)).toEqual([2, 1, 0, 0, 1]);
  expect(people.map(({ phone }) => shop.twilio.receivedBy(phone).length)).toEqual([1, 1, 1, 1, 1]);
  expect((await shop.task("news", "email", left.id)).reason).toBe("suppressed_opted_out");
  expect(misspelt.error).toContain('No category has the stream "broadcats"');
});
