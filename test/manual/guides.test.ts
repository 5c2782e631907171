import { once } from "node:events";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, inject, it, onTestFinished } from "vitest";
import { findProgram } from "../support/find-program.js";
import { freePort } from "../support/free-port.js";
import { ownDatabase } from "../support/own-database.js";
import { describeWith } from "../support/programs.js";
import { emailOf, order } from "../support/shop.js";
import { openGuide } from "./follow.js";

const ADA = "ada@example.com";
const GRACE = "grace@example.com";
const adasOrder = (email = ADA) => order(1001, { recipients: [{ id: "cus_42", name: "Ada", email }] });

it("sends a receipt from checkout, by the SDK and by curl", async () => {
  const { shop, finish } = await openGuide("guides/checkout");
  expect(await finish()).toEqual({ email: { delivered: 2 } });
  expect(shop.postmark.receivedBy(ADA)[0].text).toContain("$42.00");
  expect(shop.postmark.receivedBy(GRACE)[0].text).toContain("€12.50");
});

it("finds a receipt that bounced, and sends it to the right address", async () => {
  const { shop, finish } = await openGuide("guides/find-a-receipt");
  shop.postmark.failRecipient("ada@exmaple.com", "hard_bounce");
  await shop.record(adasOrder("ada@exmaple.com"));
  expect(await finish()).toEqual({ email: { delivered: 1 } });
  expect(shop.postmark.receivedBy(ADA)).toHaveLength(1);
});

it("rewords the receipt", async () => {
  const { shop, finish } = await openGuide("guides/reword");
  await finish();
  await shop.record(order(7));
  await shop.settled();
  expect(shop.postmark.received[0].text).toContain("Thank you! We are packing order 7 now.");
});

it("adds a message, and a starter", async () => {
  const { shop, finish } = await openGuide("guides/new-message");
  await finish();
  expect(shop.postmark.receivedBy(ADA)).toMatchObject([
    { subject: "The grinder is back in stock", text: expect.stringContaining("$59.00") },
  ]);
  expect(await shop.client.templates.get("order.shipped")).toMatchObject({ revision: 1 });
});

it("sends a password reset past an opt-out, and hides it", async () => {
  const { shop, finish } = await openGuide("guides/password-reset");
  await shop.client.recipients.setPreferences("cus_42", { email: false });
  expect(await finish()).toEqual({ email: { delivered: 1 } });
  expect(shop.postmark.receivedBy(ADA)[0].text).toContain("Your code is 481516.");
  expect(await shop.task("reset-7f3a")).toMatchObject({ sensitive: true, message: null });
});

it("sends HTML that was rendered elsewhere, with its copy", async () => {
  const { shop, finish } = await openGuide("guides/own-html");
  expect(await finish()).toEqual({ email: { delivered: 2 } });
  for (const address of [GRACE, "archive@acme.example"]) {
    expect(shop.postmark.receivedBy(address)).toMatchObject([
      { html: "<p>Hello, <b>Grace</b>.</p>", replyTo: "help@acme.example", headers: { "x-campaign": "welcome" } },
    ]);
  }
});

it("sends a text too", async () => {
  const { shop, finish } = await openGuide("guides/sms", { sms: ["twilio"] });
  await finish();
  expect(shop.twilio.receivedBy("+12025550123")[0].text).toContain("Order 1001 is paid: $42.00");
});

it("sends a notice to a file's recipients, with a way to unsubscribe", async () => {
  const { shop, next } = await openGuide("guides/many-recipients");
  for (let block = 0; block < 3; block++) await next();
  expect(await shop.settled()).toEqual({ email: { delivered: 2 } });
  const [notice] = shop.postmark.receivedBy(GRACE);
  expect(notice.from).toContain("news@news.acme.example");
  expect(notice.text).toMatch(/^Hello Grace\. From March.*https:\/\/receipts\.acme\.example\/unsubscribe/s);
});

it("sends as a second brand", async () => {
  const { shop, finish } = await openGuide("guides/brands");
  await finish();
  const [receipt] = shop.postmark.receivedBy(ADA);
  expect(receipt.from).toContain("receipts@outlet.example");
  expect(receipt.text).toContain("Acme Outlet Ltd, 1 Mill Lane, Leeds");
});

it("sends for a merchant, whose key reaches only its own tenant", async () => {
  const config = { brand: { name: "Acme", supportEmail: "help@acme.example" } };
  const { shop, next } = await openGuide("guides/marketplace", { config });
  const env = { COUNTERFOIL_API_KEY: /cf_\w+/.exec(await next())[0] };
  await next();
  await expect.poll(() => shop.postmark.receivedBy(GRACE)).toHaveLength(1);
  const [receipt] = shop.postmark.receivedBy(GRACE);
  expect(receipt.from).toContain("orders@teahouse.example");
  expect(receipt.html).toContain("The Tea House");
  expect(receipt.html).not.toMatch(/acme/i);

  expect((await shop.cli(["explain", "order-1"], { env })).stdout).toContain(GRACE);
  const elsewhere = await shop.cli(["brands"], { env: { ...env, COUNTERFOIL_TENANT: "default" } });
  expect(elsewhere).toMatchObject({ code: 1, stderr: expect.stringContaining("bound to the tenant tea-house") });
});

