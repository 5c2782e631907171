import { hash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { dump, expectBalanced } from "../features/privacy/support.js";
import { ownDatabase } from "../support/own-database.js";
import { describeWith } from "../support/programs.js";
import { customer, emailOf, openShop, phoneOf } from "../support/shop.js";

const CODE = "739184";
// Ids, hashes and times hold digits by chance, so the code counts only where it stands alone.
const SHOWN = new RegExp(`(?<![\\w.+])${CODE}(?!\\w)|${Buffer.from(CODE).toString("hex")}|${btoa(CODE)}`);
const config = { categories: { auth: { essential: true, sensitive: true } }, log: { level: "debug" } };
const TEMPLATE = {
  category: "auth",
  email: { subject: "Code {{data.code}}", text: "Code {{data.code}}" },
  sms: { text: "Code {{data.code}}" },
};

const reset = (n, fields = {}) => ({
  id: `reset-${n}`,
  type: "reset",
  recipients: [customer(n)],
  data: { code: CODE },
  ...fields,
});

async function openAuthShop(options = {}) {
  const shop = await openShop({ config, ...options });
  await shop.client.templates.put("reset", TEMPLATE);
  return shop;
}

const stillStored = async (shop) =>
  (await shop.db.query("select id from counterfoil.events where data is not null order by id")).map(({ id }) => id);

/** All that the routes say about these events and their recipients. */
async function everythingShown(shop, numbers) {
  const paths = ["/v1/tasks", "/v1/failures?skipped=true", "/v1/pipeline", "/v1/audit"];
  for (const n of numbers) {
    paths.push(
      `/v1/events/reset-${n}`,
      `/v1/events/reset-${n}/recipients/cus_${n}`,
      `/v1/recipients/cus_${n}/export`,
      `/v1/search?q=cus_${n}`,
    );
  }
  const answers = [];
  for (const path of paths) answers.push(await shop.request("GET", path));
  const messages = numbers.map((n) => ({ eventId: `reset-${n}`, channel: "sms" }));
  answers.push(await shop.request("POST", "/v1/rollout/match", { messages, content: true }));
  answers.push(await shop.request("POST", "/v1/redecide/preview", {}));
  answers.push(await shop.request("POST", "/v1/events?dryRun=true", reset(99)));
  answers.push(
    await shop.request("POST", "/v1/templates/reset/backtest", {
      definition: { ...TEMPLATE, category: "receipt", sms: { text: "{{data.code}}!" } },
    }),
  );
  expect(answers.map(({ status }) => status)).toEqual(answers.map(() => 200));
  expect((await shop.client.support.search({ q: CODE })).items).toEqual([]);
  return JSON.stringify([answers.map(({ body }) => body), shop.logs]);
}

describeWith(["postgres", "pg_dump"], "a sensitive message", () => {
  it("is never shown, and is in no dump once it has been sent, even if its sender died first", async () => {
    const shop = await openAuthShop({ roles: ["api"], databaseUrl: await ownDatabase() });
    const events = [
      reset(1, {
        data: { code: CODE, orderId: CODE },
        recipients: [customer(1, { data: { code: CODE } })],
        email: { bcc: "books@example.com", headers: { "X-Code": CODE } },
        attachments: [{ filename: "code.txt", content: btoa(CODE) }],
      }),
      reset(2, { data: {}, category: "auth", content: { sms: { text: CODE } } }),
    ];
    await shop.record(events);
    const hashes = await shop.db.query("select encode(content_hash, 'hex') as hex from counterfoil.events");
    expect(await everythingShown(shop, [1, 2])).not.toMatch(SHOWN);

    const expander = await shop.start({ roles: ["expand"] });
    await expect.poll(() => shop.tasks()).toHaveLength(4);
    await expander.stop();
    expect(await everythingShown(shop, [1, 2])).not.toMatch(SHOWN);
    expect(await dump(shop)).toMatch(SHOWN);
    hashes.push(
      ...(await shop.db.query(
        "select encode(payload_hash, 'hex') as hex from counterfoil.tasks where payload is not null",
      )),
    );
    expect(hashes.map(({ hex }) => hex)).not.toContain(hash("sha256", CODE));
    await expectBalanced(shop);

    // While the events are locked nothing can be wiped, so the process is killed between sending and wiping.
    await shop.db.transaction(async (tx) => {
      await tx.query("select from counterfoil.all_events for share");
      const sender = await shop.spawn({ roles: ["dispatch"] });
      await expect.poll(() => shop.tasks({ state: "accepted" })).toHaveLength(3);
      await sender.kill();
    });
    await expect.poll(() => stillStored(shop)).toEqual([]);
    await expect.poll(() => shop.db.query("select from counterfoil.tasks where payload is not null")).toEqual([]);
    expect(shop.postmark.received).toMatchObject([{ to: emailOf(1), text: `Code ${CODE}` }]);
    expect(shop.twilio.receivedBy(phoneOf(2))).toMatchObject([{ text: CODE }]);
    expect(await shop.tasks({ reason: "sensitive_not_copied" })).toHaveLength(1);

    const dumped = await dump(shop);
    expect(dumped).not.toMatch(SHOWN);
    for (const { hex } of hashes) expect(dumped).not.toContain(hex);
    // One of the texts was the code alone, so its plain hash would give way to this.
    const left = new Set(dumped.match(/[0-9a-f]{64}/g));
    const sha256 = hash.bind(null, "sha256");
    let guessed;
    for (let n = 0; n < 1_000_000; n++) if (left.has(sha256(String(n).padStart(6, "0")))) guessed = n;
    expect(guessed).toBeUndefined();

    const repeats = await shop.client.events.recordMany([events[0], reset(2, { data: { code: "000000" } })]);
    expect(repeats.items.map(({ status }) => status)).toEqual(["duplicate", "duplicate"]);
    const request = { channel: "email", version: 3, allowDuplicate: true, approvedBy: "Ada", reason: "asked" };
    await expect(shop.client.support.replay("reset-1", "cus_1", request)).rejects.toMatchObject({ code: "sensitive" });
    await expectBalanced(shop);
  });
});

it("keeps what may still be sent: an uncertain attempt, a fallback text and an open event", async () => {
  const shop = await openAuthShop();
  await shop.client.templates.put("fallback", { ...TEMPLATE, sms: { ...TEMPLATE.sms, fallback: true } });
  shop.postmark.failRecipient(emailOf(1), "reset", 1);
  await shop.record(reset(1, { channels: ["email"] }));
  await shop.until("reset-1", "email", { state: "uncertain" });
  shop.postmark.failRecipient(emailOf(2), "stuck");
  await shop.record(reset(2, { type: "fallback" }), reset(3, { open: true }));
  await shop.until("reset-2", "email", { state: "accepted" });
  await shop.until("reset-3", "email", { state: "delivered" });
  await shop.record(reset(4));
  await shop.until("reset-4", "sms", { state: "delivered" });
  await expect.poll(() => stillStored(shop)).toEqual(["reset-1", "reset-2", "reset-3"]);

  shop.postmark.conclude(shop.postmark.receivedBy(emailOf(2))[0], "hard_bounce");
  await shop.client.events.seal("reset-3");
  await shop.advance(16 * 60_000);
  await shop.settled();
  expect(shop.postmark.receivedBy(emailOf(1))).toMatchObject([{ text: `Code ${CODE}` }]);
  expect(shop.twilio.receivedBy(phoneOf(2))).toMatchObject([{ text: `Code ${CODE}` }]);
  await expect.poll(() => stillStored(shop)).toEqual([]);
  await expectBalanced(shop);
});

const QUOTING_ADAPTER = `export default {
  settings: { safeParse: (data) => ({ success: true, data }) },
  defaults: { concurrency: 1, pollsPerSecond: 100 },
  create: () => ({
    channels: ["email"], maxBatchSize: 1, confirmsDelivery: true, expectsCallbacks: false, close: async () => {},
    async send([{ to, text }]) {
      if (to.startsWith("customer1")) return [{ status: "failed", class: "message", reason: "message_rejected", code: "554", detail: text }];
      if (to.startsWith("customer2")) throw new Error(text);
      return [{ status: "accepted", providerId: "one", detail: text }];
    },
    poll: async () => [{ status: "failed", class: "transient_message", reason: "provider_unavailable", detail: "Code ${CODE}" }],
  }),
};`;

it("drops the words of a provider or a renderer that could quote it, and does not resend what was accepted", async () => {
  const shop = await openShop({ config, roles: false });
  const module = join(shop.folder, "quoting.mjs");
  writeFileSync(module, QUOTING_ADAPTER);
  shop.config.providers.quoting = { type: "custom", module };
  shop.config.channels.email.providers = ["quoting"];
  await shop.start();
  await shop.client.templates.put("reset", TEMPLATE);
  await shop.record(
    [1, 2, 3].map((n) => reset(n, { channels: ["email"] })),
    reset(4, { data: { code: { [CODE]: CODE } } }),
  );
  const refused = await shop.until("reset-1", "email", { reason: "message_rejected" });
  expect(refused.history.at(-1)).toMatchObject({ code: "554", detail: null });
  await shop.until("reset-2", "email", { state: "uncertain" });
  await shop.until("reset-3", "email", { state: "failed_terminal", reason: "sensitive_not_resent", attempts: 1 });
  await shop.until("reset-4", "email", { reason: "render_failed" });
  expect(await everythingShown(shop, [1, 2, 3, 4])).not.toMatch(SHOWN);
  await expect.poll(() => stillStored(shop)).toEqual(["reset-2"]);
});
