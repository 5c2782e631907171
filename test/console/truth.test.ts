// What the console's screens are told. The screens themselves are in browser.test.ts.
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, expect, it } from "vitest";
import { number, outlook, percent } from "../../console/src/lib/format.js";
import { customer, emailOf, openShop, order, range } from "../support/shop.js";

const HOUR_MS = 3_600_000;
const APPROVAL = { approvedBy: "Sam", reason: "Asked" };

let shop;
let client;
beforeAll(async () => {
  shop = await openShop({ email: ["smtp"], sms: false, keep: true });
  client = shop.client;
});
afterAll(() => shop?.close());

const story = async (n) => (await client.support.explain(`order-${n}`, `cus_${n}`)).tasks[0];

it("gives a batch its true state and time, and forgets its pause once it is cancelled", async () => {
  const sendAt = new Date(Date.now() + HOUR_MS).toISOString();
  await shop.record(order(1, { batch: "news", sendAt }));
  await expect.poll(() => client.batches.get("news")).toMatchObject({ status: "scheduled", scheduledFor: sendAt });
  expect(await client.events.get("order-1")).toMatchObject({ status: "scheduled", scheduledFor: sendAt });

  await client.levers.pause({ scope: "batch", key: "news" });
  expect((await client.batches.list()).items).toMatchObject([{ status: "paused", pause: { scope: "batch" } }]);
  await client.batches.cancel("news");
  expect(await client.levers.pause({ scope: "batch", key: "news" })).toMatchObject({ changed: false, pauses: [] });
  expect(await client.batches.get("news")).toMatchObject({ status: "cancelled", pause: null });
});

it("lists exactly the tasks that a stage counts, and promises no drain or resume that is not so", async () => {
  await shop.record(order(2));
  await shop.settled();
  await client.levers.pause({ scope: "dispatch" });
  await client.levers.pause({ scope: "channel", key: "email" });
  const sendAt = new Date(Date.now() + HOUR_MS).toISOString();
  await shop.record(...range(3, 5).map((n) => order(n)), order(6, { priority: "bulk" }), order(7, { sendAt }));
  const queue = async () =>
    (await client.pipeline.get()).queues.find(({ stage, lane }) => stage === "dispatch" && lane === "transactional");
  await expect.poll(queue).toMatchObject({ count: 3, scheduled: 1, drainMs: null });
  await shop.until("order-6", "email", { state: "queued" });
  const listed = await shop.tasks({ stage: "dispatch", channel: "email", priority: "transactional" });
  expect(listed.map(({ eventId }) => eventId).sort()).toEqual(["order-3", "order-4", "order-5"]);

  const { stillStopped } = await client.levers.resume({ scope: "channel", key: "email" });
  expect(stillStopped).toEqual(["All dispatch is still paused."]);
  expect((await client.levers.resume({ scope: "dispatch" })).stillStopped).toEqual([]);
});

it("tells an operator's word from a provider's", async () => {
  shop.smtp.failRecipient(emailOf(10), "accept_then_reset");
  await shop.record(order(10));
  const { id } = await shop.until("order-10", "email", { reason: "held_for_operator" });
  await client.support.resolve(id, { as: "sent", ...APPROVAL });
  expect(await story(10)).toMatchObject({
    happened: expect.stringMatching(/settled as sent by .*Sam.*smtp has not confirmed it/),
    carriage: { attempts: [1], sent: "maybe" },
  });
});

it("keeps each attempt's own message, leads to the suppression, and exports the provider's words", async () => {
  shop.smtp.refuse({ stage: "rcpt", to: emailOf(11), reply: "550 5.1.1 No such user here" });
  await shop.record(order(11));
  const { version } = await shop.until("order-11", "email", { reason: "hard_bounce" });
  const exported = async () =>
    parse(await (await client.tasks.export({ event: "order-11" })).text(), { columns: true, bom: true });
  expect(await exported()).toMatchObject([
    { providerCode: "5.1.1", providerWords: expect.stringContaining("No such user") },
  ]);
  await shop.record(order(12, { recipients: [customer(12, { email: emailOf(11) })] }));
  await shop.until("order-12", "email", { state: "skipped_suppression" });
  expect((await story(12)).suppressionsCommand).toBe(`counterfoil suppressions list --channel email ${emailOf(11)}`);

  await shop.record(order(14, { recipients: [customer(14, { email: undefined })] }));
  await shop.until("order-14", "email", { reason: "no_address" });
  expect((await story(14)).actions[0].command).toContain("--address ADDRESS order-14 cus_14");

  await client.support.replay("order-11", "cus_11", { channel: "email", version, address: emailOf(13), ...APPROVAL });
  await shop.until("order-11", "email", { state: "handed_off" });
  expect(await story(11)).toMatchObject({
    carriage: { attempts: [2], sent: "yes" },
    superseded: [{ address: emailOf(11), carriage: { attempts: [1], sent: "no" } }],
  });
  expect((await exported())[0].providerWords).not.toContain("No such user");
});

