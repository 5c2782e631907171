// Our suppression list beside the providers' own: lifts go to them, and what they drop is lifted here.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { emailOf, openShop, order, phoneOf, range } from "../support/shop.js";
import { collect, connect } from "./support.js";

const OFTEN = { syncSuppressionsEvery: "30ms" };
const shopWith = (types, { config, ...options } = {}) => {
  const providers = Object.fromEntries(types.map((type) => [type, OFTEN]));
  return openShop({ email: types, sms: false, config: { providers, ...config }, ...options });
};
const listed = async (shop) =>
  (await shop.client.suppressions.list({ limit: 100 })).items.map(({ address }) => address).sort();
const lift = (shop, n, fields) => shop.client.suppressions.lift({ channel: "email", address: emailOf(n), ...fields });

/** Waits for three more complete listings, which is enough to lift an entry that has gone. */
async function afterSyncs(shop, provider) {
  const sql = "select listed_at::text as at from counterfoil.suppression_syncs where provider = $1";
  const latest = async () => (await shop.db.query(sql, [provider]))[0]?.at;
  for (let syncs = 0; syncs < 4; syncs++) await expect.poll(latest).not.toBe(await latest());
}

describe("a lift", () => {
  it.each(["postmark", "sendgrid", "ses"])("lets the next message through %s", async (type) => {
    const shop = await shopWith([type], { callbacks: true });
    // SES finds an entry only by the capitals that it was stored with.
    shop[type].suppress(emailOf(1).toUpperCase());
    await expect.poll(() => listed(shop)).toEqual([emailOf(1)]);
    const answer = await lift(shop, 1);
    await shop.record(order(1));
    expect(await shop.settled()).toEqual({ email: { delivered: 1 } });
    expect(shop[type].received).toMatchObject([{ outcomes: ["delivered"] }]);
    expect(answer).toMatchObject({ lifted: ["hard_bounce"], providers: [{ provider: type, status: "lifted" }] });
  });

  it.each(["postmark", "sendgrid", "ses"])("of a bounce leaves a complaint on the list of %s", async (type) => {
    const { simulator, adapter } = await connect(type);
    simulator.suppress("ada@example.com", "complaint");
    const request = { address: "ada@example.com", entries: [{ reason: "hard_bounce" }], streams: [] };
    expect(await adapter.liftSuppression(request)).toEqual({
      status: "not_lifted",
      problem: expect.stringContaining("complaint"),
    });
    expect(await collect(adapter.listSuppressions([]))).toHaveLength(1);
  });

  it("of one Postmark stream's opt-out leaves the other stream's", async () => {
    const { simulator, adapter } = await connect("postmark");
    const streams = ["news", "offers"];
    for (const stream of streams) simulator.suppress("ada@example.com", "opted_out", stream);
    const request = { address: "ada@example.com", entries: [{ reason: "opted_out", stream: "news" }], streams };
    expect(await adapter.liftSuppression(request)).toEqual({ status: "lifted" });
    expect(await collect(adapter.listSuppressions(streams))).toMatchObject([{ stream: "offers" }]);
  });

  it("says what a provider would not lift, and can be tried there again", async () => {
    const shop = await openShop({ config: { providers: { postmark: { syncSuppressionsEvery: false } } } });
    const suppress = (n, reason) => {
      shop.postmark.suppress(emailOf(n), reason);
      return shop.client.suppressions.add({ channel: "email", address: emailOf(n), reason });
    };
    await suppress(1, "complaint");
    const { stdout } = await shop.cli(["suppressions", "lift", emailOf(1)]);
    expect(stdout).toMatch(/Lifted complaint\.\nNot lifted at postmark: .*required authority/);

    await shop.client.suppressions.add({ channel: "sms", address: phoneOf(1), reason: "opted_out" });
    const { providers } = await shop.client.suppressions.lift({ channel: "sms", address: phoneOf(1) });
    expect(providers).toEqual([
      { provider: "twilio", status: "not_lifted", message: expect.stringContaining("START") },
    ]);

    await suppress(2, "hard_bounce");
    shop.postmark.failNext("query_error");
    expect((await lift(shop, 2)).providers[0].message).toContain("HTTP 500");
    await expect(lift(shop, 2)).rejects.toMatchObject({ status: 404 });
    expect(await lift(shop, 2, { retryProviders: true })).toMatchObject({ providers: [{ status: "lifted" }] });
    await shop.record(order(2));
    await shop.until("order-2", "email", { state: "delivered" });
  });

  it("is not undone by a list that is slow to show it", async () => {
    const shop = await shopWith(["postmark"]);
    shop.postmark.suppress(emailOf(1));
    await expect.poll(() => listed(shop)).toEqual([emailOf(1)]);
    await lift(shop, 1);
    shop.postmark.suppress(emailOf(1));
    await afterSyncs(shop, "postmark");
    expect(await listed(shop)).toEqual([]);
    await shop.advance(180_000);
    await expect.poll(() => listed(shop)).toEqual([emailOf(1)]);
  });
});

