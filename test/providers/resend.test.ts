// An uncertain send through Resend is settled by repeating it. Every count of copies is the simulator's.
import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { emailOf, openShop, order, range } from "../support/shop.js";

const HOUR = 3_600_000;
const emails = (...numbers) => numbers.map((n) => order(n, { channels: ["email"] }));
/** Nothing is asked about an uncertain send until a test moves the clock. */
const SLOW = {
  providers: { resend: { breaker: { failures: 100 } } },
  channels: { email: { poll: { first: "1m", cap: "1m" } } },
};

function helpersFor(shop) {
  const states = async (numbers) =>
    (await Promise.all(numbers.map((n) => shop.task(`order-${n}`)))).map((t) => t?.state);
  return {
    copies: (...numbers) => numbers.map((n) => shop.resend.receivedBy(emailOf(n)).length),
    /** Sends the orders in one request, whose answer the fault loses. */
    async lose(fault, numbers, events = emails(...numbers)) {
      await shop.client.levers.pause({ scope: "dispatch" });
      await shop.record(events);
      await expect.poll(() => states(numbers)).toEqual(numbers.map(() => "queued"));
      shop.resend.failNext(fault);
      await shop.client.levers.resume({ scope: "dispatch" });
      await expect.poll(() => states(numbers)).toEqual(numbers.map(() => "uncertain"));
    },
    /** Lets minutes pass until the orders are in these states. */
    async reach(numbers, wanted) {
      const later = async () => {
        await shop.advance(61_000);
        return states(numbers);
      };
      await expect.poll(later, { interval: 250 }).toEqual(numbers.map((_, index) => wanted[index] ?? wanted[0]));
    },
  };
}

describe("with a key that has full access", () => {
  let shop, copies, lose, reach;
  beforeAll(async () => {
    shop = await openShop({ email: ["resend"], sms: false, config: SLOW, keep: true });
    ({ copies, lose, reach } = helpersFor(shop));
  });
  beforeEach(() => shop.resend.clearFaults());
  afterAll(() => shop.close());

  /** Lets time pass until the order has been asked about often enough, and for long enough, to count as absent. */
  async function checkedOften(n) {
    const sql = "select attempt_checks as checks from counterfoil.task_states where id = $1";
    const { id } = await shop.task(`order-${n}`);
    const later = async () => {
      await shop.advance(10 * 60_000);
      return (await shop.db.query(sql, [id]))[0].checks;
    };
    await expect.poll(later, { interval: 250 }).toBeGreaterThan(4);
  }

  // This comes first, because a search compares the simulator's clock with the database's, which the tests move.
  it("sends nobody a second copy when the batch had been taken, and finds the messages by a search", async () => {
    await lose("accept_then_reset", range(30, 33));
    await stop(30, 31, 32);
    await reach([30, 31, 33], ["delivered"]);
    expect(copies(...range(30, 33))).toEqual([1, 1, 1, 1]);
  });

  it.each([
    ["accept_then_500", [1], 1],
    ["accept_then_reset", [2, 3, 4], 1],
    ["error_500", [5, 6, 7], 0],
  ])("settles %s of orders %j with one copy each, in the same attempt", async (fault, numbers, recognised) => {
    const { repeats, counts } = shop.resend;
    await lose(fault, numbers);
    expect((await shop.client.support.explain(`order-${numbers[0]}`, `cus_${numbers[0]}`)).summary).toMatch(
      /same idempotency key/,
    );
    await reach(numbers, ["delivered"]);
    expect(copies(...numbers)).toEqual(numbers.map(() => 1));
    expect(shop.resend.repeats - repeats).toBe(recognised);
    expect(shop.resend.counts).toMatchObject({ requests: counts.requests + 2, lookUps: counts.lookUps });
    for (const n of numbers) {
      const { providerId } = shop.resend.receivedBy(emailOf(n))[0];
      expect(await shop.task(`order-${n}`)).toMatchObject({ possibleDuplicate: false, attempts: 1, providerId });
    }
  });

  it("repeats an attachment with the same bytes, through refusals that say nothing of the first request", async () => {
    const { repeats } = shop.resend;
    const attachments = [{ filename: "a.pdf", contentType: "application/pdf", content: "AAEC" }];
    await lose("accept_then_garble", [10], [order(10, { channels: ["email"], attachments })]);
    for (const fault of ["throttle", "over_quota", "reject_sender", "reset"]) shop.resend.failNext(fault);
    await reach([10], ["delivered"]);
    expect([copies(10), shop.resend.repeats - repeats]).toEqual([[1], 1]);
    expect((await shop.task("order-10")).attempts).toBe(1);
  });

  async function stop(cancelled, optedOut, erased) {
    await shop.client.events.cancel(`order-${cancelled}`);
    await shop.client.suppressions.add({ channel: "email", address: emailOf(optedOut), reason: "opted_out" });
    await shop.client.recipients.erase(`cus_${erased}`);
  }

  it("leaves out of the repeat whoever was cancelled, opted out or erased, when the batch had not been taken", async () => {
    await lose("reset", range(20, 23));
    await stop(20, 21, 22);
    await reach(range(20, 23), ["cancelled", "skipped_suppression", "cancelled", "delivered"]);
    expect(copies(...range(20, 23))).toEqual([0, 0, 0, 1]);
  });

  it("holds the rest of a batch that had been taken, when no search finds it", async () => {
    await lose("accept_then_reset", [35, 36]);
    shop.resend.setFaults({ searchLagMs: HOUR });
    await shop.client.events.cancel("order-35");
    await checkedOften(36);
    expect(await shop.task("order-36")).toMatchObject({ state: "uncertain", reason: "held_for_operator" });
    expect(copies(35, 36)).toEqual([1, 1]);
  });

  it("repeats nothing while dispatch is paused", async () => {
    await lose("error_500", [40]);
    await shop.client.levers.pause({ scope: "dispatch" });
    await checkedOften(40);
    expect(copies(40)).toEqual([0]);
    await shop.client.levers.resume({ scope: "dispatch" });
    await reach([40], ["delivered"]);
    expect(await shop.task("order-40")).toMatchObject({ possibleDuplicate: false });
  });
});

