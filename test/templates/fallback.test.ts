import { describe, expect, it } from "vitest";
import { customer, emailOf, openShop, order, phoneOf } from "../support/shop.js";
import { HOUR, MINUTE, setClock, smsObjective } from "./clock.js";

const WAITING = { state: "queued", reason: "awaiting_fallback", nextAt: null };
const NOT_NEEDED = { state: "skipped_policy", reason: "fallback_not_needed" };

async function fallbackShop(options) {
  const shop = await openShop(options);
  await shop.client.templates.put("alert", {
    email: { subject: "Alert", text: "Order {{data.orderId}}" },
    sms: { text: "Alert", fallback: true },
  });
  return shop;
}

const alert = (n, recipient = {}, fields = {}) =>
  order(n, { type: "alert", recipients: [customer(n, recipient)], ...fields });
const texted = (shop) => shop.twilio.received.map(({ to }) => to).sort();

it("texts only those whose email was skipped or finally failed", async () => {
  const shop = await fallbackShop();
  shop.postmark.failRecipient(emailOf(2), "reject");
  shop.postmark.failRecipient(emailOf(3), "hard_bounce");
  await shop.client.suppressions.add({ channel: "email", address: emailOf(4), reason: "manual" });
  await shop.record(
    ...[1, 2, 3, 4].map((n) => alert(n)),
    alert(5, { email: undefined }),
    alert(6, {}, { data: {} }),
    alert(7, {}, { channels: ["sms"] }),
    alert(8, { email: undefined, optIn: [] }),
  );
  expect((await shop.settled()).sms).toEqual({ delivered: 6, skipped_policy: 1, skipped_preference: 1 });
  expect(texted(shop)).toEqual([2, 3, 4, 5, 6, 7].map(phoneOf));
  expect(await shop.task("order-1", "sms")).toMatchObject(NOT_NEEDED);
  const { history } = await shop.task("order-3", "sms");
  expect(history.slice(0, 3).map(({ reason }) => reason)).toEqual(["awaiting_fallback", "fallback_needed", "leased"]);
});

it("waits through the email's retries, past its own horizon, and starts its objective when it is called on", async () => {
  const channels = { email: { retry: { base: "10m", cap: "10m" }, horizon: "5h" }, sms: { horizon: "1h" } };
  const shop = await fallbackShop({ config: { channels } });
  shop.postmark.setFaults({ rates: { unavailable: 1 } });
  await shop.record(alert(1));
  await shop.until("order-1", "email", { state: "retry_wait" });
  await shop.advance(2 * HOUR);
  await shop.until("order-1", "email", { state: "retry_wait", attempts: 2 });
  expect(await shop.task("order-1", "sms")).toMatchObject(WAITING);
  expect(await smsObjective(shop)).toEqual({ eligible: 0, good: 0 });

  await shop.advance(4 * HOUR);
  expect(await shop.settled()).toEqual({ email: { failed_terminal: 1 }, sms: { delivered: 1 } });
  expect(await smsObjective(shop)).toEqual({ eligible: 1, good: 1 });
});

it("texts when the email was found absent, sent again, and bounced", async () => {
  const shop = await fallbackShop();
  shop.postmark.failNext("reset");
  await shop.record(alert(1));
  await shop.until("order-1", "email", { state: "uncertain" });
  shop.postmark.failRecipient(emailOf(1), "hard_bounce");
  await shop.advance(HOUR);
  await shop.settled();
  expect(await shop.task("order-1", "email")).toMatchObject({ reason: "hard_bounce", attempts: 2 });
  expect(texted(shop)).toEqual([phoneOf(1)]);
});

describe("never texts while the email may have arrived", () => {
  it.each([
    ["postmark", "stuck", "accepted"],
    ["smtp", "accept_then_reset", "uncertain"],
  ])("through %s, after %s", async (type, fault, state) => {
    const shop = await fallbackShop({ email: [type] });
    shop[type].failNext(fault);
    await shop.record(alert(1));
    await shop.until("order-1", "email", { state });
    expect(await shop.task("order-1", "sms")).toMatchObject(WAITING);

    await shop.advance(73 * HOUR);
    expect(await shop.settled()).toEqual({ email: { unconfirmed: 1 }, sms: { skipped_policy: 1 } });
    expect(texted(shop)).toEqual([]);
  });

  it("when a second copy is refused, and the first is unaccounted for", async () => {
    const shop = await fallbackShop({ email: ["smtp"], config: { channels: { email: { onUncertain: "resend" } } } });
    shop.smtp.failNext("accept_then_reset");
    await shop.record(alert(1));
    await shop.until("order-1", "email", { state: "uncertain" });
    shop.smtp.failRecipient(emailOf(1), "reject");
    await shop.advance(20 * MINUTE);
    await shop.settled();
    expect(await shop.task("order-1", "email")).toMatchObject({ attempts: 2 });
    expect(await shop.task("order-1", "sms")).toMatchObject(NOT_NEEDED);
  });

  it("when the email is replayed while the text waits for morning", async () => {
    const shop = await fallbackShop({ config: { channels: { sms: { quietHours: { from: "21:00", to: "08:00" } } } } });
    await setClock(shop, "2041-06-01T23:00:00Z");
    shop.postmark.failNext("reject");
    shop.postmark.failNext("stuck");
    await shop.record(alert(1));
    await shop.until("order-1", "sms", { reason: "quiet_hours" });

    const { version } = await shop.task("order-1", "email");
    const replay = { channel: "email", version, approvedBy: "support", reason: "The customer asked" };
    expect((await shop.request("POST", "/v1/events/order-1/recipients/cus_1/replay", replay)).status).toBeLessThan(300);
    await shop.until("order-1", "email", { state: "accepted" });
    expect(await shop.task("order-1", "sms")).toMatchObject(WAITING);

    await setClock(shop, "2041-06-02T09:00:00Z");
    shop.postmark.conclude(shop.postmark.received[0], "hard_bounce");
    expect(await shop.settled()).toEqual({ email: { failed_terminal: 1 }, sms: { delivered: 1 } });
  });
});

it("keeps to the event's sendAt, and is cancelled with the event", async () => {
  const shop = await fallbackShop();
  await setClock(shop, "2041-06-01T12:00:00Z");
  const sendAt = "2041-06-02T12:00:00.000Z";
  await shop.record(alert(1, { email: undefined }, { sendAt }), alert(2, {}, { sendAt }));
  await shop.until("order-1", "sms", { state: "queued", nextAt: sendAt });
  await shop.until("order-2", "sms", WAITING);
  await shop.request("POST", "/v1/events/order-2/cancel");

  await setClock(shop, sendAt);
  expect((await shop.settled()).sms).toEqual({ delivered: 1, cancelled: 1 });
  expect(texted(shop)).toEqual([phoneOf(1)]);
});

it("counts against the abuse caps only when it is needed", async () => {
  const shop = await fallbackShop({ config: { channels: { sms: { limits: { perRecipient: "1/1h" } } } } });
  const reasons = [];
  for (const [n, email] of [emailOf(1), undefined, undefined].entries()) {
    await shop.record(alert(1, { email }, { id: `alert-${n}` }));
    await shop.settled();
    reasons.push((await shop.task(`alert-${n}`, "sms")).reason);
  }
  expect(reasons).toEqual(["fallback_not_needed", "delivered", "recipient_cap"]);
});
