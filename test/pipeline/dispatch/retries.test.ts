import { expect, it } from "vitest";
import { describeWith } from "../../support/programs.js";
import { emailOf, openShop, order, phoneOf, range } from "../../support/shop.js";

const HOUR = 3_600_000;
const orders = (from, to) => range(from, to).map((n) => order(n));
const recipientsOf = ({ received }) => received.map(({ to }) => to).sort();
const statusOf = async (shop, name) =>
  (await shop.db.query("select status from counterfoil.provider_states where name = $1", [name]))[0].status;

it("waits out an hour over quota, and repeats nothing that was taken", async () => {
  const shop = await openShop({
    email: ["smtp"],
    sms: false,
    config: { providers: { smtp: { concurrency: 1 } }, channels: { email: { retry: { maxAttempts: 2 } } } },
  });
  shop.smtp.setFaults({ quota: 45 });
  await shop.record(orders(1, 68));
  await expect.poll(() => statusOf(shop, "smtp")).toBe("breaker_open");
  await expect.poll(async () => (await shop.counts()).email.handed_off).toBe(45);
  const refusals = shop.smtp.counts.requests;
  await expect.poll(() => shop.smtp.counts.requests).toBeGreaterThan(refusals + 2);

  const waiting = (await shop.tasks()).filter(({ state }) => state !== "handed_off");
  expect(waiting).toHaveLength(23);
  expect(waiting.filter(({ closedAt, nextAt }) => closedAt !== null || nextAt === null)).toEqual([]);
  expect(waiting.map(({ reason }) => reason)).toContain("provider_over_quota");

  // Stopped, so that the jump cannot end a probe's lease.
  await shop.server.stop();
  shop.smtp.clearFaults();
  await shop.restart({ roles: ["api"] });
  await shop.advance(HOUR);
  await shop.restart();
  expect(await shop.settled()).toEqual({ email: { handed_off: 68 } });
  expect(recipientsOf(shop.smtp)).toEqual(range(1, 68).map(emailOf).sort());
});

it("keeps events while the provider refuses connections, across a restart", async () => {
  const shop = await openShop({ sms: false });
  await shop.postmark.stop();
  await shop.record(orders(1, 3));
  for (const n of [1, 2, 3]) expect(await shop.client.events.get(`order-${n}`)).toMatchObject({ done: false });
  await shop.until("order-1", "email", { state: "retry_wait", reason: "provider_unreachable" });
  await shop.restart();
  await shop.postmark.start();
  expect(await shop.settled()).toEqual({ email: { delivered: 3 } });
  expect(recipientsOf(shop.postmark)).toEqual([1, 2, 3].map(emailOf));
});

it("retries a 503, honours Retry-After, and sends the same bytes once", async () => {
  const shop = await openShop({ sms: false });
  shop.postmark.setFaults({ retryAfterSeconds: 30 });
  shop.postmark.failNext("unavailable");
  shop.postmark.failNext("throttle");
  await shop.record(order(1));
  const waiting = await shop.until("order-1", "email", { state: "retry_wait", reason: "provider_throttled" });
  expect(Date.parse(waiting.nextAt) - Date.parse(waiting.attemptLog[1].startedAt)).toBeGreaterThanOrEqual(30_000);

  await shop.client.templates.put("order.settled", { email: { subject: "Changed", text: "Changed" } });
  await shop.advance(30_000);
  const task = await shop.until("order-1", "email", { state: "delivered", attempts: 3, possibleDuplicate: false });
  const [, second, third] = task.attemptLog.map(({ startedAt }) => Date.parse(startedAt));
  expect(third - second).toBeGreaterThanOrEqual(30_000);
  expect(shop.postmark.received).toMatchObject([{ subject: waiting.message.subject, html: waiting.message.html }]);
});

