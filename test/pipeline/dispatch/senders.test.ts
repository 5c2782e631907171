import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { describeWith } from "../../support/programs.js";
import { emailOf, openShop, order, range } from "../../support/shop.js";

const NEWS = "News <news@acme.example>";
const HOUR = 3_600_000;
const TAKEN = { status: "handed_off" };
const failed = (failure, reason, code) => ({ status: "failed", class: failure, reason, code });
// In the words that every custom adapter has, whichever version it was written for.
const BAD_SENDER = failed("account", "sender_rejected", "400");
const UNKNOWN = failed("message", "message_rejected", "7001");
const DOWN = failed("transient_provider", "provider_unavailable");

const orders = (from, to) => range(from, to).map((n) => order(n));
const news = (from, to) => range(from, to).map((n) => order(n, { type: "news", data: {} }));

const ADAPTER = `export default {
  settings: { safeParse: (data) => ({ success: true, data }) },
  defaults: { concurrency: 1, pollsPerSecond: 100 },
  create: ({ url, later }) => ({
    channels: ["email"], maxBatchSize: 50, confirmsDelivery: Boolean(later), expectsCallbacks: false, close: async () => {},
    poll: later && (async (queries) => queries.map(() => later)),
    send: async (messages) => (await fetch(url, { method: "POST", body: JSON.stringify(messages) })).json(),
  }),
};`;

