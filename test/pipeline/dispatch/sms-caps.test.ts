import { readFileSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { chargeSmsCaps } from "../../../src/channels/sms/caps.js";
import { Dispatcher } from "../../../src/pipeline/dispatch/dispatcher.js";
import { expandPage } from "../../../src/pipeline/expand/expand.js";
import { customer, openShop, order, phoneOf, range } from "../../support/shop.js";

const HOUR = 3_600_000;
const inHours = (hours) => new Date(Date.now() + hours * HOUR).toISOString();
const text = (id, fields, n = 1) => order(id, { recipients: [customer(n)], ...fields });
const cappedShop = (limits, options) =>
  openShop({ email: false, config: { channels: { sms: { limits } } }, ...options });

it("counts scheduled texts when each is sent, under the default caps", async () => {
  const shop = await cappedShop({});
  await shop.record(range(1, 12).map((day) => text(day, { sendAt: inHours(24 * day) })));
  await shop.record(range(13, 24).map((n) => text(n, { sendAt: inHours(24) }, 2)));
  await expect.poll(() => shop.counts()).toEqual({ sms: { queued: 24 } });

  await shop.advance(24 * HOUR);
  await expect.poll(() => shop.counts()).toEqual({ sms: { delivered: 11, skipped_policy: 2, queued: 11 } });
  for (const day of range(2, 12)) {
    await shop.advance(24 * HOUR);
    await shop.until(`order-${day}`, "sms", { state: "delivered" });
  }
  expect([1, 2].map((n) => shop.twilio.receivedBy(phoneOf(n)).length)).toEqual([12, 10]);
});

it("charges nothing for what expires or is cancelled, and a retry or a replay only once", async () => {
  const shop = await cappedShop({ perRecipient: "2/1h" });
  await shop.record(text(1, { expiresAt: inHours(-1) }), text(2, { sendAt: inHours(1) }));
  await shop.until("order-2", "sms", { state: "queued" });
  await shop.client.events.cancel("order-2");
  shop.twilio.failNext("unavailable");
  await shop.record(text(3));
  const { version } = await shop.until("order-3", "sms", { state: "delivered", attempts: 2 });

  const replay = (version) =>
    shop.request("POST", "/v1/events/order-3/recipients/cus_1/replay", {
      channel: "sms",
      version,
      allowDuplicate: true,
      approvedBy: "support",
      reason: "The customer asked",
    });
  expect((await replay(version)).status).toBeLessThan(300);
  const replayed = await shop.until("order-3", "sms", { state: "delivered", attempts: 3 });
  expect(JSON.stringify((await replay(replayed.version)).body)).toContain("as many texts as the cap allows");
  await shop.record(text(4));
  await shop.until("order-4", "sms", { reason: "recipient_cap" });
  expect(shop.twilio.received).toHaveLength(2);
});

it("holds a cap across workers, and lets a refused text use up no other cap", async () => {
  const shop = await cappedShop({ perRecipient: "5/1h", perPrefix: "8/1h" });
  await shop.start({ roles: ["expand", "dispatch"] });
  await shop.record(range(1, 60).map((n) => text(n)));
  expect(await shop.settled()).toEqual({ sms: { delivered: 5, skipped_policy: 55 } });
  await shop.record(range(61, 70).map((n) => text(n, {}, n)));
  await shop.settled();
  expect(shop.twilio.received).toHaveLength(8);
});

it("sends to others while a frozen worker is in the middle of a charge", async () => {
  const shop = await cappedShop({});
  const { limits } = shop.server.services.config.channels.sms;
  await shop.db.transaction(async (frozen) => {
    await chargeSmsCaps(frozen, limits, [
      { tenant: "default", recipientId: "cus_1", address: phoneOf(1), segments: 1 },
    ]);
    await shop.record(text(1, {}, 5000));
    await expect.poll(() => shop.twilio.received).toHaveLength(1);
  });
});

it("does not spend a stopped provider's probe on a text that a cap refuses", async () => {
  const shop = await cappedShop({ perRecipient: "1/1h" }, { roles: ["api", "expand", "confirm"] });
  const stopping = new AbortController();
  onTestFinished(() => stopping.abort());
  const dispatcher = new Dispatcher(shop.server.services, "sms", stopping.signal);
  await shop.record(text(1));
  await shop.until("order-1", "sms", { state: "queued" });
  await dispatcher.pass();
  await shop.until("order-1", "sms", { state: "delivered" });

  await shop.db.query("update counterfoil.provider_states set status = 'breaker_open', hold_until = counterfoil.now()");
  for (const event of [text(2), text(3, {}, 2)]) {
    await shop.record(event);
    await shop.until(event.id, "sms", { state: "queued" });
  }
  await dispatcher.pass();
  await dispatcher.drain();
  expect(shop.twilio.received.map(({ to }) => to)).toEqual([1, 2].map(phoneOf));
  expect((await shop.task("order-2", "sms")).state).toBe("queued");
});

it("keeps what the first release counted, and does not charge again the texts that it queued", async () => {
  const shop = await cappedShop({ perRecipient: "2/1h" }, { roles: ["api", "confirm"] });
  const { services } = shop.server;
  await shop.record(text(1), text(2));
  while ((await expandPage(services, "transactional")).hasMore);

  // Puts the caps' storage back as that release had it, with both texts charged, and copies it again.
  const key = `n${(await shop.db.query("select address_hash from counterfoil.tasks"))[0].address_hash.toString("base64url", 0, 15)}`;
  await shop.db.query(`
    create table counterfoil.sms_usage (key text, expires_at timestamptz, used integer);
    insert into counterfoil.sms_usage values ('${key}', now() + interval '1 hour', 2)`);
  for (const step of ["32_cap_usage", "34_precharged_texts"]) {
    await shop.db.query(readFileSync(`migrations/0007_storage/${step}.backfill.sql`, "utf8"), [null]);
  }

  await shop.record(text(3));
  await expandPage(services, "transactional");
  const stopping = new AbortController();
  onTestFinished(() => stopping.abort());
  await new Dispatcher(services, "sms", stopping.signal).pass();
  await shop.settled();
  expect((await shop.tasks()).map(({ reason }) => reason)).toEqual(["delivered", "delivered", "recipient_cap"]);
  expect(shop.twilio.received).toHaveLength(2);
});
