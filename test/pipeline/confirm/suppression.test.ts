import { expect, it } from "vitest";
import { customer, emailOf, openShop, order, phoneOf, range } from "../../support/shop.js";

const DAY = 86_400_000;
const orderFor = (n, fields) => order(n, { recipients: [customer(1, fields)] });
const listed = async (shop) =>
  (await shop.client.suppressions.list()).items.map(({ address, reason }) => `${address} ${reason}`);

it("stops a queued receipt, and later ones, when the address bounces in another spelling", async () => {
  const shop = await openShop({ callbacks: true });
  shop.postmark.failNext("stuck");
  await shop.record(orderFor(1, { email: "Ann@Example.com" }));
  await shop.until("order-1", "email", { state: "accepted" });
  await shop.until("order-1", "sms", { state: "delivered" });
  const sendAt = new Date(Date.now() + 600_000).toISOString();
  await shop.record({ ...orderFor(2, { email: "ann@example.com" }), sendAt });
  await shop.until("order-2", "email", { state: "queued" });

  shop.postmark.conclude(shop.postmark.received[0], "hard_bounce");
  await shop.until("order-1", "email", { state: "failed_terminal", reason: "hard_bounce" });
  await shop.advance(600_000);
  await shop.record(orderFor(3, { email: " ANN@example.com" }));
  expect(await shop.settled()).toEqual({
    email: { failed_terminal: 1, skipped_suppression: 2 },
    sms: { delivered: 3 },
  });
  expect(shop.postmark.received).toHaveLength(1);
});

it("suppresses for a mailbox that does not exist, never for a policy refusal, and audits operators", async () => {
  const shop = await openShop({ email: ["smtp"], sms: false });
  for (const n of range(1, 5))
    shop.smtp.refuse({ stage: "data", reply: "550 5.7.1 Refused by policy", to: emailOf(n) });
  shop.smtp.refuse({ stage: "rcpt", reply: "550 5.1.1 No such user", to: emailOf(6) });
  await shop.record(range(1, 6).map((n) => order(n)));
  expect(await shop.settled()).toEqual({ email: { failed_terminal: 6 } });
  expect(await listed(shop)).toEqual([`${emailOf(6)} hard_bounce`]);

  expect((await shop.cli(["suppressions", "add", emailOf(7)])).code).toBe(0);
  expect((await shop.cli(["suppressions", "lift", emailOf(6).toUpperCase()])).code).toBe(0);
  const { stdout } = await shop.cli(["suppressions", "list"]);
  expect([stdout.includes(emailOf(7)), stdout.includes(emailOf(6))]).toEqual([true, false]);
  const { items } = await shop.client.audit.list();
  expect(items.map(({ action }) => action)).toEqual(["suppression.lift", "suppression.add"]);
  expect(JSON.stringify(items)).not.toContain("@example.com");
});

it("suppresses nobody when the sender is refused", async () => {
  const shop = await openShop();
  shop.postmark.failNext("reject_sender");
  shop.twilio.failNext("reject_sender");
  await shop.record(order(1));
  expect(await shop.settled()).toEqual({ email: { delivered: 1 }, sms: { delivered: 1 } });
  expect(await listed(shop)).toEqual([]);
});

it("leaves a task delivered after a complaint, and suppresses the address", async () => {
  const shop = await openShop({ sms: false, callbacks: true });
  shop.postmark.failNext("complaint");
  await shop.record(order(1));
  await expect.poll(() => listed(shop)).toEqual([`${emailOf(1)} complaint`]);
  expect((await shop.task("order-1")).state).toBe("delivered");
});

it("suppresses at the third soft bounce, for seven days", async () => {
  const shop = await openShop({ sms: false });
  shop.postmark.failRecipient(emailOf(1), "soft_bounce", 3);
  const reasons = [];
  for (const n of range(1, 5)) {
    if (n === 5) await shop.advance(7 * DAY);
    await shop.record(orderFor(n));
    await shop.settled();
    reasons.push((await shop.task(`order-${n}`)).reason);
  }
  expect(reasons).toEqual(["soft_bounce", "soft_bounce", "soft_bounce", "suppressed_soft_bounce", "delivered"]);
});

it("obeys STOP and START, and START leaves an operator's suppression in force", async () => {
  const shop = await openShop({ email: false, callbacks: true });
  const outcomeOf = async (n) => {
    await shop.record(orderFor(n));
    await shop.settled();
    return (await shop.task(`order-${n}`, "sms")).reason;
  };
  await shop.twilio.reply(phoneOf(1), "Stop");
  expect(await outcomeOf(1)).toBe("suppressed_opted_out");
  await shop.twilio.reply(phoneOf(1), "START");
  expect(await outcomeOf(2)).toBe("delivered");
  await shop.client.suppressions.add({ channel: "sms", address: phoneOf(1) });
  await shop.twilio.reply(phoneOf(1), "START");
  expect(await outcomeOf(3)).toBe("suppressed_manual");
});

it("copies the provider's own list on a schedule", async () => {
  const shop = await openShop({ sms: false, config: { providers: { postmark: { syncSuppressionsEvery: "200ms" } } } });
  shop.postmark.suppress(emailOf(1), "complaint");
  await expect.poll(() => listed(shop)).toEqual([`${emailOf(1)} complaint`]);
  await shop.record(order(1));
  expect(await shop.settled()).toEqual({ email: { skipped_suppression: 1 } });
  expect(shop.postmark.counts.requests).toBe(0);
});

it.each([
  ["recipient_cap", { perRecipient: "3/1h" }, (n) => customer(n, { phone: phoneOf(1) })],
  ["recipient_cap", { perRecipient: "3/1h" }, (n) => customer(n, { id: "one" })],
  ["prefix_cap", { perPrefix: "3/1h" }, (n) => customer(n)],
  ["segment_cap", { segments: "3/1h" }, (n) => customer(n * 1000)],
])("skips texts as %s past %j, until its window has passed", async (reason, limits, recipient) => {
  const shop = await openShop({ config: { expand: { pageSize: 2 }, channels: { sms: { limits } } } });
  await shop.record(range(1, 8).map((n) => order(n, { recipients: [recipient(n)] })));
  expect(await shop.settled()).toEqual({ email: { delivered: 8 }, sms: { delivered: 3, skipped_policy: 5 } });
  expect(await shop.tasks({ reason })).toHaveLength(5);

  await shop.advance(64 * 60_000);
  await shop.record(order(9, { recipients: [recipient(9)] }));
  await shop.until("order-9", "sms", { state: "delivered" });
  expect(shop.twilio.received).toHaveLength(4);
});