/** A shop whose first provider is a custom adapter. Its server gives each message the verdict of `relay.answer`. */
async function openRelayShop({ provider, email, failover = false } = {}) {
  const relay = { answer: () => TAKEN, asked: [], taken: [] };
  const server = createServer(async (request, response) => {
    const verdicts = [];
    for (const message of await json(request)) {
      relay.asked.push(message);
      verdicts.push(await relay.answer(message));
      if (verdicts.at(-1).status !== "failed") relay.taken.push(message.to);
    }
    response.end(JSON.stringify(verdicts));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const shop = await openShop({ email: ["postmark"], sms: false, roles: false });
  onTestFinished(() => server.close().closeAllConnections());
  const module = join(shop.folder, "relay.mjs");
  writeFileSync(module, ADAPTER);
  const url = `http://127.0.0.1:${server.address().port}`;
  const breaker = { probeEvery: "1h" };
  shop.config.providers.relay = { type: "custom", module, url, batchSize: 1, breaker, ...provider };
  Object.assign(shop.config.channels.email, { providers: failover ? ["relay", "postmark"] : ["relay"] }, email);
  shop.config.categories = { news: { from: NEWS } };
  await shop.start();
  await shop.client.templates.put("news", { category: "news", email: { subject: "News", text: "News" } });
  return { shop, relay };
}

const pipelineOf = async (shop) => (await shop.request("GET", "/v1/pipeline")).body;
const relayStatus = async (shop) => (await pipelineOf(shop)).providers.find(({ name }) => name === "relay");
const held = (shop, count) => expect.poll(() => shop.tasks({ reason: "sender_held" })).toHaveLength(count);
const probeNow = (shop) => shop.request("POST", "/v1/levers/resume", { scope: "provider", key: "relay" });

it("holds only the sender that is refused, says so, and probes it when an operator asks", async () => {
  const { shop, relay } = await openRelayShop();
  relay.answer = ({ from }) => (from === NEWS ? BAD_SENDER : TAKEN);
  await shop.record(news(1, 20), orders(21, 25));
  await expect.poll(() => relay.taken.toSorted()).toEqual(range(21, 25).map(emailOf));
  await held(shop, 20);
  await shop.record(news(26, 26), order(27));
  await shop.until("order-27", "email", { state: "handed_off" });
  await held(shop, 21);
  // One more may have been leased just as the hold began.
  expect(relay.asked.filter(({ from }) => from === NEWS).length).toBeLessThanOrEqual(2);

  await expect
    .poll(() => relayStatus(shop))
    .toMatchObject({ status: "ok", heldSenders: [{ from: NEWS, code: "400" }] });
  expect((await shop.cli(["doctor"])).stdout).toContain(`relay refuses the sender ${NEWS}`);
  expect((await shop.cli(["explain", "order-5", "cus_5"])).stdout).toContain(`relay refuses the sender ${NEWS}`);
  expect((await shop.request("GET", "/metrics")).body).toContain('counterfoil_senders_held{provider="relay"} 1');
  expect((await shop.cli(["verify"])).code).toBe(0);

  await shop.client.events.cancel("order-26");
  relay.answer = () => TAKEN;
  expect((await shop.cli(["resume", "provider", "relay"])).code).toBe(0);
  expect(await shop.settled()).toEqual({ email: { handed_off: 26, cancelled: 1 } });
  expect(relay.taken).toHaveLength(26);
  await expect.poll(async () => (await relayStatus(shop)).heldSenders).toEqual([]);
  await expect.poll(() => shop.db.query("select from counterfoil.held_tasks")).toEqual([]);
});

it("sends what was held once its From is corrected in the configuration", async () => {
  const { shop, relay } = await openRelayShop();
  relay.answer = ({ from }) => (from === NEWS ? BAD_SENDER : TAKEN);
  await shop.record(news(1, 3));
  await held(shop, 3);
  await shop.restart({ config: { categories: { news: { from: "letters@acme.example" } } } });
  expect(await shop.settled()).toEqual({ email: { handed_off: 3 } });
  expect((await relayStatus(shop)).heldSenders).toEqual([]);
});

it("fails over for the held sender alone", async () => {
  const { shop, relay } = await openRelayShop({ failover: true });
  relay.answer = ({ from }) => (from === NEWS ? BAD_SENDER : TAKEN);
  await shop.record(news(1, 5));
  await shop.settled();
  await shop.record(orders(6, 9), news(10, 11));
  expect(await shop.settled()).toEqual({ email: { delivered: 7, handed_off: 4 } });
  expect(relay.taken.toSorted()).toEqual(range(6, 9).map(emailOf));
});

it("keeps every message that meets the same unknown refusal, the first two included", async () => {
  const email = { retry: { maxAttempts: 1, base: "10m", cap: "10m" } };
  const { shop, relay } = await openRelayShop({ email });
  relay.answer = () => UNKNOWN;
  await shop.record(orders(1, 8));
  await expect.poll(async () => (await shop.counts()).email?.retry_wait).toBeGreaterThanOrEqual(3);
  await expect.poll(async () => (await shop.tasks({ reason: "sender_held" })).length).toBeGreaterThanOrEqual(4);
  await shop.advance(HOUR / 2);
  await held(shop, 8);
  expect(relay.asked.length).toBeLessThanOrEqual(4);

  relay.answer = () => TAKEN;
  await shop.advance(HOUR / 2);
  expect(await shop.settled()).toEqual({ email: { handed_off: 8 } });
  expect((await shop.client.suppressions.list()).items).toEqual([]);
});

it("fails messages that are still refused after another has gone, and probes with that other", async () => {
  const { shop, relay } = await openRelayShop({ provider: { batchSize: 3 } });
  relay.answer = ({ to }) => (to === emailOf(4) ? TAKEN : UNKNOWN);
  await shop.record(orders(1, 3));
  await held(shop, 3);
  await shop.record(order(4));
  await held(shop, 4);
  await probeNow(shop);
  expect(await shop.settled()).toEqual({ email: { failed_terminal: 3, handed_off: 1 } });
  expect(await shop.task("order-1")).toMatchObject({ reason: "message_rejected", attempts: 2 });
  expect((await shop.client.suppressions.list()).items).toEqual([]);
});

it("holds nothing for unknown refusals that are lone, unlike, scattered or all of one recipient", async () => {
  const { shop, relay } = await openRelayShop({ email: { retry: { maxAttempts: 2, base: "20ms" } } });
  const failures = async (...events) => {
    await shop.record(...events);
    return (await shop.settled()).email.failed_terminal;
  };
  relay.answer = () => UNKNOWN;
  expect(await failures(order(1))).toBe(1);
  expect(await shop.task("order-1")).toMatchObject({ reason: "message_rejected" });
  expect(await failures(range(1, 3).map((n) => order(1, { id: `again-${n}` })))).toBe(4);
  relay.answer = ({ to }) => ({ ...UNKNOWN, code: to });
  expect(await failures(orders(2, 4))).toBe(7);
  relay.answer = ({ to }) => ([6, 8, 10].map(emailOf).includes(to) ? UNKNOWN : TAKEN);
  for (const n of range(5, 11))
    await shop.record(order(n, { occurredAt: new Date(Date.now() - 60_000 + n).toISOString() }));
  expect(await failures()).toBe(10);
});

it("probes a paused provider with a message that it has not refused", async () => {
  const { shop, relay } = await openRelayShop();
  relay.answer = ({ to }) => (to === emailOf(1) ? failed("account", "account_blocked") : TAKEN);
  await shop.record(order(1));
  const { nextAt } = await shop.until("order-1", "email", { state: "retry_wait" });
  await shop.advance(Date.parse(nextAt) - Date.now() + 1_000);
  await shop.record(order(2, { sendAt: new Date(Date.parse(nextAt) + 500).toISOString() }));
  await shop.until("order-2", "email", { state: "queued" });
  await probeNow(shop);
  await expect.poll(() => relay.asked[1]?.to).toBe(emailOf(2));
});

it("opens the breaker only for faults in a row, among requests that are under way together", async () => {
  const provider = { concurrency: 8, breaker: { failures: 2, probeEvery: "1h" } };
  const { shop, relay } = await openRelayShop({ provider, email: { retry: { base: "1h", cap: "1h" } } });
  const answers = [];
  relay.answer = () => new Promise((resolve) => answers.push(resolve));
  await shop.record(orders(1, 8));
  await expect.poll(() => answers).toHaveLength(8);
  const answer = async (n, verdict) => {
    answers[n](verdict);
    await expect.poll(async () => (await shop.counts()).email.in_flight ?? 0).toBe(7 - n);
  };
  const state = async () =>
    (await shop.db.query("select status from counterfoil.provider_states where name = 'relay'"))[0];
  for (const n of range(0, 6)) await answer(n, n % 2 === 0 ? DOWN : TAKEN);
  expect(await state()).toEqual({ status: "ok" });
  await answer(7, DOWN);
  await expect.poll(state).toEqual({ status: "breaker_open" });
});

it("takes acceptance as the last word from an adapter that confirms no delivery", async () => {
  const { shop, relay } = await openRelayShop();
  relay.answer = () => ({ status: "accepted", providerId: "m1" });
  await shop.record(order(1));
  await shop.until("order-1", "email", { state: "handed_off", reason: "handed_off" });
});

it("keeps emails and texts that a provider refuses for an unknown cause, and sends each once when that passes", async () => {
  const shop = await openShop();
  for (const simulator of [shop.postmark, shop.twilio]) simulator.setFaults({ rates: { unknown_refusal: 1 } });
  await shop.record(orders(1, 5));
  await expect
    .poll(async () => (await pipelineOf(shop)).providers)
    .toMatchObject([{ heldSenders: [{ channel: "email" }] }, { heldSenders: [{ channel: "sms" }] }]);
  for (const simulator of [shop.postmark, shop.twilio]) simulator.clearFaults();
  expect(await shop.settled()).toEqual({ email: { delivered: 5 }, sms: { delivered: 5 } });
  expect([shop.postmark.received.length, shop.twilio.received.length]).toEqual([5, 5]);
});

it("holds a sender that is refused only after its message was accepted", async () => {
  const { shop, relay } = await openRelayShop({ provider: { later: BAD_SENDER } });
  relay.answer = () => ({ status: "accepted", providerId: "m1" });
  await shop.record(news(1, 1));
  await held(shop, 1);
  expect(await relayStatus(shop)).toMatchObject({ status: "ok", heldSenders: [{ from: NEWS }] });
  expect(relay.asked).toHaveLength(1);
});

describeWith("postgres", "with several workers", () => {
  it("counts unknown refusals across them, and shares the hold", async () => {
    const { shop, relay } = await openRelayShop({ email: { retry: { base: "1h", cap: "1h" } } });
    relay.answer = () => UNKNOWN;
    for (const n of [1, 2, 3]) {
      await shop.record(order(n));
      await shop.until(`order-${n}`, "email", { state: "retry_wait" });
      await shop.restart();
    }
    await shop.start();
    await shop.record(orders(4, 9));
    await held(shop, 6);
    expect(relay.asked).toHaveLength(3);
  });
});
