import pg from "pg";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { sweepErasedTenants } from "../../../src/features/tenants/erase.js";
import { Counterfoil } from "../../../src/sdk/index.js";
import { ownDatabase } from "../../support/own-database.js";
import { describeWith } from "../../support/programs.js";
import { customer, emailOf, order, range } from "../../support/shop.js";
import { dump, expectBalanced, found, openNoticeShop } from "../privacy/support.js";

const MINUTE = 60_000;

describeWith(["postgres", "pg_dump"], "erasing a tenant", () => {
  let shop;
  beforeAll(async () => {
    shop = await openNoticeShop({ keep: true, sms: false, databaseUrl: await ownDatabase() });
  });
  afterAll(() => shop.close());

  const read = (id) => shop.request("GET", `/v1/tenants/${id}`);
  const states = async (tenant) =>
    (await shop.client.forTenant(tenant).tasks.list()).items.map(({ state }) => state).sort();
  const erased = (id) => expect.poll(async () => (await read(id)).status).toBe(404);

  it("is refused for the default tenant, an unknown one and a bound key", async () => {
    await shop.client.tenants.put("stays");
    const { key } = await shop.client.keys.create({ name: "office", scope: "admin", tenant: "stays" });
    const remove = async (id, options) =>
      (await shop.request("DELETE", `/v1/tenants/${id}`, undefined, options)).status;
    expect([await remove("default"), await remove("nobody"), await remove("stays", { key })]).toEqual([409, 404, 403]);
    expect((await shop.cli(["tenants", "delete", "stays"])).stdout).toContain("Nothing has changed");
    expect((await read("stays")).body.erasingSince).toBeNull();
  });

  it("leaves nothing of it but its audit entries, even from a checkout that was open, and spares the others", async () => {
    const tenant = "quillshop";
    await shop.client.tenants.put(tenant, { name: "Quill and Ink" });
    const { key } = await shop.client.keys.create({ name: "quill-key", scope: "admin", tenant });
    const own = new Counterfoil({ url: shop.url, apiKey: key });
    const hers = (n) => customer(n, { id: `quill-cus-${n}`, name: "Zoë Quill", email: `zoe${n}@quill.example` });
    const event = (n, fields) =>
      order(n, { id: `quill-order-${n}`, recipients: [hers(n)], batch: "quill-batch", ...fields });
    await own.brands.put("default", { legal: "Quill Ltd" });
    const html = `<p>${"Words from the quill shop. ".repeat(20)}{{recipient.name}}</p>`;
    await own.templates.put("letter", { email: { subject: "Quill", text: "Quill", html } });
    await own.templates.put("summary", {
      digest: { window: "1h" },
      email: { subject: "Quill", text: "{{digest.count}}" },
    });
    await own.recipients.put("quill-cus-1", { name: "Zoë Quill" });
    await own.recipients.setPreferences("quill-cus-1", { sms: false });
    await own.suppressions.add({ channel: "email", address: "left@quill.example", reason: "quill's note" });
    const noted = { channel: "email", address: "dead@example.org", reason: "hard_bounce", note: "told by quill" };
    await shop.client.forTenant(tenant).suppressions.add(noted);
    shop.postmark.failRecipient("zoe2@quill.example", "hard_bounce");
    const attachments = [{ filename: "quill.txt", content: btoa("quill") }];
    const sendAt = new Date(Date.now() + 60 * MINUTE).toISOString();
    await own.events.recordMany([
      event(1, { type: "letter", attachments }),
      event(2),
      event(3, { sendAt }),
      { id: "quill-bad" },
    ]);
    await shop.client.forTenant("stays").events.record(order(1));
    await expect.poll(() => states(tenant)).toEqual(["delivered", "failed_terminal", "queued"]);
    await expect.poll(() => states("stays")).toEqual(["delivered"]);
    shop.postmark.setFaults({ deliveryDelayMs: 60 * MINUTE });
    await own.events.record(event(4));
    await expect.poll(() => states(tenant)).toContain("accepted");
    shop.postmark.setFaults({ deliveryDelayMs: 0 });
    await own.events.recordMany([
      event(6, { type: "summary" }),
      event(7, { sendAt, email: { cc: "cc@quill.example" } }),
    ]);
    await expect.poll(async () => (await states(tenant)).length).toBeGreaterThanOrEqual(7);

    // Its snapshot is from before the erasure, so recording still sees the tenant.
    const checkout = new pg.Client(shop.config.database.url);
    await checkout.connect();
    onTestFinished(() => checkout.end());
    await checkout.query("begin isolation level repeatable read");
    const [{ pid }] = (await checkout.query("select pg_backend_pid() as pid")).rows;

    const begun = await shop.client.tenants.delete(tenant, { approvedBy: "Sam", reason: "closed down" });
    expect(begun).toMatchObject({ erasure: { step: "cancelling" } });
    await expect(own.brands.list()).rejects.toMatchObject({ status: 401 });
    const { items } = await shop.client.events.recordMany([order(9, { tenant })]);
    expect(items).toMatchObject([{ status: "invalid", field: "tenant" }]);
    await shop.advance(5_000);
    await expect
      .poll(async () => (await read(tenant)).body.erasure)
      .toMatchObject({ step: "waiting_for_transactions", waitingFor: expect.arrayContaining([pid]) });
    const { rows } = await checkout.query(`select ${shop.schema}.record_event($1::jsonb) as verdict`, [
      event(5, { tenant }),
    ]);
    expect(rows[0].verdict.status).toBe("created");
    await checkout.query("commit");
    await shop.advance(MINUTE);
    await erased(tenant);

    const left = (await dump(shop)).split("\n").filter((line) => found(["quill"], line).length > 0);
    expect(left.map((line) => /\ttenant\.\w+\t/.exec(line)?.[0].trim() ?? line)).toEqual([
      "tenant.delete",
      "tenant.erased",
    ]);
    expect(["zoe3", "zoe5"].flatMap((name) => shop.postmark.receivedBy(`${name}@quill.example`))).toEqual([]);
    expect(await states("stays")).toEqual(["delivered"]);
    expect((await shop.client.suppressions.list({ address: "zoe2@quill.example" })).items).toMatchObject([
      { address: null, reason: "hard_bounce" },
    ]);
    await expectBalanced(shop);
    expect(shop.logs.filter(({ level }) => level === "error")).toEqual([]);
  });

  it("goes in pages that balance, which another process takes up, and frees the id", async () => {
    await shop.client.tenants.put("large");
    const audience = { type: "unknown", recipients: range(1, 600).map((n) => ({ id: `c${n}` })) };
    await shop.client.forTenant("large").events.record(order(1, audience));
    const count = async (table) =>
      (await shop.db.query(`select count(*) as n from counterfoil.${table} where tenant = 'large'`))[0].n;
    await expect.poll(() => count("all_tasks")).toBe(600);
    await shop.restart({ roles: ["api"] });
    await shop.client.forTenant("large").events.record(order(2, audience));
    const { services } = shop.server;
    await shop.server.stop();

    await shop.db.query(
      "update counterfoil.tenants set erasing_since = counterfoil.now() - interval '1 hour' where id = 'large'",
    );
    const parts = { db: shop.db, ledger: services.ledger };
    await sweepErasedTenants(parts);
    expect(await count("all_pending")).toBe(100);
    await expect.poll(() => sweepErasedTenants(parts).then(() => count("all_tasks"))).toBe(100);
    const counted = await shop.db.query(`
      select sum(entered - departed) as n from counterfoil.live_tallies where tenant = 'large' and scope = 'all'`);
    expect(counted).toEqual([{ n: 100 }]);

    await shop.start();
    await erased("large");
    await expectBalanced(shop);
    await shop.client.tenants.put("large");
    await shop.client.forTenant("large").events.record(order(2));
    await expect.poll(() => shop.postmark.receivedBy(emailOf(2)).length).toBe(1);
  });
});
