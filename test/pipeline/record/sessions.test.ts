// What the shop's own connection sees, whatever its settings and whatever Counterfoil is doing beside it.
import pg from "pg";
import { expect, inject, it, onTestFinished } from "vitest";
import { recordEvent } from "../../../src/sdk/index.js";
import { describeWith } from "../../support/programs.js";
import { customer, emailOf, openShop, order, range } from "../../support/shop.js";

async function openCheckout(shop, settings = {}) {
  const client = new pg.Client({ connectionString: inject("postgresUrl"), ...settings });
  await client.connect();
  onTestFinished(() => client.end());
  return {
    pid: client.processID,
    query: (sql, parameters) => client.query(sql.replaceAll("counterfoil.", `${shop.schema}.`), parameters),
    record: (event) => recordEvent(client, event, { schema: shop.schema }),
  };
}

const waitingFor = async (shop, { pid }) =>
  (await shop.db.query("select from pg_stat_activity where $1 = any(pg_blocking_pids(pid))", [pid])).length;

describeWith("postgres", "a checkout's transaction", () => {
  it("takes an open event with null for its recipients, and what PHP writes", async () => {
    const shop = await openShop({ sms: false });
    const checkout = await openCheckout(shop);
    expect(await checkout.record(order(1, { open: true, recipients: null }))).toMatchObject({ status: "created" });
    const added = await shop.client.events.addRecipients("order-1", [customer(1, { id: 41, data: [] })]);
    expect(added).toMatchObject({ added: 1 });
    expect(await checkout.record(order(2, { recipients: [customer(2, { id: 42 })] }))).toMatchObject({
      status: "created",
    });
    expect(await shop.client.events.record(order(2, { recipients: [customer(2, { id: "42" })] }))).toMatchObject({
      status: "duplicate",
    });
    expect(await shop.client.events.record(order(3, { data: [] }))).toMatchObject({ status: "created" });
    expect(await checkout.record(order(4, { data: [1] }))).toMatchObject({ status: "invalid", field: "data" });
    expect(await checkout.record(order(4, { recipients: [{ id: 1.5 }] }))).toMatchObject({ status: "invalid" });
    await shop.settled();
    expect(await shop.task("order-1")).toMatchObject({ recipientId: "41", state: "delivered" });
    expect(await shop.task("order-2")).toMatchObject({ recipientId: "42", state: "delivered" });
  });

  it("is never aborted by other serializable checkouts, whatever they record", async () => {
    const shop = await openShop({ roles: ["api"] });
    await shop.record(range(1, 8).map((n) => order(`old-${n}`, { recipients: [customer(n)] })));
    const checkouts = await Promise.all(range(1, 8).map(() => openCheckout(shop)));
    const inStep = (step) => Promise.all(checkouts.map((checkout, index) => step(checkout, index + 1)));
    for (const round of range(1, 3)) {
      await inStep((checkout) => checkout.query("begin isolation level serializable"));
      const statuses = [
        await inStep((checkout, n) => checkout.record(order(round * 10 + n, { priority: "urgent" }))),
        await inStep((checkout, n) => checkout.record(order(`old-${n}`, { recipients: [customer(n)] }))),
        await inStep((checkout, n) => checkout.record(order(`old-${n}`, { recipients: [customer(0)] }))),
        await inStep((checkout, n) => checkout.record(order(round * 10 + n))),
      ].map((verdicts) => [...new Set(verdicts.map(({ status }) => status))].join());
      expect(statuses).toEqual(["invalid", "duplicate", "conflict", "created"]);
      const commits = await inStep((checkout) => checkout.query("commit"));
      expect(commits.map(({ command }) => command)).toEqual(Array(8).fill("COMMIT"));
    }
    expect(await shop.db.query("select count(*) as n from counterfoil.events")).toEqual([{ n: 32 }]);
  });

  it.each(["read committed", "repeatable read", "serializable"])(
    "repeats an event in %s while a frozen worker is changing it, and after that has committed",
    async (isolation) => {
      const shop = await openShop({ roles: ["api"] });
      await shop.record(order(1));
      const [checkout, worker] = [await openCheckout(shop), await openCheckout(shop)];
      await worker.query("begin; update counterfoil.events set data = null, purged = 'content'");
      await checkout.query(`begin isolation level ${isolation}; set local statement_timeout = '30s'`);
      expect(await checkout.record(order(1))).toMatchObject({ status: "duplicate" });
      await worker.query("commit");
      expect(await checkout.record(order(1))).toMatchObject({ status: "duplicate" });
      expect((await checkout.query("commit")).command).toBe("COMMIT");
    },
  );

  it("gets a verdict when it is read-only, in another encoding, or leaves JSON unparsed", async () => {
    const shop = await openShop({ roles: ["api"] });
    const checkout = await openCheckout(shop, { types: { getTypeParser: () => (text) => text } });
    await checkout.query("begin read only");
    expect(await checkout.record(order(1))).toMatchObject({ id: "order-1", status: "invalid", field: "transaction" });
    expect(await checkout.record(order(1, { batch: "\0" }))).toMatchObject({ status: "invalid" });
    expect((await checkout.query("commit")).command).toBe("COMMIT");

    await checkout.query("set client_encoding = latin1");
    const escaped = JSON.stringify(order(2)).replace("order-2", "\\u674e");
    const { rows } = await checkout.query("select counterfoil.record_event($1::text) as verdict", [escaped]);
    expect(JSON.parse(rows[0].verdict)).toMatchObject({ id: "?", status: "created" });
    expect(await shop.client.events.get("李")).toMatchObject({ unexpanded: 1 });
  });

  it("waits out a moment's lock despite a short lock_timeout, and keeps that setting", async () => {
    const shop = await openShop({ roles: ["api"] });
    const [checkout, holder] = [await openCheckout(shop), await openCheckout(shop)];
    await holder.query("begin; lock table counterfoil.pending");
    await checkout.query("begin; set local lock_timeout = 1");
    const recording = checkout.record(order(1));
    const waiting =
      "select from pg_stat_activity where pid = $1 and wait_event_type = 'Lock' and now() - query_start > '20ms'";
    await expect.poll(() => shop.db.query(waiting, [checkout.pid]), { interval: 5 }).toHaveLength(1);
    await holder.query("commit");
    expect(await recording).toMatchObject({ status: "created" });
    expect((await checkout.query("show lock_timeout")).rows).toEqual([{ lock_timeout: "1ms" }]);
  });

  it("wins against a list that wants the same ids in the other order", async () => {
    const shop = await openShop({ sms: false });
    const checkout = await openCheckout(shop);
    await checkout.query("begin");
    await checkout.record(order(2));
    const listing = shop.client.events.recordMany([order(1), order(2), order(3)]);
    // The ids that nobody holds do not wait for the one that is held.
    await shop.until("order-3", "email", { state: "delivered" });
    expect(await checkout.record(order(1))).toMatchObject({ status: "duplicate" });
    expect((await checkout.query("commit")).command).toBe("COMMIT");
    expect((await listing).items[1]).toMatchObject({ id: "order-2", status: "duplicate" });
    await shop.settled();
    expect(shop.postmark.received.map(({ to }) => to).sort()).toEqual(range(1, 3).map(emailOf));
  });

  it("holds up only requests for its own id, and only briefly", async () => {
    const shop = await openShop({ sms: false });
    const checkout = await openCheckout(shop);
    await checkout.query("begin");
    await checkout.record(order(1));
    const repeats = Promise.all(range(1, 12).map(() => shop.request("POST", "/v1/events", order(1))));
    await expect.poll(() => waitingFor(shop, checkout), { interval: 5 }).toBeGreaterThan(0);
    expect((await shop.request("POST", "/v1/events", order(2))).status).toBe(202);
    await shop.until("order-2", "email", { state: "delivered" });
    for (const answer of await repeats) {
      expect(answer).toMatchObject({ status: 503, body: { code: "event_locked", id: "order-1" } });
    }
    expect((await shop.request("GET", "/metrics")).body).toContain('turned_away_total{code="event_locked"} 12');
    await checkout.query("commit");
    expect((await shop.request("POST", "/v1/events", order(1))).status).toBe(200);
  });

  it("is served, and its receipt sent, while reports wait on a lock", async () => {
    const shop = await openShop({ sms: false });
    const holder = await openCheckout(shop);
    await holder.query("begin; lock table counterfoil.audit_log");
    const reports = Promise.all(range(1, 12).map(() => shop.request("GET", "/v1/audit")));
    await expect.poll(() => waitingFor(shop, holder)).toBeGreaterThan(2);
    expect((await shop.request("POST", "/v1/events", order(1))).status).toBe(202);
    await expect.poll(() => shop.postmark.received.length).toBe(1);
    expect((await shop.request("GET", "/readyz")).status).toBe(200);
    await holder.query("commit");
    expect(new Set((await reports).map(({ status }) => status))).toEqual(new Set([200]));
  });
});
