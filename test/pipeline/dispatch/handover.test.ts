// A process that both expands and dispatches leases a page's tasks in the transaction that queues them.
import { expect, it, onTestFinished, vi } from "vitest";
import { Dispatcher } from "../../../src/pipeline/dispatch/dispatcher.js";
import { PageHandover } from "../../../src/pipeline/dispatch/handover.js";
import { expandPage } from "../../../src/pipeline/expand/expand.js";
import { customer, emailOf, openShop, order, range } from "../../support/shop.js";

/** No loop expands or dispatches here: the test does, a page at a time. */
async function openSteppedShop(config = {}) {
  const shop = await openShop({ sms: false, roles: ["api", "confirm"], config });
  const { services } = shop.server;
  const stopping = new AbortController();
  const dispatcher = new Dispatcher(services, "email", stopping.signal);
  onTestFinished(() => stopping.abort());
  const expand = ({ lane = "transactional", beforeOffer, afterOffer } = {}) => {
    const handover = new PageHandover(services, [dispatcher], lane);
    return expandPage(services, lane, {
      async offer(tx, ready) {
        await beforeOffer?.();
        const leases = await handover.offer(tx, ready);
        await afterOffer?.();
        return leases;
      },
      finish: (created) => handover.finish(created),
    });
  };
  const sentTo = async () => {
    await dispatcher.drain();
    return shop.postmark.received.map(({ to }) => to).sort();
  };
  return { shop, services, dispatcher, stopping, expand, sentTo };
}

it("sends a new task with no pass over the queue, and keeps its whole history", async () => {
  const { shop, expand, sentTo } = await openSteppedShop();
  await shop.record(order(1));
  await expand();
  expect(await sentTo()).toEqual([emailOf(1)]);

  const { history, message, attemptLog } = await shop.until("order-1", "email", { state: "delivered" });
  expect(history.map(({ version, state }) => `${version} ${state}`)).toEqual([
    "1 queued",
    "2 in_flight",
    "3 accepted",
    expect.stringMatching(/ delivered$/),
  ]);
  expect(shop.postmark.received[0]).toMatchObject({ ...message, attemptId: attemptLog[0].id });
  expect((await shop.client.books.verify()).imbalances).toEqual([]);
});

it("heeds what changed while the page was being rendered", async () => {
  const { shop, dispatcher, expand, sentTo } = await openSteppedShop({ channels: { email: { requireOptIn: true } } });
  const { events, batches, levers, recipients, suppressions } = shop.client;
  const optedIn = (n, fields) => order(n, { recipients: [customer(n, { optIn: ["email"] })], ...fields });
  await recipients.put("cus_6", { optIn: ["email"] });
  await shop.record(
    [optedIn(1), optedIn(2, { batch: "cancelled" }), optedIn(3, { batch: "paused" }), optedIn(4), optedIn(5)],
    [order(6, { recipients: [customer(6, { optIn: undefined })] }), optedIn(7)],
  );
  await expand({
    async beforeOffer() {
      await events.cancel("order-1");
      await batches.cancel("cancelled");
      await levers.pause({ scope: "batch", key: "paused" });
      await recipients.setPreferences("cus_4", { email: false });
      await suppressions.add({ channel: "email", address: emailOf(5) });
      await recipients.put("cus_6", { optIn: [] });
    },
  });
  await dispatcher.pass();

  expect(await sentTo()).toEqual([emailOf(7)]);
  await expect
    .poll(async () => (await shop.tasks()).slice(0, 6).map(({ reason }) => reason))
    .toEqual([
      "event_cancelled",
      "batch_cancelled",
      "batch_paused",
      "preference_off",
      "suppressed_manual",
      "no_opt_in",
    ]);
});

it("makes a cancel wait for a page that has leased, so that its answer counts what left", async () => {
  const { shop, expand, sentTo } = await openSteppedShop({ lease: "10m" });
  await shop.record(order(1));
  let cancelling;
  const waiting = `
    select from pg_locks where locktype = 'advisory' and not granted and classid = 'counterfoil.cancellations'::regclass`;
  await expand({
    async afterOffer() {
      cancelling = shop.client.events.cancel("order-1");
      await expect.poll(() => shop.db.query(waiting)).toHaveLength(1);
    },
  });

  const { unexpanded, counts } = await cancelling;
  expect(unexpanded).toBe(0);
  expect(Object.keys(counts.email)).toEqual([expect.stringMatching(/^(in_flight|accepted|delivered)$/)]);
  expect(await sentTo()).toEqual([emailOf(1)]);
});