it("settles a batch by repeating it, though one of its messages has bounced and its address is suppressed", async () => {
  const shop = await openShop({ email: ["resend"], sms: false, callbacks: true, config: SLOW });
  const { copies, lose, reach } = helpersFor(shop);
  shop.resend.setFaults({ searchLagMs: HOUR });
  shop.resend.failRecipient(emailOf(1), "hard_bounce");
  shop.resend.failRecipient(emailOf(2), "callback_lost");
  await lose("accept_then_reset", [2], emails(1, 2));
  await shop.until("order-1", "email", { reason: "hard_bounce" });
  await reach([2], ["accepted"]);
  expect(copies(1, 2)).toEqual([1, 1]);
});

it("holds a task that is too far back to search for, and does not take that for a failure of Resend", async () => {
  const shop = await openShop({ email: ["resend"], sms: false, config: SLOW });
  const { lose } = helpersFor(shop);
  await lose("accept_then_reset", [1, 2]);
  await shop.client.events.cancel("order-1");
  await shop.record(emails(...range(3, 2_003)));
  await expect.poll(() => shop.resend.received.length).toBe(2_003);
  const later = () => shop.advance(10 * 60_000).then(() => shop.task("order-2"));
  await expect.poll(later, { interval: 250 }).toMatchObject({ state: "uncertain", reason: "held_for_operator" });
  expect(shop.logs.filter(({ msg }) => msg === "Could not ask a provider for status")).toEqual([]);
});

