// Other programs' exports, through the readers alone.
import { describe, expect, test } from "vitest";
import { openEvents } from "../../../src/features/imports/events.js";
import { openAudience, openRecipients } from "../../../src/features/imports/people.js";
import { openSuppressions } from "../../../src/features/imports/suppressions.js";
import { example, reader } from "./support.js";

const events = reader(openEvents);
const suppressions = reader(openSuppressions);
const ids = ({ records }) => records.map(({ id }) => id);
const containing = (text) => expect.stringContaining(text);

describe("Shopify's orders", () => {
  const shopify = (amounts, ...items) =>
    events(
      [
        "Name,Email,Financial Status,Id,Currency,Subtotal,Discount Amount,Shipping,Taxes,Total,Lineitem quantity,Lineitem name,Lineitem price",
        ...items.map((item, at) =>
          at === 0 ? `#1,a@example.com,paid,9,USD,${amounts},${item}` : `#1,,,,,,,,,,${item}`,
        ),
      ].join("\n"),
    );

  test.each([
    ["a discount", "27,3,5,2,34", { subtotal: 3000, discount: 300, shipping: 500, tax: 200 }, 2],
    [
      "a discount and tax in the prices",
      "27,3,5,2,32",
      { subtotal: 3000, discount: 300, shipping: 500, taxIncluded: 200 },
      2,
    ],
    ["free shipping as a discount", "30,5,5,0,30", { subtotal: 3000, discount: 500, shipping: 500 }, 2],
    ["shipping already less its discount", "27,8,0,0,27", { subtotal: 3000, discount: 300 }, 2],
    ["an item removed after the sale", "20,0,5,0,25", { subtotal: 2000, shipping: 500 }, undefined],
    ["duties, which have no line", "30,0,5,2,44", { taxIncluded: 200 }, undefined],
  ])("add up with %s", async (_, amounts, lines, itemCount) => {
    const { records, warnings } = await shopify(amounts, "2,Mug,10", "1,Cloth,10");
    const { orderId, currency, total, items, ...shown } = records[0].data;
    expect([orderId, currency, total]).toEqual(["#1", "USD", Number(amounts.split(",").at(-1)) * 100]);
    expect([shown, items?.length]).toEqual([lines, itemCount]);
    expect(warnings).toEqual(itemCount ? {} : { 2: containing("do not add up") });
  });

  test("a cancelled order gets no receipt, though it is still marked as paid", async () => {
    const read = await events(
      example("shopify-orders.csv").replace("Tom Reid,,Shopify", "Tom Reid,2026-03-16,Shopify"),
    );
    expect([ids(read), read.problems[4]]).toEqual([["shopify-555000001001"], "was cancelled"]);
  });

  test("another type of event does not take the receipt's id", async () => {
    const read = await events(example("shopify-orders.csv"), {
      type: "order.shipped",
      map: ["Name=orderId", "Phone=phone"],
    });
    expect(ids(read)).toEqual(["555000001001", "555000001002", "555000001003"]);
  });
});

describe("WooCommerce's orders", () => {
  const file = [
    "order_id,order_number,order_date,paid_date,status,order_total,order_currency,customer_id,customer_email,billing_email",
    "91,1,2026-03-14,2026-03-14,wc-processing,10,EUR,0,,a@example.com",
    "92,2,2026-03-14,,processing,10,EUR,0,,b@example.com",
    "93,3,2026-03-14,,on-hold,10,EUR,0,,c@example.com",
    "94,4,2026-03-14,2026-03-15,completed,10,EUR,7,old@example.com,d@example.com",
    "95,5,2026-03-14,2026-03-15,packed,10,EUR,0,,e@example.com",
  ].join("\n");

  test("only paid ones are taken, and guests do not share an id", async () => {
    const { records, problems } = await events(file, { timeZone: "UTC" });
    expect(records.map(({ id, recipients, data }) => [id, recipients, data.total])).toEqual([
      ["order-1", [{ id: "a@example.com", email: "a@example.com" }], 1000],
      ["order-4", [{ id: "7", email: "d@example.com" }], 1000],
    ]);
    expect(problems).toEqual({
      3: containing("cash on delivery"),
      4: 'status: "on-hold" does not say that the order was paid',
      6: containing("--paid-status"),
    });
  });

  test("an option names the paid statuses", async () => {
    const read = await events(file, { timeZone: "UTC", paidStatus: ["Packed, Completed"] });
    expect(ids(read)).toEqual(["order-4", "order-5"]);
  });
});

