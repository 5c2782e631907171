import { expect, it } from "vitest";
import { emailOf, openShop, order, phoneOf, range } from "../../support/shop.js";

const MINUTE = 60_000;
const states = ({ history }) => history.map(({ state }) => state).filter((state, n, all) => state !== all[n - 1]);
const policy = (channel, onUncertain) => ({ channels: { [channel]: { onUncertain } } });
const lookedUp = (shop, simulator, times) =>
  expect.poll(() => shop[simulator].counts.lookUps).toBeGreaterThanOrEqual(times);

it.each(["accept_then_hang", "accept_then_reset", "accept_then_500", "accept_then_garble"])(
  "finds what the providers took despite %s, with no second copy and no failover",
  async (fault) => {
    const timeout = fault === "accept_then_hang" ? "1s" : "30s";
    const config = { providers: { postmark: { timeout }, twilio: { timeout } } };
    const shop = await openShop({ email: ["postmark", "smtp"], config });
    shop.postmark.failNext(fault);
    shop.twilio.failNext(fault);
    await shop.record(order(1));

    expect(await shop.settled()).toEqual({ email: { delivered: 1 }, sms: { delivered: 1 } });
    for (const channel of ["email", "sms"]) {
      const task = await shop.task("order-1", channel);
      expect(states(task)).toContain("uncertain");
      expect(task).toMatchObject({ attempts: 1, possibleDuplicate: false });
    }
    expect([shop.postmark, shop.twilio, shop.smtp].map(({ received }) => received.length)).toEqual([1, 1, 0]);
  },
);

it("holds an SMTP message whose final dot got no answer, and does not fail over", async () => {
  const shop = await openShop({
    email: ["smtp", "postmark"],
    sms: false,
    config: { providers: { smtp: { timeout: "2s" } } },
  });
  shop.smtp.failNext("accept_then_hang");
  await shop.record(order(1));
  await shop.until("order-1", "email", { state: "uncertain", reason: "held_for_operator" });
  await shop.advance(73 * 60 * MINUTE);
  await shop.until("order-1", "email", { state: "unconfirmed", attempts: 1 });
  expect([shop.smtp.received.length, shop.postmark.received.length]).toEqual([1, 0]);
});

it("simply retries an SMTP message whose body had not left", async () => {
  const shop = await openShop({ email: ["smtp"], sms: false });
  shop.smtp.refuse({ stage: "rcpt", reply: "drop" });
  await shop.record(order(1));
  const task = await shop.until("order-1", "email", { state: "handed_off", attempts: 2, possibleDuplicate: false });
  expect(states(task)).not.toContain("uncertain");
});

it("sends again only after empty look-ups over the whole settle time, and marks it", async () => {
  const shop = await openShop({ sms: false });
  shop.postmark.failNext("reset");
  await shop.record(order(1));
  await lookedUp(shop, "postmark", 3);
  await shop.advance(14 * MINUTE);
  await lookedUp(shop, "postmark", shop.postmark.counts.lookUps + 2);
  expect(await shop.task("order-1")).toMatchObject({ state: "uncertain", attempts: 1 });

  await shop.advance(2 * MINUTE);
  const task = await shop.until("order-1", "email", { state: "delivered", attempts: 2, possibleDuplicate: true });
  expect(task.history.map(({ reason }) => reason)).toContain("not_found");
  expect(shop.postmark.received).toHaveLength(1);
});

it("says that a message may have arrived, when look-ups missed it and it was then not sent again", async () => {
  const shop = await openShop({ sms: false });
  shop.postmark.setFaults({ searchLagMs: 1000 * MINUTE });
  for (const n of range(1, 3)) shop.postmark.failRecipient(emailOf(n), "accept_then_reset");
  const expiresAt = new Date(Date.now() + 10 * MINUTE).toISOString();
  await shop.record(order(1), order(2), order(3, { expiresAt }));
  for (const n of range(1, 3)) await shop.until(`order-${n}`, "email", { state: "uncertain" });
  await shop.client.suppressions.add({ channel: "email", address: emailOf(1) });
  await shop.client.events.cancel("order-2");
  await shop.advance(16 * MINUTE);

  for (const [n, state] of [
    [1, "skipped_suppression"],
    [2, "cancelled"],
    [3, "failed_terminal"],
  ]) {
    await shop.until(`order-${n}`, "email", { state, attempts: 1 });
    const [task] = (await shop.client.support.explain(`order-${n}`, `cus_${n}`)).tasks;
    expect(shop.postmark.receivedBy(emailOf(n))).toHaveLength(1);
    expect(task.mayHaveArrived).toBe(true);
    expect(task.happened).toContain("It may still have arrived: an earlier attempt got no clear answer");
  }
});

it("takes a failed search for no evidence", async () => {
  const shop = await openShop({ sms: false });
  shop.postmark.failNext("accept_then_reset");
  shop.postmark.setFaults({ rates: { query_error: 1 } });
  await shop.record(order(1));
  await shop.until("order-1", "email", { state: "uncertain" });
  await shop.advance(60 * MINUTE);
  const failed = shop.postmark.counts.faults.query_error ?? 0;
  await expect.poll(() => shop.postmark.counts.faults.query_error).toBeGreaterThan(failed + 3);
  shop.postmark.clearFaults();
  await shop.until("order-1", "email", { state: "delivered", attempts: 1 });
});

it("under `hold` waits for an operator, and still notices a late sighting", async () => {
  const shop = await openShop({ sms: false, config: policy("email", "hold") });
  shop.postmark.failNext("accept_then_reset");
  shop.postmark.setFaults({ searchLagMs: 1000 * MINUTE });
  await shop.record(order(1));
  await shop.until("order-1", "email", { state: "uncertain", reason: "held_for_operator" });
  await shop.advance(60 * MINUTE);
  await lookedUp(shop, "postmark", shop.postmark.counts.lookUps + 3);
  shop.postmark.clearFaults();
  await shop.until("order-1", "email", { state: "delivered", attempts: 1 });
});

it("under `resend` sends once more where the provider cannot be asked, and only once", async () => {
  const shop = await openShop({ email: ["smtp"], sms: false, config: policy("email", "resend") });
  shop.smtp.failRecipient(emailOf(1), "accept_then_reset");
  await shop.record(order(1));
  await shop.until("order-1", "email", { state: "uncertain", attempts: 1 });
  await shop.advance(16 * MINUTE);
  await shop.until("order-1", "email", { state: "uncertain", attempts: 2, possibleDuplicate: true });
  await shop.advance(16 * MINUTE);
  await shop.until("order-1", "email", { reason: "held_for_operator", attempts: 2 });
  expect(shop.smtp.received).toHaveLength(2);
});

it("does not mistake an earlier text with the same words for the one in doubt", async () => {
  const shop = await openShop({ email: false });
  await shop.record(order(1));
  await shop.settled();
  shop.twilio.failNext("reset");
  await shop.record(order(1, { id: "again" }));
  await lookedUp(shop, "twilio", 2);
  await shop.advance(16 * MINUTE);
  await shop.until("again", "sms", { state: "delivered", attempts: 2 });
  expect(shop.twilio.receivedBy(phoneOf(1))).toHaveLength(2);
});

it("keeps a lease alive through a request that outlasts it", async () => {
  const shop = await openShop({ sms: false, config: { lease: "3s" } });
  shop.postmark.setFaults({ latencyMs: 4500 });
  await shop.record(range(1, 3).map((n) => order(n)));
  await shop.settled();
  expect(states(await shop.task("order-1"))).toEqual(["queued", "in_flight", "accepted", "delivered"]);
});
