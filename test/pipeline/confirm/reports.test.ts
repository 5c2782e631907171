import { expect, it } from "vitest";
import { emailOf, openShop, order, phoneOf, range } from "../../support/shop.js";

const HOUR = 3_600_000;
const noPolls = (...channels) => ({
  channels: Object.fromEntries(channels.map((channel) => [channel, { poll: { first: "1h", cap: "1h" } }])),
});
const ORDERS = ["012", "021", "102", "120", "201", "210"].map((digits) => [...digits].map(Number));

it("merges a text's reports in every order, doubled and at once", async () => {
  const { getExpectedTwilioSignature } = await import("twilio/lib/webhooks/webhooks.js");
  const shop = await openShop({ email: false, callbacks: true, config: noPolls("sms") });
  shop.twilio.setFaults({ rates: { callback_lost: 1 } });
  await shop.record(range(0, 6).map((n) => order(n)));
  await expect.poll(() => shop.counts()).toEqual({ sms: { accepted: 7 } });

  const statuses = ["sending", "sent", "delivered"];
  const report = async (n, status) => {
    const [{ providerId, attemptId }] = shop.twilio.receivedBy(phoneOf(n));
    const url = `${shop.url}/callbacks/twilio?attempt=${attemptId}`;
    const fields = { AccountSid: shop.twilio.settings.accountSid, MessageSid: providerId, MessageStatus: status };
    const headers = { "x-twilio-signature": getExpectedTwilioSignature(shop.twilio.settings.authToken, url, fields) };
    expect((await fetch(url, { method: "POST", headers, body: new URLSearchParams(fields) })).ok).toBe(true);
  };
  await Promise.all([
    ...ORDERS.map(async (sequence, n) => {
      for (const step of sequence) await Promise.all([report(n, statuses[step]), report(n, statuses[step])]);
    }),
    ...[...statuses, ...statuses].map((status) => report(6, status)),
  ]);

  for (const n of range(0, 6)) {
    const { state, history } = await shop.task(`order-${n}`, "sms");
    expect(state).toBe("delivered");
    const reported = history.filter(({ source }) => source === "callback").map(({ code }) => code);
    expect(reported.sort()).toEqual(statuses.toSorted());
  }
});

it.each([[["delivered", "hard_bounce"]], [["hard_bounce", "delivered"]]])(
  "ends an email failed after %j, with both in its history",
  async (outcomes) => {
    const shop = await openShop({ sms: false, callbacks: true, config: noPolls("email") });
    shop.postmark.failNext("stuck");
    await shop.record(order(1));
    await shop.until("order-1", "email", { state: "accepted" });
    for (const outcome of outcomes) {
      shop.postmark.conclude(shop.postmark.received[0], outcome);
      await shop.postmark.callbacksSettled();
    }
    const task = await shop.task("order-1");
    expect(task).toMatchObject({ state: "failed_terminal", reason: "hard_bounce" });
    expect(task.history.filter(({ source }) => source === "callback").map(({ reason }) => reason)).toEqual(outcomes);
  },
);

it("stays delivered when the callback comes before the send's own answer", async () => {
  const shop = await openShop({ callbacks: true, config: noPolls("email", "sms") });
  shop.postmark.failNext("callback_early");
  shop.twilio.failNext("callback_early");
  await shop.record(order(1));
  await shop.settled();
  // A stop waits for the answers to be stored.
  await shop.restart();
  for (const channel of ["email", "sms"]) {
    const { state, history } = await shop.task("order-1", channel);
    expect(state).toBe("delivered");
    const delivered = history.findIndex(({ state }) => state === "delivered");
    expect(history.findIndex(({ source }) => source === "send")).toBeGreaterThan(delivered);
    expect(history.slice(delivered).filter(({ state }) => state !== "delivered")).toEqual([]);
  }
});

it("polls only those whose callbacks were lost, and leaves the last unconfirmed at the horizon", async () => {
  const shop = await openShop({ email: false, callbacks: true, config: noPolls("sms") });
  for (const n of [8, 9, 10]) shop.twilio.failRecipient(phoneOf(n), "callback_lost");
  shop.twilio.failRecipient(phoneOf(10), "stuck");
  await shop.record(range(1, 10).map((n) => order(n)));
  await expect.poll(() => shop.counts()).toEqual({ sms: { delivered: 7, accepted: 3 } });

  await shop.advance(5 * HOUR);
  await expect.poll(() => shop.counts()).toEqual({ sms: { delivered: 9, accepted: 1 } });
  await shop.advance(20 * HOUR);
  expect(await shop.settled()).toEqual({ sms: { delivered: 9, unconfirmed: 1 } });
  const polled = shop.twilio.received.filter(({ polls }) => polls > 0).map(({ to }) => to);
  expect(polled.sort()).toEqual([8, 9, 10].map(phoneOf));
  expect(shop.twilio.received).toHaveLength(10);
});

it("lets a late delivery improve on unconfirmed", async () => {
  const shop = await openShop({ sms: false, callbacks: true, config: noPolls("email") });
  shop.postmark.failNext("stuck");
  await shop.record(order(1));
  await shop.until("order-1", "email", { state: "accepted" });
  await shop.advance(73 * HOUR);
  await shop.until("order-1", "email", { state: "unconfirmed", reason: "horizon_passed" });
  shop.postmark.conclude(shop.postmark.receivedBy(emailOf(1))[0], "delivered");
  await shop.until("order-1", "email", { state: "delivered" });
});

it("takes no report from a caller without the provider's credentials", async () => {
  const shop = await openShop({ callbacks: true, config: noPolls("email", "sms") });
  shop.postmark.failNext("stuck");
  await shop.record(order(1, { channels: ["email"] }));
  const { providerId } = await shop.until("order-1", "email", { state: "accepted" });
  const post = (name, password) =>
    shop.request(
      "POST",
      `/callbacks/${name}`,
      { RecordType: "Delivery", MessageID: providerId, Recipient: emailOf(1) },
      { key: null, headers: { authorization: `Basic ${btoa(`anyone:${password}`)}` } },
    );
  expect((await post("postmark", "wrong")).status).toBe(401);
  expect((await post("twilio", "wrong")).status).toBe(401);
  expect((await post("nobody", "wrong")).status).toBe(404);
  expect((await shop.task("order-1")).state).toBe("accepted");

  expect((await post("postmark", shop.postmark.settings.callbackPassword)).status).toBeLessThan(300);
  expect((await shop.task("order-1")).state).toBe("delivered");
});