describe("Stripe's payments", () => {
  test("have the webhook's ids, and not the tax on Stripe's fee", async () => {
    const { records, problems } = await events(example("stripe-payments.csv"));
    expect(records.map(({ id, data }) => [id, data])).toEqual([
      ["stripe-pi_3First", { orderId: "A-17", currency: "USD", total: 4200 }],
      ["stripe-pi_3Second", { orderId: "pi_3Second", currency: "USD", total: 1999 }],
    ]);
    expect(Object.keys(problems)).toEqual(["2"]);
  });

  test("are not kept out by a declined attempt, in an export without the charges' ids", async () => {
    const file = example("stripe-payments.csv").replace(/^\w+,/gm, "");
    expect(ids(await events(file))).toEqual(["stripe-pi_3First", "stripe-pi_3Second"]);
  });

  test("are named after their invoices where the webhook's are", async () => {
    const file = example("stripe-payments.csv").replace(",,pi_3Second", ",in_1,pi_3Second");
    expect(ids(await events(file, { stripeReceiptsFor: "invoices" }))).toEqual(["stripe-pi_3First", "stripe-in_1"]);
  });
});

describe("any other file of orders", () => {
  test('stops at a "Name" that holds order numbers, and is right once the advice is followed', async () => {
    const file = [
      "Id,Name,Customer name,Email,Currency,Total,Item,Line total",
      "77,#AB1,Ann,a@example.com,USD,3.50,Tea,1.50",
      ",#AB1,,,,,Mug,2.00",
    ].join("\n");
    await expect(events(file)).rejects.toThrow('--map "Name=orderId"');
    expect((await events(file, { map: ["Name=orderId"] })).records).toMatchObject([
      { id: "77", data: { orderId: "#AB1", items: [{ name: "Tea" }, { name: "Mug" }] } },
    ]);
  });

  test("is not taken for Shopify's because its items have the same headers", async () => {
    const file = [
      "Order ID,Name,Email,Financial status,Currency,Total,Line item name,Line item price",
      "7,Ann,a@example.com,paid,USD,1.50,Tea,1.50",
    ].join("\n");
    expect((await events(file)).records).toMatchObject([{ id: "order-7", recipients: [{ name: "Ann" }] }]);
  });

  test('does not take "Processing" for paid, nor advise leaving the status out', async () => {
    const { problems } = await events("Order,Email,Currency,Total,Status\n1,a@example.com,USD,1.50,Processing");
    expect(problems[2]).toMatch(/--paid-status$/);
  });

  test("keeps lines that no reading adds up, with a warning", async () => {
    const { records, warnings } = await events("Order,Email,Currency,Subtotal,Total\n1,a@example.com,USD,1.50,2.50");
    expect([records[0].data.subtotal, warnings]).toEqual([150, { 2: containing("do not add up") }]);
  });
});

