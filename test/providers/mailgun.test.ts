import { createHmac } from "node:crypto";
import Mailgun from "mailgun.js";
import { describe, expect, it } from "vitest";
import { queryFor } from "../../src/providers/conformance/rig.js";
import { InconclusiveSearchError } from "../../src/providers/inconclusive-search.js";
import { emailOf, openShop, order } from "../support/shop.js";
import { collect, connect, EVERY_BYTE, email, gist, listen, openAdapter } from "./support.js";

const KEYS = { type: "mailgun", apiKey: "key", domain: "mg.acme.example", signingKey: "signing" };

function webhook(key, event, { token = "token", ageSeconds = 0 } = {}) {
  const timestamp = String(Math.floor(Date.now() / 1000) - ageSeconds);
  const signature = createHmac("sha256", key).update(`${timestamp}${token}`).digest("hex");
  return { signature: { timestamp, token, signature }, "event-data": event };
}

describe("the mailgun adapter", () => {
  it("keeps an inline image's name apart from its content id", async () => {
    const { simulator, adapter } = await connect("mailgun");
    const logo = { filename: "logo.png", contentType: "image/png", content: EVERY_BYTE, contentId: "brand" };
    await adapter.sendOne(email({ html: '<img src="cid:brand">', attachments: [logo] }));
    expect(simulator.received[0].attachments).toEqual([logo]);
  });

  it.each([
    [400, "to parameter is not a valid address", "recipient invalid_address", undefined],
    [400, "'from' parameter is not a valid address", "sender sender_rejected", undefined],
    [403, "Domain x is not allowed to send: Sandbox subdomains are for tests", "account account_blocked", undefined],
    [404, "Domain not found", "account account_blocked", undefined],
    [
      429,
      "Domain x is not allowed to send: try again after 120 seconds",
      "transient_provider provider_throttled",
      120_000,
    ],
  ])("reads %i %j as %s", async (status, message, expected, retryAfterMs) => {
    const adapter = await openAdapter({ ...KEYS, baseUrl: (await listen(() => ({ status, body: { message } }))).url });
    const verdict = await adapter.sendOne(email());
    expect([gist(verdict), verdict.retryAfterMs]).toEqual([expected, retryAfterMs]);
  });

  it.each([
    ["hard_bounce", "recipient hard_bounce", ["hard_bounce"]],
    ["bounce_after_delivery", "recipient hard_bounce", ["hard_bounce"]],
    ["soft_bounce", "soft_bounce soft_bounce", []],
    ["blocked", "message blocked", []],
    ["complaint", "complained", ["complaint"]],
  ])("learns of %s by callback and by poll", async (fault, expected, suppressed) => {
    const { simulator, adapter, readCallbacks } = await connect("mailgun");
    simulator.failNext(fault);
    const { providerId } = await adapter.sendOne(email());
    const { reports, notices } = await readCallbacks();
    expect([gist(reports.at(-1).verdict), notices.map(({ reason }) => reason)]).toEqual([expected, suppressed]);
    expect(gist((await adapter.poll([{ providerId }]))[0])).toBe(expected);
  });

  it.each([
    [{ event: "failed", severity: "temporary", "delivery-status": { code: 452 } }, "accepted", undefined],
    [{ event: "failed", severity: "permanent", reason: "old", "user-variables": [] }, "message undelivered", undefined],
    [
      { event: "failed", severity: "permanent", reason: "bounce", "delivery-status": { "enhanced-code": "5.7.26" } },
      "message blocked",
      undefined,
    ],
    [
      { event: "failed", severity: "permanent", reason: "suppress-unsubscribe" },
      "recipient recipient_opted_out",
      undefined,
    ],
    [{ event: "unsubscribed" }, undefined, "opted_out"],
    [{ event: "unsubscribed", tags: ["newsletter"] }, undefined, undefined],
  ])("reads %j", async (fields, verdict, suppressed) => {
    const adapter = await openAdapter({ ...KEYS, baseUrl: (await listen()).url });
    const event = { recipient: "a@x.example", message: { headers: { "message-id": "1@x" } }, ...fields };
    const read = (options) =>
      adapter.readCallback({ body: Buffer.from(JSON.stringify(webhook("signing", event, options))) });
    const { reports, notices } = await read();
    expect([gist(reports[0]?.verdict), notices[0]?.reason]).toEqual([verdict, suppressed]);
    expect((await read({ token: "old", ageSeconds: 25 * 3600 })).kind).toBe("unauthenticated");
  });

  it("can never tell from a log with no end", async () => {
    const { url } = await listen(() => ({ body: { items: [{ event: "accepted" }], pagination: { next: "more" } } }));
    const adapter = await openAdapter({ ...KEYS, baseUrl: url });
    await expect(adapter.lookUp(queryFor(email()))).rejects.toThrow(InconclusiveSearchError);
  });

  it("pages through the lists, and lifts only the kind of entry that was asked for", async () => {
    const { simulator, adapter } = await connect("mailgun");
    for (let n = 0; n < 1005; n++) simulator.suppress(`n+${n}@example.com`, n === 0 ? "complaint" : "hard_bounce");
    const lift = (address) => adapter.liftSuppression({ address, entries: [{ reason: "hard_bounce" }], streams: [] });
    const results = [await lift("n+0@example.com"), await lift(""), await lift("n+1@example.com")];
    expect(results.map(({ status }) => status)).toEqual(["not_lifted", "not_lifted", "lifted"]);
    expect(await collect(adapter.listSuppressions([]))).toHaveLength(1004);
  });
});

