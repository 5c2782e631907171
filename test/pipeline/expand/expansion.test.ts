import pg from "pg";
import { expect, inject, it } from "vitest";
import { expandPage } from "../../../src/pipeline/expand/expand.js";
import { describeWith } from "../../support/programs.js";
import { customer, emailOf, openShop, order, phoneOf, range } from "../../support/shop.js";

const outcomes = (tasks) => tasks.map(({ channel, state, reason }) => `${channel} ${state} ${reason}`).sort();

it("goes on past a whole page of suppressed recipients", async () => {
  const shop = await openShop({ sms: false, config: { expand: { pageSize: 10 } } });
  await shop.client.suppressions.addMany(range(11, 20).map((n) => ({ channel: "email", address: emailOf(n) })));
  const recipients = range(1, 30).map((n) => customer(n, { id: `${n}`.padStart(2, "0") }));
  await shop.record(order(1, { recipients }));

  expect(await shop.settled()).toEqual({ email: { delivered: 20, skipped_suppression: 10 } });
  expect(shop.postmark.received.map(({ to }) => to).sort()).toEqual(
    [...range(1, 10), ...range(21, 30)].map(emailOf).sort(),
  );
});

describeWith("postgres", "the order of expansion", () => {
  it("misses no event that shares a timestamp, is backdated or commits late", async () => {
    const shop = await openShop({ sms: false, config: { expand: { pageSize: 50 } } });
    const now = Date.now();
    const at = (ms) => ({ occurredAt: new Date(now + ms).toISOString() });
    const checkout = new pg.Client(inject("postgresUrl"));
    await checkout.connect();
    await checkout.query("begin");
    await checkout.query(`select ${shop.schema}.record_event($1::jsonb)`, [order(0, at(-1000))]);

    await shop.record(range(1, 183).map((n) => order(n, at(0))));
    await shop.settled();
    await shop.record(order(184, at(-3_600_000)));
    expect(await shop.settled()).toEqual({ email: { delivered: 184 } });
    await checkout.query("commit");
    await checkout.end();

    expect(await shop.settled()).toEqual({ email: { delivered: 185 } });
    expect(shop.postmark.received.map(({ to }) => to).sort()).toEqual(range(0, 184).map(emailOf).sort());
  });
});

it("records a reason of its own for every decision not to send, the first that applies", async () => {
  const shop = await openShop();
  const { recipients, suppressions } = shop.client;
  await recipients.setPreferences("cus_2", { email: false });
  await recipients.setPreferences("cus_3", { categories: { receipt: false } });
  await recipients.setPreferences("cus_6", { email: false, sms: false });
  await suppressions.add({ channel: "email", address: emailOf(5), reason: "complaint" });
  await suppressions.add({ channel: "sms", address: phoneOf(6) });
  const cases = [
    [{ email: undefined, phone: " " }, "email skipped_no_address no_address", "sms skipped_no_address no_address"],
    [{ optIn: [] }, "email skipped_preference preference_off", "sms skipped_preference no_opt_in"],
    [{}, "email skipped_preference category_off", "sms skipped_preference category_off"],
    [{ email: "ada@", phone: "12" }, "email failed_terminal invalid_address", "sms failed_terminal invalid_address"],
    [
      { phone: "+447123456700" },
      "email skipped_suppression suppressed_complaint",
      "sms skipped_policy country_not_allowed",
    ],
    [{ email: "ada@" }, "email skipped_preference preference_off", "sms skipped_preference preference_off"],
  ];
  await shop.record(cases.map(([fields], index) => order(index + 1, { recipients: [customer(index + 1, fields)] })));
  await shop.settled();

  for (const [index, [, ...expected]] of cases.entries()) {
    expect(outcomes(await shop.tasks({ event: `order-${index + 1}` }))).toEqual(expected);
  }
  expect([...shop.postmark.received, ...shop.twilio.received]).toEqual([]);
});

it("fills in from the stored recipient, and keeps an event's own fields to that event", async () => {
  const shop = await openShop();
  await shop.client.recipients.put("ada", { email: "Ada@Example.COM", phone: "(202) 555-0123", optIn: ["sms"] });
  await shop.record(order(1, { recipients: [{ id: "ada", email: "gift@example.com" }] }));
  await shop.settled();
  await shop.record(order(2, { recipients: [{ id: "ada" }] }));
  await shop.settled();
  expect(shop.postmark.received.map(({ to }) => to)).toEqual(["gift@example.com", "ada@example.com"]);
  expect(shop.twilio.received.map(({ to }) => to)).toEqual(["+12025550123", "+12025550123"]);
});

it("fails a bad event alone, with its cause, and sends the rest of its page", async () => {
  const shop = await openShop();
  await shop.record(order(1), order(2, { type: "order.setled" }), order(3, { data: { orderId: "3" } }), order(4));
  await shop.settled();
  expect(outcomes(await shop.tasks({ event: "order-2" }))).toEqual([
    "email failed_terminal unknown_template",
    "sms failed_terminal unknown_template",
  ]);
  const unrendered = await shop.task("order-3");
  expect(unrendered).toMatchObject({ state: "failed_terminal", reason: "missing_variable" });
  expect(unrendered.history[0].detail).toContain("data.");
  expect(shop.postmark.received.map(({ to }) => to).sort()).toEqual([emailOf(1), emailOf(4)]);
});

it("sends a receipt ahead of an older notice, and still finishes the notice", async () => {
  const shop = await openShop({
    sms: false,
    roles: ["api"],
    config: { providers: { postmark: { batchSize: 10, concurrency: 1 } } },
  });
  await shop.record(order("notice", { recipients: range(1, 150).map((n) => customer(n)) }));
  await expandPage(shop.server.services, "bulk");
  await shop.record(range(1001, 1100).map((n) => order(n)));
  await expandPage(shop.server.services, "transactional");
  await shop.restart();

  expect(await shop.settled()).toEqual({ email: { delivered: 250 } });
  const isReceipt = shop.postmark.received.map(({ to }) => /customer\d{4}@/.test(to));
  expect(isReceipt.slice(0, 40)).not.toContain(false);
  expect(isReceipt.indexOf(false)).toBeLessThan(isReceipt.lastIndexOf(true));
});