describe("one bad address of two", () => {
  const row = (cells, options?) => events(`Order,Currency,Total,Email,Phone,SMS opt-in\n1,USD,1.50,${cells}`, options);

  test("refuses the row only when nothing could be sent", async () => {
    expect((await row("a@,+12025550123,yes")).records[0].recipients[0].id).toBe("+12025550123");
    expect((await row("a@,+12025550123,no")).problems).toEqual({ 2: containing("Email") });
  });

  test("is not passed on if the server would read it as a number of its own country", async () => {
    const { records } = await row("a@example.com,2025550123,yes", { region: "NO", serverRegion: "US" });
    expect(records[0].recipients).toEqual([{ id: "a@example.com", email: "a@example.com", optIn: ["sms"] }]);
  });

  test("does not keep out an audience's member, or an event in the API's shape", async () => {
    const person = { id: "c1", email: "a@example.com", phone: "12" };
    const warnings = { 1: containing("no text goes") };
    expect(await reader(openAudience)(JSON.stringify(person))).toMatchObject({ records: [person], warnings });
    const event = { id: "e", type: "notice", recipients: [person] };
    expect(await events(JSON.stringify(event))).toMatchObject({ records: [event], warnings });
  });

  test("does not lose a recipient's opt-out", async () => {
    expect(await reader(openRecipients)("id,Phone,Email opt-out\nc1,12,yes\nc2,12,no")).toMatchObject({
      records: [{ id: "c1", optOut: ["email"] }],
      problems: { 2: containing("Phone"), 3: containing("Phone") },
    });
  });
});

describe("lists of addresses", () => {
  const outcome = async (file, options?) => {
    const { records, problems } = await suppressions(file, options);
    const taken = records.map(({ channel, reason, stream }) => [channel, reason, stream].filter(Boolean).join(" "));
    return [...taken, ...Object.values(problems)];
  };
  const SENDGRID = "status,reason,email,created\n";
  const POSTMARK = "Email Address,Suppression Reason,Origin\na@example.com,";
  const notDead = containing("does not show that the address is dead");

  test.each([
    [`${SENDGRID}5.1.1,550 5.1.1 No such user,a@example.com,1`, {}, "email hard_bounce"],
    [`${SENDGRID}550,Unknown recipient,a@example.com,1`, {}, "email hard_bounce"],
    [`${SENDGRID}5.2.2,552 Over quota,a@example.com,1`, { reason: "hard_bounce" }, notDead],
    [`${SENDGRID},dial tcp 192.0.2.1:25: i/o timeout,a@example.com,1`, {}, notDead],
    ["ip,email,created\n192.0.2.1,a@example.com,1", { stream: "news" }, "email complaint"],
    ["phone\n+12025550123", { stream: "news", reason: "opted_out" }, "sms opted_out"],
    ["address,code,error,created_at\na@example.com,550,No such mailbox,", {}, "email hard_bounce"],
    ["address,code,error,created_at\na@example.com,554,5.7.1 Refused,", {}, notDead],
    ["address,tags,created_at\na@example.com,*,", {}, "email opted_out"],
    ["address,tags,created_at\na@example.com,offers,", {}, containing("--stream")],
    [`${POSTMARK}HardBounce,Recipient`, {}, "email hard_bounce"],
    [`${POSTMARK}ManualSuppression,Recipient`, {}, containing("--stream")],
    [`${POSTMARK}ManualSuppression,Recipient`, { allStreams: true }, "email manual"],
    ["Email Address,MEMBER_RATING\na@example.com,2", {}, containing("is a subscriber")],
    ["Email,Reason\na@example.com,451 4.7.1 Try later", {}, notDead],
    ["Email,Status\na@example.com,subscribed", {}, containing("does not forbid")],
    ["Email,Address,Phone,Reason\na@example.com,1 High St,+12025550123,Bounced", {}, "email hard_bounce"],
  ])("%j with %j", async (file, options, expected) => {
    expect(await outcome(file, options)).toEqual([expected]);
  });

  test("a row with both addresses and no channel stops the import", async () => {
    const file = "Email,Phone,Reason\na@example.com,,Unsubscribed\nb@example.com,+12025550123,Unsubscribed";
    await expect(suppressions(file)).rejects.toThrow(/^Line 3 .*--channel email or --channel sms/);
    expect(await outcome(file, { channel: "email" })).toEqual(["email opted_out", "email opted_out"]);
  });

  test("Mailchimp's cleaned contacts are not taken for an audience", async () => {
    await expect(reader(openAudience)("Email Address,CLEAN_TIME\na@example.com,")).rejects.toThrow(
      "must not be written to",
    );
  });
});