it("tells an app of a failure, by a signed webhook", async () => {
  const env = { CRM_SECRET: `whsec_${"A".repeat(32)}` };
  const { shop, next } = await openGuide("guides/webhooks", { env, replace: { 3000: `${await freePort()}` } });
  const printed = [];
  const server = await next({ scope: { console: { log: (line) => printed.push(line) } }, gives: "server" });
  onTestFinished(() => void server.close());
  if (!server.listening) await once(server, "listening");
  await next();
  shop.postmark.failRecipient(ADA, "hard_bounce");
  await shop.record(adasOrder());
  await expect.poll(() => printed).toEqual(["order-1001 failed: hard_bounce"]);
});

it("imports suppressions", async () => {
  const { shop, finish } = await openGuide("guides/import");
  await finish();
  await shop.record(adasOrder("gone@example.com"));
  expect(await shop.settled()).toEqual({ email: { skipped_suppression: 1 } });
});

it("moves from an old sender, and never sends beside it", async () => {
  const { shop, next, finish } = await openGuide("guides/old-sender");
  const sentByOld = [];
  await next();
  await next({ scope: { event: adasOrder(), oldSender: { email: ({ id }) => sentByOld.push(id) } } });
  await finish();
  await shop.record(order(2));
  await shop.settled();
  expect(sentByOld).toEqual(["order-1001"]);
  expect(shop.postmark.received.map(({ to }) => to)).toEqual([emailOf(2)]);
});

it("exports a customer, and erases them", async () => {
  const { shop, finish } = await openGuide("guides/erase");
  await shop.record(adasOrder());
  await finish();
  expect(readFileSync(join(shop.folder, "cus_42.json"), "utf8")).toContain(ADA);
  expect(JSON.stringify(await shop.task("order-1001"))).not.toContain(ADA);
});

it("pauses, cancels a batch, and sends the rest", async () => {
  const { shop, next } = await openGuide("guides/pause");
  await next();
  await shop.record(order(1, { batch: "spring-sale" }), order(2));
  await next();
  expect(await shop.settled()).toEqual({ email: { cancelled: 1, delivered: 1 } });
  expect(shop.postmark.received.map(({ to }) => to)).toEqual([emailOf(2)]);
});

it("shows the doctor and the metrics", async () => {
  const { finish } = await openGuide("guides/monitoring");
  await finish();
});

describeWith(["postgres", "pg_dump", "pg_restore"], "on Postgres", () => {
  it("starts a server from code", async () => {
    const options = { env: { DATABASE_URL: inject("postgresUrl") }, roles: false };
    const replace = { "port: 8080": "port: 0", 'schema: "counterfoil"': 'schema: "started_from_code"' };
    const { next } = await openGuide("package", { ...options, replace });
    const server = await next({ scope: { console: { log() {} } }, gives: "server" });
    onTestFinished(server.stop);
    const headers = { authorization: `Bearer ${server.firstKey}` };
    expect((await fetch(`${server.url}/v1/tasks`, { headers })).status).toBe(200);
  });

  it("deploys", async () => {
    const env = { DATABASE_URL: inject("postgresUrl") };
    const { shop, serve, next } = await openGuide("guides/deploy", { env, roles: false });
    await serve();
    await next();
    await shop.record(adasOrder());
    await expect.poll(() => shop.postmark.received).toMatchObject([{ subject: expect.stringContaining("from Acme") }]);
  });

  it("restores a backup, and sends only what had not gone out", async () => {
    const databaseUrl = await ownDatabase();
    const { shop, next, serve } = await openGuide("guides/backup", {
      databaseUrl,
      env: { DATABASE_URL: databaseUrl, PATH: `${dirname(findProgram("pg_dump"))}:${process.env.PATH}` },
      schema: "backed_up",
      replace: { "--schema counterfoil": "--schema backed_up" },
      roles: ["api", "expand"],
    });
    await shop.record(adasOrder(), order(2));
    await expect.poll(() => shop.counts()).toEqual({ email: { queued: 2 } });
    await next();
    await shop.server.stop();
    await shop.db.query("drop schema backed_up cascade");

    await next();
    await serve();
    expect(await next()).toMatch(/The books balance.*order-1001/s);
    await next();
    expect(shop.postmark.received).toEqual([]);
    await next();
    expect(await shop.settled()).toEqual({ email: { cancelled: 1, delivered: 1 } });
    expect(shop.postmark.received.map(({ to }) => to)).toEqual([emailOf(2)]);
  });
});
