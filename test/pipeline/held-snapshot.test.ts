// While another session holds a snapshot, searches of the queues start from a floor. Nothing below it may be forgotten.
import pg from "pg";
import { expect, it, onTestFinished } from "vitest";
import { moveQueueFloor } from "../../src/ledger/store/queue-floor.js";
import { describeWith } from "../support/programs.js";
import { emailOf, openShop, order, range } from "../support/shop.js";

const HOUR_MS = 3_600_000;
/** Every search counts as slow. */
const ALWAYS = 0;

// The horizon's index grows taller than the poller's. Once statistics call both empty, the wrong one looks cheaper.
const DEAD_ACCEPTED_TASKS = `
  create temp table dead on commit drop as
    select s.*, n from (select * from counterfoil.all_task_states limit 1) s, generate_series(1, 30000) n;
  update dead set id = -n, state = 'accepted', reason = 'accepted', closed_at = null, next_at = closed_at,
    waiting_since = closed_at - n * interval '1 ms';
  alter table dead drop column n;
  insert into counterfoil.all_task_states select * from dead;
  delete from counterfoil.all_task_states where id < 0`;

const floorOf = async ({ db }) => (await db.query("select counterfoil.queue_floor()::text as at"))[0].at;
const recordBySql = (db, event) => db.query("select counterfoil.record_event($1::text)", [JSON.stringify(event)]);
const sentTo = (shop) => shop.postmark.received.map(({ to }) => to);

/** Sets a floor that only a full search can lower or remove, and puts that search off. */
async function fixFloor({ db }) {
  await db.query(`
    insert into counterfoil.queue_floors (at, full_search_at, expires_at)
    values (counterfoil.now(), now() + interval '1 hour', now() + interval '1 hour')
    on conflict (only_row) do update set full_search_at = excluded.full_search_at`);
}

describeWith("postgres", "the floor of the queues", () => {
  it("keeps a search from reading the rows that a held snapshot keeps, and goes once searches are quick", async () => {
    const shop = await openShop({ email: ["sandbox"], sms: false, roles: false });
    const server = await shop.start();
    const holder = new pg.Client(shop.config.database.url);
    await holder.connect();
    onTestFinished(() => holder.end());
    await holder.query("begin isolation level repeatable read; select 1");
    await shop.record(range(1, 500).map((n) => order(n)));
    await shop.settled();
    await server.stop();
    await shop.advance(HOUR_MS);
    await shop.db.transaction((tx) => tx.query(DEAD_ACCEPTED_TASKS));
    await shop.db.query("analyze counterfoil.all_task_states");

    const entriesRead = () =>
      shop.db.transaction(async (tx) => {
        const read = `
          select sum(pg_stat_get_xact_tuples_returned(indexrelid)) as n from pg_index
          where indrelid in ('counterfoil.all_pending'::regclass, 'counterfoil.all_task_states'::regclass)`;
        const [before] = await tx.query(read);
        await tx.query("select counterfoil.due_work('{sandbox}'), counterfoil.due_sweeps(1e9, 1e9)");
        return (await tx.query(read))[0].n - before.n;
      });
    await shop.db.query("delete from counterfoil.queue_floors");
    expect(await entriesRead()).toBeGreaterThanOrEqual(1500);
    await moveQueueFloor(shop.db, ["sandbox"], ALWAYS);
    expect(await entriesRead()).toBeLessThan(20);

    await expect.poll(() => moveQueueFloor(shop.db, ["sandbox"], HOUR_MS).then(() => floorOf(shop))).toBe("-infinity");
  });

  it("comes down for a backdated event of any tenant", async () => {
    const shop = await openShop({ sms: false });
    await shop.client.tenants.put("acme", {});
    await fixFloor(shop);
    const occurredAt = new Date(Date.now() - HOUR_MS).toISOString();
    await shop.record(order(1, { occurredAt }), order(2, { occurredAt, tenant: "acme" }));
    await expect.poll(() => sentTo(shop).sort()).toEqual([emailOf(1), emailOf(2)]);
  });

  it("hides a transaction that commits late only until the next full search", async () => {
    const shop = await openShop({ sms: false });
    await shop.db.transaction(async (tx) => {
      await recordBySql(tx, order(1));
      await shop.advance(60_000);
      await fixFloor(shop);
    });
    await shop.record(order(2));
    await expect.poll(() => sentTo(shop)).toEqual([emailOf(2)]);
    await shop.db.query("update counterfoil.queue_floors set full_search_at = now()");
    await expect.poll(() => sentTo(shop)).toEqual([emailOf(2), emailOf(1)]);
  });
});
