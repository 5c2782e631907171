import { expect, it, onTestFinished } from "vitest";
import { sweepCancellations } from "../../../src/features/cancel/cancel.js";
import { Dispatcher } from "../../../src/pipeline/dispatch/dispatcher.js";
import { expandPage } from "../../../src/pipeline/expand/expand.js";
import { customer, openShop, order, range } from "../../support/shop.js";

const HOUR = 3_600_000;
const inHours = (hours) => new Date(Date.now() + hours * HOUR).toISOString();

it("sends a scheduled event at its time, and counts the horizon from then", async () => {
  const shop = await openShop({ sms: false });
  const sendAt = inHours(100);
  await shop.record(order(1, { sendAt }), order(2));
  await shop.until("order-2", "email", { state: "delivered" });
  expect(await shop.task("order-1")).toMatchObject({ state: "queued", reason: "scheduled", nextAt: sendAt });
  await shop.advance(100 * HOUR);
  expect(await shop.settled()).toEqual({ email: { delivered: 2 } });
});

it.each(["events", "batches"])("cancels through %s, with the recipients not yet expanded", async (kind) => {
  const shop = await openShop({ roles: ["api"], config: { expand: { pageSize: 100 } } });
  const recipients = range(1, 1000).map((n) => customer(n));
  await shop.record(order(1, { recipients, batch: "order-1", sendAt: inHours(1) }));
  const page = await expandPage(shop.server.services, "bulk");
  const unexpanded = 1000 - page.recipients;
  expect(await shop.client[kind].cancel("order-1")).toMatchObject({ unexpanded, done: false });

  await shop.advance(2 * HOUR);
  await shop.restart();
  const counts = { email: { cancelled: 1000 }, sms: { cancelled: 1000 } };
  expect(await shop.settled()).toEqual(counts);
  expect(await shop.client[kind].get("order-1")).toMatchObject({ done: true, unexpanded: 0, counts });
  expect(shop.postmark.counts.requests + shop.twilio.counts.requests).toBe(0);
});

it("lets what may have left settle after a cancel, and never sends it again", async () => {
  const shop = await openShop();
  shop.postmark.failNext("reset");
  shop.twilio.failNext("stuck");
  await shop.record(order(1));
  await shop.until("order-1", "email", { state: "uncertain" });
  await shop.until("order-1", "sms", { state: "accepted" });
  await shop.client.events.cancel("order-1");
  shop.twilio.conclude(shop.twilio.received[0], "delivered");
  await shop.advance(HOUR);
  expect(await shop.settled()).toEqual({ email: { cancelled: 1 }, sms: { delivered: 1 } });
  expect(shop.postmark.counts.requests).toBe(1);
});

/** No loop expands, sends or sweeps here: the test does. */
async function openSteppedShop(config) {
  const shop = await openShop({ sms: false, roles: ["api"], config });
  const audience = (from, to) => range(from, to).map((n) => customer(n));
  return { shop, services: shop.server.services, audience };
}

async function expandAll(services) {
  for (const lane of ["transactional", "bulk"]) while ((await expandPage(services, lane)).hasMore);
}

/** Starts a pass that leases what is due, and stalls before its commit until it is released. */
async function stalledLease(services) {
  const stopping = new AbortController();
  const dispatcher = new Dispatcher(services, "email", stopping.signal);
  let release;
  services.ledger.onChange(async (_, [change]) => {
    if (change?.after.state === "in_flight" && !release) await new Promise((resolve) => (release = resolve));
  });
  onTestFinished(() => {
    release?.();
    stopping.abort();
  });
  const pass = dispatcher.pass();
  await expect.poll(() => release).toBeDefined();
  return async () => {
    release();
    await pass;
    await dispatcher.drain();
  };
}

it("answers a cancel with what was stopped and what had left, though a worker was taking tasks", async () => {
  const { shop, services, audience } = await openSteppedShop({ lease: "10m", expand: { pageSize: 1000 } });
  // The tasks that are due lie beyond the page that the request itself withdraws.
  await shop.record(order(1, { batch: "news", recipients: audience(1, 1000), sendAt: inHours(1) }));
  await expandAll(services);
  await shop.record(order(2, { batch: "news", recipients: [...audience(1, 15), customer(16, { email: undefined })] }));
  await expandAll(services);
  const finishLease = await stalledLease(services);

  let answer;
  const cancelling = shop.client.batches.cancel("news").then((given) => (answer = given));
  const waiting = "select from pg_locks where not granted and classid = 'counterfoil.cancellations'::regclass";
  await expect.poll(async () => answer ?? (await shop.db.query(waiting))[0]).toBeDefined();
  await finishLease();
  await cancelling;

  expect(shop.postmark.received).toHaveLength(15);
  expect(answer.counts.email.queued).toBeUndefined();
  expect(answer.cancellation).toEqual({ stopped: 1000, alreadyLeft: 15, otherwiseClosed: 1, exact: true });
  const { stdout } = await shop.cli(["cancel", "news", "--batch"]);
  expect(stdout).toMatch(/Tasks stopped: 1000\nTasks that had left, or may have: 15\n/);
});

