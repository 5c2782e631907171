import { describe, expect, inject, it } from "vitest";
import { emailOf, openShop, order, phoneOf, range } from "../../support/shop.js";

describe.each([
  ["the embedded database", null],
  ["the shared database", inject("postgresUrl")],
])("on %s", (_, databaseUrl) => {
  it("turns each order into one email and one text, and follows both to delivery", async () => {
    const shop = await openShop({ databaseUrl });
    await shop.record(range(1, 30).map((n) => order(n, { batch: "march" })));

    expect(await shop.settled()).toEqual({ email: { delivered: 30 }, sms: { delivered: 30 } });
    expect(shop.postmark.received.map(({ to }) => to).sort()).toEqual(range(1, 30).map(emailOf).sort());
    expect(shop.twilio.received.map(({ to }) => to).sort()).toEqual(range(1, 30).map(phoneOf).sort());
    expect(await shop.client.batches.get("march")).toMatchObject({
      done: true,
      unexpanded: 0,
      counts: { email: { delivered: 30 }, sms: { delivered: 30 } },
    });

    const task = await shop.task("order-7");
    const [received] = shop.postmark.receivedBy(emailOf(7));
    expect(task.history.map(({ state }) => state).filter((state, n, all) => state !== all[n - 1])).toEqual([
      "queued",
      "in_flight",
      "accepted",
      "delivered",
    ]);
    expect(task).toMatchObject({ attempts: 1, providerId: received.providerId, idempotencyKey: "order-7/cus_7/email" });
    expect(task.attemptLog[0].id).toBe(received.attemptId);
    expect(task.message).toMatchObject({ subject: received.subject, text: received.text, html: received.html });
    expect(shop.logs.filter(({ level }) => level !== "info")).toEqual([]);
  });
});

it("confirms by callback, without polling", async () => {
  const slow = { poll: { first: "1h" } };
  const shop = await openShop({ callbacks: true, config: { channels: { email: slow, sms: slow } } });
  await shop.record(range(1, 10).map((n) => order(n)));
  expect(await shop.settled()).toEqual({ email: { delivered: 10 }, sms: { delivered: 10 } });
  expect(shop.postmark.counts.polls + shop.twilio.counts.polls).toBe(0);
});

it("calls plain SMTP handed off, never delivered", async () => {
  const shop = await openShop({ email: ["smtp"], sms: false });
  await shop.record(order(1));
  expect(await shop.settled()).toEqual({ email: { handed_off: 1 } });
  expect(shop.smtp.received).toHaveLength(1);
});