/** An adapter that gives its one entry in the first listing only. */
const LISTS_ONCE = `export default {
  settings: { safeParse: (data) => ({ success: true, data }) },
  defaults: { concurrency: 1, pollsPerSecond: 1 },
  create({ address, complete }) {
    const unlisted = [{ channel: "email", address, action: "suppress", reason: "hard_bounce" }];
    return {
      channels: ["email"],
      maxBatchSize: 1,
      suppressionListIsComplete: complete,
      send: async (messages) => messages.map(() => ({ status: "handed_off" })),
      async *listSuppressions() { yield* unlisted.splice(0); },
      async close() {},
    };
  },
};`;

describe("the sync", () => {
  it("lifts what the list has dropped, but not what the shop added or another provider still lists", async () => {
    const shop = await shopWith(["postmark", "sendgrid"]);
    await shop.client.suppressions.add({ channel: "email", address: emailOf(2), reason: "hard_bounce" });
    for (const n of [1, 2, 3]) shop.postmark.suppress(emailOf(n));
    await afterSyncs(shop, "postmark");
    shop.sendgrid.suppress(emailOf(3));
    await afterSyncs(shop, "sendgrid");
    expect(await listed(shop)).toEqual([1, 2, 3].map(emailOf));

    for (const n of [1, 2, 3]) shop.postmark.unsuppress(emailOf(n));
    await afterSyncs(shop, "postmark");
    expect(await listed(shop)).toEqual([2, 3].map(emailOf));
    shop.sendgrid.unsuppress(emailOf(3));
    await expect.poll(() => listed(shop)).toEqual([emailOf(2)]);
  });

  it("lifts nothing while the list cannot be read, nor for a stream that it no longer reads", async () => {
    const shop = await shopWith(["postmark"], { roles: false });
    await shop.start({ config: { categories: { news: { stream: "news" } } } });
    shop.postmark.suppress(emailOf(1), "opted_out", "news");
    await expect.poll(() => listed(shop)).toEqual([emailOf(1)]);

    shop.postmark.setFaults({ rates: { query_error: 1 } });
    await expect.poll(() => shop.postmark.counts.faults.query_error).toBeGreaterThan(2);
    expect(await listed(shop)).toEqual([emailOf(1)]);
    const finding = { code: "suppression_sync", evidence: [expect.stringContaining("HTTP 500")] };
    await expect.poll(() => findings(shop)).toContainEqual(expect.objectContaining(finding));

    shop.postmark.clearFaults();
    await shop.restart();
    await afterSyncs(shop, "postmark");
    expect(await listed(shop)).toEqual([emailOf(1)]);
  });

  it("lifts what a custom adapter stops listing only if it declares its listing complete", async () => {
    const shop = await openShop({ email: ["postmark"], sms: false, roles: false });
    const module = join(shop.folder, "lists-once.mjs");
    writeFileSync(module, LISTS_ONCE);
    shop.config.providers.partial = { type: "custom", module, address: emailOf(1), ...OFTEN };
    shop.config.providers.whole = { type: "custom", module, address: emailOf(2), complete: true, ...OFTEN };
    shop.config.channels.email.providers.push("partial", "whole");
    await shop.start();
    await Promise.all([afterSyncs(shop, "partial"), afterSyncs(shop, "whole")]);
    await expect.poll(() => listed(shop)).toEqual([emailOf(1)]);
    expect((await shop.client.audit.list()).items).toMatchObject([{ action: "suppression.lift" }]);
  });

  it("keeps complaints when the list is wiped, and says so", async () => {
    const shop = await shopWith(["postmark"]);
    for (const n of range(1, 12)) shop.postmark.suppress(emailOf(n), n === 12 ? "hard_bounce" : "complaint");
    await expect.poll(() => listed(shop)).toHaveLength(12);
    for (const n of range(1, 12)) shop.postmark.unsuppress(emailOf(n));
    await expect.poll(() => listed(shop)).toEqual(range(1, 11).map(emailOf).sort());
    const finding = { code: "suppression_sync", evidence: ["11 of them are still suppressed here"] };
    await expect.poll(() => findings(shop)).toContainEqual(expect.objectContaining(finding));
  });
});

async function findings(shop) {
  return (await shop.request("GET", "/v1/pipeline")).body.findings;
}