it("answers a cancel though a frozen worker is in the middle of a handover", async () => {
  const { shop } = await openSteppedShop({ lease: "1s" });
  await shop.record(order(1));
  await shop.db.transaction(async (frozen) => {
    await frozen.query("select pg_advisory_xact_lock_shared('counterfoil.cancellations'::regclass::oid::int, 0)");
    expect((await shop.client.events.cancel("order-1")).cancelledAt).not.toBeNull();
  });
});

it.each([
  ["fails", undefined],
  ["is tried again after a deadlock", "40P01"],
])("sends only what was committed, when the page's transaction %s", async (_, code) => {
  const { shop, services, expand, sentTo } = await openSteppedShop({ providers: { postmark: { concurrency: 1 } } });
  let faults = 1;
  services.ledger.onChange(async () => {
    if (faults-- > 0) throw Object.assign(new Error("A fault"), code && { code, severity: "ERROR" });
  });
  await shop.record(order(1));
  if (!code) {
    await expect(expand()).rejects.toThrow("A fault");
    expect(await sentTo()).toEqual([]);
  }
  await expand();

  expect(await sentTo()).toEqual([emailOf(1)]);
  expect((await shop.task("order-1")).attemptLog.map(({ id }) => id)).toEqual([shop.postmark.received[0].attemptId]);
});

it("takes no more than the provider has room for, and never overtakes what was left", async () => {
  const config = { providers: { postmark: { concurrency: 2, batchSize: 2 } } };
  const { shop, expand, sentTo } = await openSteppedShop(config);
  await shop.record(range(1, 5).map((n) => order(n)));
  await expand();
  expect(await sentTo()).toEqual(range(1, 4).map(emailOf));
  expect(shop.postmark.counts.requests).toBe(2);

  await shop.record(order(6), order(7, { priority: "bulk" }));
  await expand();
  await expand({ lane: "bulk" });
  expect(await sentTo()).toEqual(range(1, 4).map(emailOf));
});

it("counts dispatch as caught up once its pass has leased, though the provider never answers", async () => {
  const { shop, services, dispatcher } = await openSteppedShop({
    providers: { postmark: { timeout: "10m" } },
    lease: "30m",
  });
  shop.postmark.setFaults({ rates: { hang: 1 } });
  await shop.record(order(1));
  await expandPage(services, "transactional");
  void dispatcher.pass();
  await dispatcher.caughtUp("transactional");
  expect(await shop.counts()).toEqual({ email: { in_flight: 1 } });
});

it("lets dispatch catch up only after a page that it left queued, and goes on if dispatch is stuck", async () => {
  const { shop, services, dispatcher } = await openSteppedShop({
    providers: { postmark: { concurrency: 1, batchSize: 1 } },
  });
  const caughtUp = vi.spyOn(dispatcher, "caughtUp").mockReturnValue(new Promise(() => {}));
  const waitsAfter = async (...orders) => {
    const handover = new PageHandover(services, [dispatcher], "transactional");
    await shop.record(orders);
    await expandPage(services, "transactional", handover);
    await handover.letDispatchCatchUp();
    await dispatcher.drain();
    return caughtUp.mock.calls.length;
  };
  expect(await waitsAfter(order(1))).toBe(0);
  expect(await waitsAfter(...range(2, 9).map((n) => order(n)))).toBe(1);
});

it("gives waiting bulk its turn among a stream of receipts", async () => {
  const { shop, services, dispatcher, expand, sentTo } = await openSteppedShop();
  await shop.record(order(9, { priority: "bulk" }));
  await expandPage(services, "bulk");
  for (const n of range(1, 5)) {
    await shop.record(order(n));
    await expand();
    await dispatcher.drain();
  }
  await dispatcher.pass();
  expect(await sentTo()).toEqual([1, 2, 3, 4, 9].map(emailOf));
});

it.each([
  ["dispatch is paused", ({ shop }) => shop.client.levers.pause({ scope: "dispatch" })],
  ["the provider has a rate", ({ shop }) => shop.client.levers.limit("postmark", { ratePerSecond: 100 })],
  [
    "the breaker is open",
    ({ shop }) => shop.db.query("update counterfoil.provider_states set status = 'breaker_open'"),
  ],
  ["the process is stopping", ({ stopping }) => stopping.abort()],
])("leaves a task to the queue when %s", async (_, arrange) => {
  const stepped = await openSteppedShop();
  await arrange(stepped);
  await stepped.shop.record(order(1));
  await stepped.expand();
  expect(await stepped.sentTo()).toEqual([]);
  expect(await stepped.shop.counts()).toEqual({ email: { queued: 1 } });
});
