import { describe, expect, inject, it } from "vitest";
import { parseConfig } from "../../../src/config/config.js";
import { purgeDueEvents, RECIPIENTS_A_STEP } from "../../../src/features/retention/purge-events.js";
import { rollUpTallies } from "../../../src/ledger/store/tallies.js";
import { customer, emailOf, openShop, order, range } from "../../support/shop.js";
import { DAY, expectBalanced, purge } from "./support.js";

const retention = { content: "10d", history: "20d", idempotencyKeys: "30d", audit: "40d" };
const invoice = { filename: "invoice.pdf", content: Buffer.from("%PDF").toString("base64") };

async function rows(shop, ...tables) {
  const counts = tables.map((table, n) => `(select count(*) from counterfoil.${table}) as n${n}`);
  return Object.values((await shop.db.query(`select ${counts.join()}`))[0]);
}

async function purgeAfter(shop, days) {
  await shop.advance(days * DAY);
  await purge(shop);
  await expectBalanced(shop);
}

describe.each([
  ["the embedded database", null],
  ["the shared database", inject("postgresUrl")],
])("on %s", (_, databaseUrl) => {
  it("removes content, then history, then the key, each at its own time", async () => {
    const shop = await openShop({ databaseUrl, config: { retention } });
    const event = order(1, { batch: "march", attachments: [invoice] });
    await shop.record(event);
    await shop.settled();
    await shop.client.events.cancel("order-1");
    await shop.client.batches.cancel("march");
    await shop.request("POST", "/v1/events", { id: "bad" });

    await purgeAfter(shop, 9);
    expect((await shop.task("order-1")).message).not.toBeNull();

    await purgeAfter(shop, 2);
    const task = await shop.task("order-1");
    expect(task).toMatchObject({ state: "delivered", address: emailOf(1), message: null, erasedAt: null });
    expect(task.history.length).toBeGreaterThan(2);
    expect(await shop.client.events.get("order-1")).toMatchObject({
      purged: "content",
      counts: { email: { delivered: 1 } },
    });
    expect(
      await rows(shop, "attachments", "events where data is not null", "event_recipients where fields is not null"),
    ).toEqual([0, 0, 0]);
    expect(await rows(shop, "refusals")).toEqual([1]);

    await purgeAfter(shop, 10);
    expect(await rows(shop, "tasks", "task_states", "history", "event_recipients", "refusals")).toEqual([
      0, 0, 0, 0, 0,
    ]);
    expect(await shop.client.events.get("order-1")).toMatchObject({ purged: "history", done: true });
    expect((await shop.client.events.record(event)).status).toBe("duplicate");
    expect((await shop.request("POST", "/v1/events", order(1))).status).toBe(409);
    expect(await shop.db.query("select sum(good) as good from counterfoil.live_objective")).toEqual([{ good: 2 }]);

    await rollUpTallies(shop.db);
    await expect.poll(() => rows(shop, "tally_deltas")).toEqual([0]);
    await purgeAfter(shop, 10);
    expect(await rows(shop, "events", "cancellations", "tallies where scope <> 'all'", "audit_log")).toEqual([
      0, 0, 0, 2,
    ]);
    await purgeAfter(shop, 10);
    expect(await rows(shop, "audit_log")).toEqual([0]);

    await shop.record(event);
    await shop.until("order-1", "email", { state: "delivered" });
  });
});

it("leaves open work alone however old, and counts the periods from its end", async () => {
  const shop = await openShop({ sms: false, config: { retention } });
  const sendAt = new Date(Date.now() + 50 * DAY).toISOString();
  await shop.record(order(1, { sendAt, attachments: [invoice] }), order(2, { open: true }));
  await shop.until("order-1", "email", { state: "queued" });
  await shop.until("order-2", "email", { state: "delivered" });
  await shop.restart({ roles: ["api"] });
  await shop.record(order(3));

  await purgeAfter(shop, 49);
  expect(await rows(shop, "events where purged = 'nothing'")).toEqual([3]);
  await shop.advance(DAY);
  await shop.restart();
  await shop.settled();
  expect(shop.postmark.receivedBy(emailOf(1))[0].attachments).toHaveLength(1);
  expect((await shop.task("order-3")).message.text).toContain("Pro plan");

  await purgeAfter(shop, 9.5);
  expect(await rows(shop, "events where purged = 'nothing'")).toEqual([3]);
  await purgeAfter(shop, 1);
  expect(await shop.db.query("select id from counterfoil.events where purged = 'nothing'")).toEqual([
    { id: "order-2" },
  ]);
});

it("purges a large event in bounded steps that balance, and by itself while orders go out", async () => {
  const shop = await openShop({ email: ["sandbox"], sms: false, config: { retention } });
  const size = RECIPIENTS_A_STEP * 2 + 100;
  await shop.record(order(0, { batch: "all", recipients: range(1, size).map((n) => customer(n)) }));
  await shop.record(range(1, 250).map((n) => order(n)));
  await shop.settled();
  await shop.advance(21 * DAY);

  expect(await purgeDueEvents(shop.db, "content", 10 * DAY)).toBe(true);
  expect(await rows(shop, "tasks where payload is null")).toEqual([RECIPIENTS_A_STEP]);
  while (await purgeDueEvents(shop.db, "content", 10 * DAY));
  expect(await rows(shop, "tasks where payload is not null")).toEqual([0]);
  await purgeDueEvents(shop.db, "history", 20 * DAY);
  const [left] = await rows(shop, "tasks");
  expect(left).toBeLessThan(size + 250);
  expect(left).toBeGreaterThanOrEqual(size + 250 - RECIPIENTS_A_STEP);
  await expectBalanced(shop);

  await shop.restart();
  await shop.record(range(1001, 1050).map((n) => order(n)));
  await expect.poll(() => shop.counts()).toEqual({ email: { delivered: 50 } });
  await expectBalanced(shop);
  expect(shop.logs.filter(({ level }) => level === "error")).toEqual([]);
});

it("keeps everything for ever when told to, and consent whatever its age", async () => {
  const shop = await openShop({ sms: false, config: { retention: { content: "forever", audit: "1d" } } });
  await shop.record(order(1));
  await shop.settled();
  await shop.client.recipients.setPreferences("cus_1", { sms: true });
  await shop.db.query(`
    insert into counterfoil.consent_changes (recipient_id, at, source, change)
    select 'fickle', counterfoil.now(), 'preference_page', '{}' from generate_series(1, 150)`);
  await purgeAfter(shop, 0);
  expect(await rows(shop, "consent_changes")).toEqual([151]);
  await purgeAfter(shop, 5_000);
  expect((await shop.task("order-1")).message).not.toBeNull();
  expect(await rows(shop, "consent_changes where recipient_id = 'cus_1'", "consent_changes")).toEqual([1, 101]);
});

it("fits the default periods around those that are set, and refuses periods out of order", () => {
  const days = (retention) => Object.values(parseConfig({ retention }).retention).map((ms) => ms / DAY);
  expect(days(undefined)).toEqual([90, 400, 800, 800]);
  expect(days({ history: "30d" })).toEqual([30, 30, 800, 800]);
  expect(days({ idempotencyKeys: "7d" })).toEqual([7, 7, 7, 800]);
  expect(days({ content: "1000d" })).toEqual([1000, 1000, 1000, 800]);
  expect(() => days({ content: "9d", idempotencyKeys: "8d" })).toThrow("retention: content cannot be kept longer");
  expect(() => days({ history: "a year" })).toThrow("retention.history: must be a duration");
});
