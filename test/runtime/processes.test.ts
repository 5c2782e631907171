import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { describeWith } from "../support/programs.js";
import { customer, emailOf, openShop, order, phoneOf, range } from "../support/shop.js";

const MINUTE = 60_000;
const recipientsOf = ({ received }) => received.map(({ to }) => to).sort();

describeWith("postgres", "with real worker processes", () => {
  it("sends each of 10,000 orders exactly once from four of them", { timeout: 600_000 }, async () => {
    const shop = await openShop({
      sms: false,
      roles: ["api"],
      config: { providers: { postmark: { batchSize: 100 } } },
    });
    const workers = await Promise.all(range(1, 4).map(() => shop.spawn()));
    await shop.record(range(1, 10_000).map((n) => order(n)));

    expect(await shop.settled(500_000)).toEqual({ email: { delivered: 10_000 } });
    expect(recipientsOf(shop.postmark)).toEqual(range(1, 10_000).map(emailOf).sort());
    const senders = await shop.db.query("select distinct worker from counterfoil.history where reason = 'leased'");
    expect(senders.map(({ worker }) => worker).sort()).toEqual(workers.map(({ worker }) => worker).sort());
  });

  it("misses nobody and repeats nobody when one is killed part of the way through", async () => {
    const limits = { batchSize: 10, concurrency: 1, timeout: "1h" };
    const config = {
      expand: { pageSize: 100 },
      providers: { postmark: limits, twilio: { ...limits, concurrency: 11 } },
    };
    const shop = await openShop({ roles: ["api"], config });
    shop.postmark.failNext("accept_then_hang");
    shop.twilio.failNext("accept_then_hang", 10);
    await shop.record(order(1, { recipients: range(1, 250).map((n) => customer(n)) }));
    const first = await shop.spawn();
    await expect.poll(() => [shop.postmark.received.length, shop.twilio.received.length]).toEqual([10, 10]);
    await first.kill();
    await shop.advance(MINUTE);
    await expect.poll(async () => (await shop.counts()).email.uncertain).toBe(10);
    expect(await shop.client.events.get("order-1")).toMatchObject({ done: false });

    const second = await shop.spawn();
    expect(await shop.settled()).toEqual({ email: { delivered: 250 }, sms: { delivered: 250 } });
    expect(recipientsOf(shop.postmark)).toEqual(range(1, 250).map(emailOf).sort());
    expect(recipientsOf(shop.twilio)).toEqual(range(1, 250).map(phoneOf).sort());
    const [{ id }] = await shop.tasks({ address: shop.postmark.received[0].to });
    const { history } = await shop.client.tasks.get(id);
    expect(history.find(({ reason }) => reason === "leased").worker).toBe(first.worker);
    expect(history.map(({ reason }) => reason)).toContain("lease_expired");
    expect(history.at(-1).worker).toBe(second.worker);
  });

  it("stores the answers to its requests before it obeys SIGTERM", async () => {
    const shop = await openShop({ sms: false, roles: ["api"] });
    shop.postmark.setFaults({ latencyMs: 1000 });
    await shop.record(range(1, 5).map((n) => order(n)));
    const worker = await shop.spawn();
    await expect.poll(() => shop.postmark.received.length).toBe(5);
    expect(await worker.stop()).toBe(0);
    const { accepted = 0, delivered = 0 } = (await shop.counts()).email;
    expect(accepted + delivered).toBe(5);
  });

  it("withdraws a retry when a frozen worker wakes with its acceptance", async () => {
    const config = {
      providers: { postmark: { timeout: "1h" } },
      channels: { email: { retry: { base: "1h", cap: "1h" } } },
    };
    const shop = await openShop({ sms: false, roles: ["api", "expand", "confirm"], config });
    shop.postmark.setFaults({ latencyMs: 1500, searchLagMs: 1000 * MINUTE });
    await shop.record(order(1));
    const worker = await shop.spawn({ roles: ["dispatch"] });
    await expect.poll(() => shop.postmark.received.length, { interval: 5 }).toBe(1);
    worker.child.kill("SIGSTOP");
    await shop.advance(MINUTE);
    await shop.until("order-1", "email", { state: "uncertain", reason: "lease_expired" });
    await shop.advance(16 * MINUTE);
    await shop.until("order-1", "email", { state: "retry_wait", reason: "not_found" });

    worker.child.kill("SIGCONT");
    await shop.until("order-1", "email", { state: "accepted", attempts: 1, possibleDuplicate: false });
    expect(shop.postmark.received).toHaveLength(1);
  });

  it("sets aside a task that kills every worker that sends it, and sends the rest", async () => {
    const shop = await openShop({ email: ["sandbox"], sms: false, roles: false });
    const module = join(shop.folder, "fragile.mjs");
    writeFileSync(
      module,
      `export default {
        settings: { safeParse: () => ({ success: true, data: {} }) },
        defaults: { concurrency: 2, pollsPerSecond: 1000 },
        create: () => ({
          channels: ["email"], maxBatchSize: 50, confirmsDelivery: false, expectsCallbacks: false,
          async send(messages) {
            if (messages.some(({ to }) => to === "${emailOf(3)}")) process.kill(process.pid, "SIGKILL");
            return messages.map(() => ({ status: "handed_off" }));
          },
          lookUp: async () => [],
          async close() {},
        }),
      };`,
    );
    const config = { providers: { sandbox: { type: "custom", module, concurrency: 1 } } };
    await shop.start({ roles: ["api", "expand", "confirm"], config });
    await shop.record(range(1, 6).map((n) => order(n)));
    const only = (...states) =>
      expect.poll(async () => (await shop.tasks()).every(({ state }) => states.includes(state))).toBe(true);
    await shop.until("order-6", "email", { state: "queued" });

    for (const _ of range(1, 5)) {
      // It may die before it has said that it started.
      await shop.spawn({ roles: ["dispatch"], config }).then(({ exited }) => exited, String);
      await shop.advance(MINUTE);
      await only("uncertain", "handed_off", "retry_wait");
      await shop.advance(16 * MINUTE);
      await only("retry_wait", "handed_off", "failed_terminal");
      await shop.advance(MINUTE);
    }
    await shop.spawn({ roles: ["dispatch"], config });
    expect(await shop.settled()).toEqual({ email: { handed_off: 5, failed_terminal: 1 } });
    expect(await shop.task("order-3")).toMatchObject({ reason: "poison", attempts: 5 });
  });
});