it("settles the batch of a worker that was killed during its request", async () => {
  const shop = await openShop({ email: ["resend"], sms: false, roles: ["api", "expand", "confirm"], config: SLOW });
  const { copies, reach } = helpersFor(shop);
  await shop.record(emails(1, 2, 3));
  await expect.poll(() => shop.counts()).toEqual({ email: { queued: 3 } });
  shop.resend.failNext("accept_then_hang");
  const worker = await shop.spawn({ roles: ["dispatch"] });
  await expect.poll(() => shop.resend.received.length).toBe(3);
  await worker.kill();
  await reach([1, 2, 3], ["delivered"]);
  expect([copies(1, 2, 3), shop.resend.repeats]).toEqual([[1, 1, 1], 1]);
});

it("sends no second copy when a frozen worker says, after a repeat has left, that its own request failed", async () => {
  const config = { ...SLOW, providers: { resend: { breaker: { failures: 100 }, timeout: "1h" } } };
  const shop = await openShop({ email: ["resend"], sms: false, roles: ["api", "expand"], config });
  const { copies, reach } = helpersFor(shop);
  await shop.record(emails(1, 2));
  await expect.poll(() => shop.counts()).toEqual({ email: { queued: 2 } });

  const throttling = createServer();
  onTestFinished(() => throttling.close().closeAllConnections());
  await once(throttling.listen(0, "127.0.0.1"), "listening");
  const requested = once(throttling, "request");
  const baseUrl = `http://127.0.0.1:${throttling.address().port}`;
  const first = await shop.spawn({ roles: ["dispatch"], config: { providers: { resend: { baseUrl } } } });
  const [, response] = await requested;
  first.child.kill("SIGSTOP");
  await reach([1, 2], ["uncertain"]);

  shop.resend.failNext("accept_then_hang");
  await shop.advance(61_000);
  const repeater = await shop.spawn({ roles: ["confirm"] });
  await expect.poll(() => copies(1, 2)).toEqual([1, 1]);
  await repeater.kill();

  response.writeHead(429).end(JSON.stringify({ name: "rate_limit_exceeded", message: "Too many requests." }));
  first.child.kill("SIGCONT");
  await expect.poll(async () => (await shop.task("order-1")).history.at(-1).source).toBe("send");
  await first.kill();
  await shop.start({ roles: ["dispatch", "confirm"] });
  await reach([1, 2], ["delivered"]);
  expect(copies(1, 2)).toEqual([1, 1]);
});

it("needs no search to send again what a worker had leased, but died before requesting", async () => {
  const config = { ...SLOW, providers: { resend: { concurrency: 1 } } };
  const shop = await openShop({ email: ["resend"], sms: false, roles: ["api", "expand", "confirm"], config });
  const { copies, reach } = helpersFor(shop);
  // Each is a request of its own, so the second waits for the first.
  const attachments = [{ filename: "invoice.txt", content: btoa("Paid") }];
  await shop.record([1, 2].map((n) => order(n, { attachments })));
  await expect.poll(() => shop.counts()).toEqual({ email: { queued: 2 } });
  shop.resend.failNext("accept_then_hang");
  const worker = await shop.spawn({ roles: ["dispatch"] });
  await expect.poll(() => shop.resend.received.length).toBe(1);
  await worker.kill();
  await reach([1, 2], ["delivered", "retry_wait"]);
  await shop.start({ roles: ["dispatch"] });
  await reach([1, 2], ["delivered"]);
  expect([copies(1, 2), shop.resend.counts.lookUps]).toEqual([[1, 1], 0]);
});

it("repeats with a key that only sends, and holds the task once the idempotency key may have lapsed", async () => {
  const shop = await openShop({ email: ["resend"], sms: false, roles: false, config: SLOW });
  const sendOnly = { providers: { resend: { apiKey: shop.resend.sendOnlyKey, sendOnly: true } } };
  await shop.start({ config: sendOnly });
  const { copies, lose, reach } = helpersFor(shop);
  await lose("accept_then_500", [1]);
  await reach([1], ["accepted"]);

  await lose("accept_then_500", [2]);
  shop.resend.forgetKeys();
  await shop.advance(24 * HOUR);
  await shop.until("order-2", "email", { state: "uncertain", reason: "held_for_operator" });
  expect(copies(1, 2)).toEqual([1, 1]);
});