it("waits for Mailgun's log before it sends again, and remembers a webhook's token across a restart", async () => {
  const config = { providers: { mailgun: { logDelay: "30m" } }, channels: { email: { settleTime: "1m" } } };
  const shop = await openShop({ email: ["mailgun"], sms: false, config });
  shop.mailgun.failNext("error_500");
  await shop.record(order(1, { channels: ["email"] }));
  await shop.until("order-1", "email", { state: "uncertain" });
  await shop.advance(20 * 60_000);
  const { lookUps } = shop.mailgun.counts;
  await expect.poll(() => shop.mailgun.counts.lookUps).toBeGreaterThan(lookUps + 3);
  expect(shop.mailgun.received).toEqual([]);
  await shop.advance(11 * 60_000);
  await shop.until("order-1", "email", { state: "delivered" });

  const post = async (event) => {
    const body = webhook(shop.mailgun.settings.signingKey, { event, recipient: emailOf(1) });
    return (await shop.request("POST", "/callbacks/mailgun", body, { key: null })).status;
  };
  expect([await post("opened"), await post("opened")]).toEqual([200, 200]);
  await shop.restart();
  expect(await post("complained")).toBe(401);
});

it("is driven by the mailgun SDK", async () => {
  const { simulator } = await connect("mailgun");
  const { apiKey: key, baseUrl: url, domain } = simulator.settings;
  const client = new Mailgun(FormData).client({ username: "api", key, url, proxy: false });
  const mime = "From: receipts@acme.example\r\nTo: ada@example.com\r\nSubject: Paid\r\n\r\nThanks\r\n";
  simulator.failNext("hard_bounce");
  const { id } = await client.messages.create(domain, {
    to: "ada@example.com",
    message: Buffer.from(mime),
    "v:order": "7",
  });
  expect(simulator.received).toMatchObject([{ providerId: id.slice(1, -1), subject: "Paid", text: "Thanks\n" }]);

  const values = [{ label: "ada@example.com", value: "ada@example.com" }];
  const period = { start: new Date(Date.now() - 60_000), end: new Date(Date.now() + 60_000) };
  const { items } = await client.logs.list({
    ...period,
    filter: { AND: [{ attribute: "recipient", comparator: "=", values }] },
  });
  expect(items).toMatchObject([{ event: "accepted", "user-variables": '{"order":"7"}' }, { event: "failed" }]);
  expect((await client.domains.get(domain)).state).toBe("active");
  expect((await client.suppressions.list(domain, "bounces")).items).toMatchObject([
    { address: "ada@example.com", code: 550 },
  ]);
  await client.suppressions.destroy(domain, "bounces", "ada@example.com");
  await expect(client.suppressions.get(domain, "bounces", "ada@example.com")).rejects.toMatchObject({ status: 404 });
  simulator.revokeCredentials();
  await expect(client.domains.get(domain)).rejects.toMatchObject({ status: 401 });
});