it("gives a bad number and an opted-out one an attempt and a reason each, and suppresses only texts", async () => {
  const shop = await openShop({ config: { providers: { twilio: { syncSuppressionsEvery: false } } } });
  shop.twilio.failRecipient(phoneOf(3), "invalid_address");
  shop.twilio.suppress(phoneOf(4), "opted_out");
  await shop.record(orders(1, 10));

  expect(await shop.settled()).toEqual({ email: { delivered: 10 }, sms: { delivered: 8, failed_terminal: 2 } });
  expect((await shop.tasks()).map(({ attempts }) => attempts)).toEqual(Array(20).fill(1));
  expect((await shop.task("order-3", "sms")).reason).toBe("invalid_address");
  expect((await shop.task("order-4", "sms")).reason).toBe("recipient_opted_out");
  const { items } = await shop.client.suppressions.list();
  expect(items.map(({ channel, address }) => `${channel} ${address}`).sort()).toEqual(
    [3, 4].map((n) => `sms ${phoneOf(n)}`),
  );
  expect(await shop.db.query("select from counterfoil.provider_states where fault_at is not null")).toEqual([]);
});

it("gives up on one message after its attempts, with growing waits", async () => {
  const retry = { maxAttempts: 4, base: "40ms", cap: "1s" };
  const shop = await openShop({ email: ["smtp"], sms: false, config: { channels: { email: { retry } } } });
  shop.smtp.refuse({ stage: "rcpt", reply: "450 4.2.0 Greylisted", to: emailOf(1) });
  await shop.record(orders(1, 2));
  expect(await shop.settled()).toEqual({ email: { failed_terminal: 1, handed_off: 1 } });
  const task = await shop.task("order-1");
  expect(task).toMatchObject({ reason: "attempts_exhausted", attempts: 4 });
  const starts = task.attemptLog.map(({ startedAt }) => Date.parse(startedAt));
  for (const n of [1, 2, 3]) expect(starts[n] - starts[n - 1]).toBeGreaterThanOrEqual(20 * 2 ** (n - 1));
  expect((await shop.client.suppressions.list()).items).toEqual([]);
});

it("pauses a provider for its account, fails nothing, and probes until it works", async () => {
  const shop = await openShop({ sms: false, config: { channels: { email: { retry: { maxAttempts: 1 } } } } });
  shop.postmark.revokeCredentials();
  await shop.record(orders(1, 5));
  await expect.poll(() => statusOf(shop, "postmark")).toBe("account_paused");
  await expect.poll(async () => Math.max(...(await shop.tasks()).map(({ attempts }) => attempts))).toBeGreaterThan(1);
  shop.postmark.restoreCredentials();
  expect(await shop.settled()).toEqual({ email: { delivered: 5 } });
  expect(await statusOf(shop, "postmark")).toBe("ok");
  expect((await shop.client.suppressions.list()).items).toEqual([]);
});

it("fails over while the breaker is open, and comes back", async () => {
  const config = { providers: { postmark: { breaker: { failures: 2 } } } };
  const shop = await openShop({ email: ["postmark", "smtp"], sms: false, config });
  await shop.postmark.stop();
  await shop.record(orders(1, 20));
  expect(await shop.settled()).toEqual({ email: { handed_off: 20 } });

  await shop.postmark.start();
  let n = 20;
  await expect
    .poll(async () => {
      await shop.record(order(++n));
      return statusOf(shop, "postmark");
    })
    .toBe("ok");
  await shop.record(order(++n));
  await shop.settled();
  expect(shop.postmark.receivedBy(emailOf(n))).toHaveLength(1);
  expect([...recipientsOf(shop.postmark), ...recipientsOf(shop.smtp)].sort()).toEqual(range(1, n).map(emailOf).sort());
});

it("sends email while every request to the SMS provider hangs", async () => {
  const shop = await openShop({ config: { providers: { twilio: { timeout: "1h" } } } });
  shop.twilio.setFaults({ rates: { hang: 1 } });
  await shop.record(orders(1, 200));
  await expect.poll(async () => (await shop.counts()).email).toEqual({ delivered: 200 });
  expect(Object.keys((await shop.counts()).sms).sort()).toEqual(["in_flight", "queued"]);
});

describeWith("postgres", "with several workers", () => {
  it("shares one rate limit among them", async () => {
    // Next to nothing comes back while the test runs: what is sent is the bucket, and what the clock is moved by.
    const shop = await openShop({ sms: false, config: { providers: { postmark: { ratePerSecond: 0.001 } } } });
    await Promise.all([shop.start(), shop.start()]);
    await shop.record(orders(1, 10));
    for (const sent of [1, 2, 3]) {
      await expect.poll(async () => (await shop.counts()).email).toEqual({ delivered: sent, queued: 10 - sent });
      expect(shop.postmark.received).toHaveLength(sent);
      await shop.advance(1_000_000);
    }
  });
});