it("does not call a provider resumed while its circuit breaker stays open", async () => {
  await shop.smtp.stop();
  await shop.record(order(20));
  await expect.poll(async () => (await client.levers.get()).providers[0].status).toBe("breaker_open");
  expect((await client.levers.resume({ scope: "provider", key: "smtp" })).stillStopped).toEqual([
    expect.stringContaining("Sending through smtp is still stopped, because its circuit breaker is open"),
  ]);
  await shop.smtp.start();
  await shop.until("order-20", "email", { state: "handed_off" });
});

it("shows a rollout's consequences first, and never overwrites a rule unseen", async () => {
  const template = (text) => ({ email: { subject: "Hello", text } });
  await client.templates.put("note", template("One"));
  await client.rollout.shadow();
  const rule = { type: "note", templateRevision: 1, percent: 100 };
  await expect(client.rollout.set({ ...rule, templateRevision: 2 })).rejects.toMatchObject({ status: 404 });
  expect((await client.rollout.set({ ...rule, dryRun: true })).mode).toBe("partial");
  expect((await client.rollout.get()).mode).toBe("shadow");
  await client.rollout.set({ ...rule, ifPercent: null });
  await expect(client.rollout.set({ ...rule, percent: 5, ifPercent: null })).rejects.toThrow(
    /already a rule .* at 100%/,
  );
  expect((await client.rollout.remove({ type: "note", templateRevision: 1, dryRun: true })).mode).toBe("shadow");

  const warnings = [expect.stringContaining("by email goes from 100% to 0%")];
  expect(await client.templates.backtest("note", { definition: template("Two") })).toMatchObject({ warnings });
  expect(await client.templates.put("note", template("Two"))).toMatchObject({ warnings });
  expect((await client.rollout.set({ percent: 100 })).summary).toMatch(/^Every rule is at 100%/);
  await client.rollout.finish();
});

it.each([
  ["POST", "/v1/keys", { name: "", scope: "read" }, "name: must be up to 64 letters, digits and . _ @ -"],
  ["POST", "/v1/session/sign-out", { person: "" }, "person: must not be empty"],
  ["POST", "/v1/keys", { scope: "read" }, "name: is required"],
  ["POST", "/v1/keys", { name: "a", scope: "boss" }, "scope: must be one of ingest, read, support, admin"],
  ["PATCH", "/v1/levers/limits/smtp", { concurrency: 1.5 }, "concurrency: must be a whole number"],
  ["PATCH", "/v1/levers/limits/smtp", { ratePerSecond: 0 }, "ratePerSecond: must be at least 0.001"],
  ["PUT", "/v1/rollout/rules", { percent: 101 }, "percent: must be at most 100"],
])("refuses bad input in plain words: %s %s %j", async (method, path, body, detail) => {
  expect((await shop.request(method, path, body)).body.detail).toBe(detail);
});

it("leads a screen's address with a trailing slash to the screen", async () => {
  const response = await fetch(`${shop.url}/batches/?contains=a`, {
    headers: { accept: "text/html" },
    redirect: "manual",
  });
  expect(response.headers.get("location")).toBe("../batches?contains=a");
});

it("never rounds something to nothing", () => {
  expect([0.04, 0, 12.34].map(number)).toEqual(["0.04", "0", "12.3"]);
  expect([0.00004, 0].map(percent)).toEqual(["under 0.01%", "0%"]);
});

it("promises no time at which a stopped queue, or an overdue confirmation, will have drained", () => {
  const queue = {
    stage: "confirm",
    count: 10,
    ratePerSecond: 2,
    drainMs: 5_000,
    oldestAgeMs: 1_000,
    warnAfterMs: 60_000,
  };
  const changes = [{}, { drainMs: null }, { oldestAgeMs: 61_000 }, { oldestAgeMs: 61_000, stage: "dispatch" }];
  expect(changes.map((change) => outlook({ ...queue, ...change }))).toEqual([
    "2/s · drains in 5s",
    "not moving",
    "2/s · some are overdue",
    "2/s · drains in 5s",
  ]);
});
