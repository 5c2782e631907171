import { afterAll, beforeAll, describe, expect, inject, it } from "vitest";
import { parseConfig } from "../../../src/config/config.js";
import { periodToAsk, runReconcile } from "../../../src/features/reconcile/reconcile.js";
import { readReconciliation } from "../../../src/features/reconcile/store.js";
import { refusingPort } from "../../support/refusing-port.js";
import { emailOf, openShop, order } from "../../support/shop.js";

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];

it("asks about the look-back, or where it left off, and never about ids that retention has forgotten", () => {
  const settings = { grace: HOUR, lookBack: DAY };
  const now = 100 * DAY;
  expect(periodToAsk(now, settings, Infinity, now - 2 * HOUR)).toEqual({ from: now - 25 * HOUR, to: now - HOUR });
  expect(periodToAsk(now, settings, Infinity, 90 * DAY)).toEqual({ from: 90 * DAY, to: 91 * DAY });
  expect(periodToAsk(now, settings, 10 * HOUR, 90 * DAY)).toEqual({ from: now - 9 * HOUR, to: now - HOUR });
});

describe.skipIf(!inject("postgresUrl"))("a shop's payments", () => {
  const schema = `reconcile_${process.pid}`;
  const query = `select id, merchant as tenant from ${schema}.payments where paid_at between $1 and $2; -- paid`;
  let shop;
  beforeAll(async () => {
    const config = { reconcile: { query }, retention: { history: "1d", idempotencyKeys: "30d" } };
    shop = await openShop({ email: ["sandbox"], sms: false, keep: true, schema, config });
    await shop.db.query("create table counterfoil.payments (id text, merchant text, paid_at timestamptz)");
  });
  afterAll(() => shop.close());

  const pay = (id, minutesAgo = 15, tenant = null) =>
    shop.db.query("insert into counterfoil.payments values ($1, $2, counterfoil.now() - $3 * interval '1 minute')", [
      id,
      tenant,
      minutesAgo,
    ]);
  const finding = async (code) => (await shop.client.pipeline.get()).findings.find((each) => each.code === code);
  const missing = async () => (await shop.client.reconcile.run()).missing.map(({ eventId }) => eventId);
  async function runWith(given) {
    const { reconcile } = parseConfig({ reconcile: given });
    await runReconcile(shop.server.services, reconcile);
    return readReconciliation(shop.db, reconcile);
  }

  it("names those with no event after the grace, by itself, and clears as they are recorded", async () => {
    await shop.client.tenants.put("north", {});
    await shop.record(order(1));
    // Payments are listed in the order of the runs that found them, so the run at start-up must not see only some.
    await expect.poll(async () => (await shop.client.reconcile.get()).ranAt).not.toBeNull();
    await Promise.all([pay("order-1"), pay("order-2"), pay("order-3", 0), pay("order-1", 15, "north")]);
    await shop.advance(5 * MINUTE);
    await expect
      .poll(async () => shop.server.services.signals.emit("work", "reconcile") && finding("receipts_missing"))
      .toMatchObject({
        severity: "critical",
        cause: "2 payments have no receipt, because no event was recorded",
        evidence: expect.arrayContaining(["Not recorded: order-2, order-1 of north"]),
        command: "counterfoil reconcile list",
      });
    expect(await shop.cli(["reconcile", "list"])).toMatchObject({
      code: 2,
      stdout: expect.stringMatching(/order-1 +north/),
    });
    await shop.record(order(2), order(3), order(1, { tenant: "north" }));
    expect(await finding("receipts_missing")).toBeUndefined();
  });

  it("keeps one that outgrows the period, drops one that the shop withdraws, and catches up after a gap", async () => {
    await Promise.all([pay("owed"), pay("refunded")]);
    expect(await missing()).toEqual(["owed", "refunded"]);
    await shop.db.query("delete from counterfoil.payments where id = 'refunded'");
    await pay("in-the-gap", -24 * 60);
    await shop.settled();
    await shop.advance(4 * DAY);
    expect(await missing()).toEqual(["owed", "in-the-gap"]);
    expect(await shop.client.reconcile.dismiss({ ids: ["owed"], reason: "sent by hand" })).toEqual({ dismissed: 1 });
    await pay("recent");
    await missing();
    expect(await shop.client.reconcile.dismiss({ ids: "all" })).toEqual({ dismissed: 2 });
    expect(await missing()).toEqual([]);
    expect((await shop.client.audit.list()).items[1]).toMatchObject({
      action: "reconcile.dismiss",
      reason: "sent by hand",
    });
  });

  it("counts an event whose history was purged as recorded", async () => {
    const purged = async () => {
      shop.server.services.signals.emit("work", "sweep:retention");
      return (await shop.db.query("select purged from counterfoil.events where id = 'order-2'"))[0].purged;
    };
    await expect.poll(purged).toBe("history");
    await pay("order-2");
    expect(await missing()).toEqual([]);
  });

  it("forgets an id that is an erased person's address", async () => {
    await shop.record(order(9));
    await shop.settled();
    await pay(`order-${emailOf(9)}`);
    expect(await missing()).toHaveLength(1);
    await shop.client.recipients.erase("cus_9", { approvedBy: "Grace", reason: "asked" });
    expect((await shop.client.reconcile.get()).missing).toEqual([]);
  });

  it("reports rows that it cannot look up, and still checks the rest", async () => {
    await Promise.all([pay(null), pay("order-5", 15, "nowhere"), pay("order-6")]);
    expect(await missing()).toContain("order-6");
    expect((await finding("reconcile_failing")).evidence[0]).toMatch(
      /In 1 row the id is null.*unknown tenant: "nowhere"/,
    );
    await shop.db.query("delete from counterfoil.payments");
    expect(await missing()).toEqual([]);
    expect(await finding("reconcile_failing")).toBeUndefined();
  });

  it("lists 10,000 at once, and the rest as those are dealt with", async () => {
    const many = { query: "select 'p' || generate_series(1, 10005) as id" };
    expect((await runWith(many)).missing).toHaveLength(10_000);
    await shop.client.reconcile.dismiss({ ids: "all" });
    expect((await runWith(many)).missing).toHaveLength(5);
  });

  it("cannot write, and says why a query fails", async () => {
    await pay("kept");
    await shop.db.query(`
      create function counterfoil.wipe() returns text language sql as 'delete from counterfoil.payments returning id'`);
    const nowhere = `postgres://shop:hunter22@127.0.0.1:${await refusingPort()}/shop`;
    for (const [given, problem] of [
      [{ query: `select ${schema}.wipe() as id` }, "read-only transaction"],
      [{ query: `delete from ${schema}.payments returning id` }, "syntax error"],
      [
        { query: `select 1 as id) a; commit; delete from ${schema}.payments; select * from (select 1` },
        "multiple commands",
      ],
      [{ query: "select pg_sleep(30)::text as id", timeout: "100ms" }, "longer than reconcile.timeout"],
      [{ query: "select generate_series(1, 1000000000) as id", maxRows: 5 }, "over 5 rows"],
      [{ query: "select 1 as order_id where false" }, 'no column named "id"'],
      [{ query: "select 'ada@example.com'::int as id" }, 'integer: "[removed]"'],
      [{ query: "select 1 as id", url: nowhere }, "ECONNREFUSED"],
    ]) {
      expect((await runWith(given)).problem).toContain(problem);
    }
    expect(await shop.db.query("select id from counterfoil.payments")).toEqual([{ id: "kept" }]);
  });
});