it("says that a cancel's answer is not exact while a stalled worker holds tasks", async () => {
  const { shop, services } = await openSteppedShop({ lease: "9s" });
  await shop.record(order(1));
  await expandPage(services, "transactional");
  const finishLease = await stalledLease(services);
  expect((await shop.client.events.cancel("order-1")).cancellation).toMatchObject({ stopped: 1, exact: false });
  await finishLease();
  expect((await shop.client.events.cancel("order-1")).cancellation).toMatchObject({ exact: true });
});

it("keeps the time of the first cancel, while a second withdraws what was replayed since", async () => {
  const { shop, services } = await openSteppedShop();
  await shop.record(order(1, { batch: "news" }));
  await expandPage(services, "transactional");
  const { cancelledAt } = await shop.client.batches.cancel("news");
  await shop.advance(HOUR);
  const { version } = await shop.task("order-1");
  const replay = { channel: "email", version, approvedBy: "support", reason: "The customer asked" };
  await shop.request("POST", "/v1/events/order-1/recipients/cus_1/replay", replay);
  expect((await shop.task("order-1")).state).toBe("queued");

  await shop.advance(HOUR);
  expect(await shop.client.batches.cancel("news")).toMatchObject({ cancelledAt, counts: { email: { cancelled: 1 } } });
  expect(await shop.client.events.cancel("order-1")).toMatchObject({ cancelledAt });
  expect((await shop.client.batches.list()).items).toMatchObject([{ cancelledAt }]);
});

it("reads each task of a cancelled batch once, however long its expansion goes on", async () => {
  const { shop, services, audience } = await openSteppedShop({ expand: { pageSize: 100 } });
  await shop.record(order(1, { batch: "news", recipients: audience(1, 1500) }));
  await expandPage(services, "bulk");
  await shop.client.batches.cancel("news");

  let rowsRead = 0;
  const counting = (work) => (tx) => {
    const query = tx.query.bind(tx);
    const counted = async (sql, parameters) => {
      const rows = await query(sql, parameters);
      if (sql.includes("counterfoil.tasks")) rowsRead += rows.length;
      return rows;
    };
    return work({ ...tx, query: counted });
  };
  const db = {
    query: (...parts) => services.db.query(...parts),
    forTenant: () => ({ transaction: (work, options) => shop.db.transaction(counting(work), options) }),
  };
  while ((await expandPage(services, "bulk")).recipients > 0) while (await sweepCancellations({ ...services, db }));
  await expect.poll(() => shop.counts()).toEqual({ email: { cancelled: 1500 } });
  expect(rowsRead).toBeGreaterThan(0);
  expect(rowsRead).toBeLessThanOrEqual(1500);
  const unswept = () => shop.db.query("select from counterfoil.cancellations where swept_to is not null");
  await expect.poll(unswept).toEqual([]);
});

it("withdraws a page that was being expanded when the cancel came, and commits behind the sweep", async () => {
  const { shop, services, audience } = await openSteppedShop({ expand: { pageSize: 1 } });
  await shop.record(order(1, { batch: "news", priority: "bulk", recipients: audience(1, 3), sendAt: inHours(1) }));
  await expandPage(services, "bulk");
  const slowPage = {
    async offer() {
      await expandPage(services, "bulk");
      await shop.client.batches.cancel("news");
      expect(await shop.counts()).toEqual({ email: { cancelled: 2 } });
    },
    finish() {},
  };
  await expandPage(services, "bulk", slowPage);
  // Every process sweeps by itself, so a sweep that is called here could find the marker locked and do nothing.
  await expect.poll(() => shop.counts()).toEqual({ email: { cancelled: 3 } });
});

it("checks preferences again just before sending", async () => {
  const shop = await openShop();
  await shop.record(order(1, { sendAt: inHours(1) }));
  await shop.until("order-1", "sms", { state: "queued" });
  await shop.client.recipients.setPreferences("cus_1", { sms: false });
  await shop.advance(HOUR);
  expect(await shop.settled()).toEqual({ email: { delivered: 1 }, sms: { skipped_preference: 1 } });
});

it("closes what expires or passes the horizon, though dispatch is paused", async () => {
  const shop = await openShop({ roles: false });
  await shop.start({ paused: true });
  await shop.record(order(1, { expiresAt: inHours(1) }), order(2), order(3, { expiresAt: inHours(-1) }));
  await shop.until("order-3", "email", { state: "failed_terminal", reason: "expired" });
  await shop.advance(2 * HOUR);
  await shop.until("order-1", "email", { state: "failed_terminal", reason: "expired" });

  await shop.advance(23 * HOUR);
  await shop.until("order-2", "sms", { state: "failed_terminal", reason: "horizon_passed" });
  expect((await shop.task("order-2", "email")).state).toBe("queued");
  await shop.advance(48 * HOUR);
  expect(await shop.settled()).toEqual({ email: { failed_terminal: 3 }, sms: { failed_terminal: 3 } });
  expect(shop.postmark.counts.requests + shop.twilio.counts.requests).toBe(0);
});
