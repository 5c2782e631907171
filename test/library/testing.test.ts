import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { recordEvent } from "../../src/sdk/index.js";
import { createTestCounterfoil } from "../../src/testing/index.js";
import { activity, HOUR, note } from "../digests/support.js";
import { notice } from "../sources/bounces/reports.js";
import { customer, emailOf, order, phoneOf, range } from "../support/shop.js";

let counterfoil, client;
const sentTo = async (address) => (await counterfoil.sent()).filter(({ to }) => to === address);
const inHours = async (hours) => new Date((await counterfoil.now()).getTime() + hours * HOUR).toISOString();

beforeAll(async () => {
  // A shop's real settings, with the secrets that its test run lacks.
  counterfoil = await createTestCounterfoil({
    now: "2020-03-02T22:00:00Z",
    providers: { postmark: { type: "postmark", serverToken: undefined } },
    paused: true,
    logTo: process.stderr,
    webhooks: { crm: { url: undefined, secret: undefined } },
    channels: {
      email: { from: "Acme <receipts@acme.example>", providers: ["postmark"] },
      sms: { quietHours: { from: "21:00", to: "08:00" } },
    },
  });
  ({ client } = counterfoil);
});
afterAll(() => counterfoil?.close());

it("sends an email when drained, and the text once quiet hours are over", async () => {
  await client.events.record(order(1));
  expect(await counterfoil.sent()).toEqual([]);
  await counterfoil.drain();
  const total = expect.stringContaining("$42.00");
  const email = { channel: "email", to: emailOf(1), subject: expect.any(String), text: total, html: total };
  expect(await counterfoil.sent()).toEqual([email]);
  expect(await counterfoil.messages()).toMatchObject([{ from: "Acme <receipts@acme.example>" }]);
  expect((await client.tasks.list({ channel: "email" })).items).toMatchObject([{ state: "delivered" }]);

  await counterfoil.advance("9h");
  expect(await sentTo(phoneOf(1))).toEqual([]);
  await counterfoil.advance("2h");
  expect(await counterfoil.sent()).toEqual([email, { channel: "sms", to: phoneOf(1), text: total }]);
});

it("sends scheduled messages in order, though one advance passes their expiry and horizon", async () => {
  const channels = ["email"];
  await client.events.record(order(2, { channels, sendAt: await inHours(5), expiresAt: await inHours(6) }));
  await client.events.record(order(3, { channels, sendAt: await inHours(2) }));
  await counterfoil.advance(HOUR);
  expect(await counterfoil.sent()).toHaveLength(2);
  await counterfoil.advance("30d");
  expect((await counterfoil.sent()).slice(2).map(({ to }) => to)).toEqual([emailOf(3), emailOf(2)]);
});

it("takes a file through its client, as it does over HTTP", async () => {
  const answer = await client.bounces.report(notice({ Status: "5.1.1" }));
  expect(answer).toMatchObject({ status: "ignored", cause: "unknown_attempt" });
});

it("gathers a digest until its window ends", async () => {
  await client.templates.put("activity", activity());
  await client.events.record(note("a", 4));
  await counterfoil.advance("30m");
  await recordEvent(counterfoil.sql, note("b", 4));
  await counterfoil.drain();
  expect(await sentTo(emailOf(4))).toEqual([]);
  await counterfoil.advance("31m");
  expect(await sentTo(emailOf(4))).toMatchObject([{ subject: "2 updates", text: "[a][b]" }]);
});

it("returns while dispatch is paused, and works under fake timers", async () => {
  onTestFinished(() => vi.useRealTimers());
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date"] });
  await client.levers.pause({ scope: "dispatch", reason: "a test" });
  await client.events.record(order(5));
  await counterfoil.drain();
  expect(await sentTo(emailOf(5))).toEqual([]);
  await client.levers.resume({ scope: "dispatch", reason: "a test" });
  await Promise.all([counterfoil.drain(), counterfoil.drain()]);
  expect(await sentTo(emailOf(5))).toHaveLength(1);
});

it("says so when setImmediate is fake, in place of hanging", async () => {
  onTestFinished(() => vi.useRealTimers());
  vi.useFakeTimers();
  await expect(client.events.record(order(8))).rejects.toThrow("needs the real setImmediate");
});

it("drains more than a page, for several tenants, and balances the books", async () => {
  await client.tenants.put("tea-house", {});
  const before = (await counterfoil.sent()).length;
  const notice = order(6, { channels: ["email"], recipients: range(100, 619).map((n) => customer(n)) });
  await client.events.record(notice);
  await client.forTenant("tea-house").events.record(order(7, { channels: ["email"] }));
  await counterfoil.drain();
  expect(await counterfoil.sent()).toHaveLength(before + 521);
  expect((await client.books.verify()).balanced).toBe(true);
});

it("refuses what is no duration or time", async () => {
  for (const bad of ["soon", -1, Number.NaN])
    await expect(counterfoil.advance(bad)).rejects.toThrow("takes a duration");
  await expect(createTestCounterfoil({ now: "soon" })).rejects.toThrow("now must be");
});
