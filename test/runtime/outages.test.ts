import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { open } from "../db/support.js";
import { startDatabaseProxy } from "../support/database-proxy.js";
import { startPgBouncer, startPostgres } from "../support/postgres.js";
import { describeWith } from "../support/programs.js";
import { emailOf, openShop, order, phoneOf, range } from "../support/shop.js";

describeWith(["postgres", "pgbouncer"], "when the database goes away", () => {
  let postgres;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres.stop());

  it("answers 503, keeps the providers' answers, and resumes", async () => {
    const shop = await openShop({ sms: false, callbacks: true, databaseUrl: postgres.url });
    shop.postmark.setFaults({ latencyMs: 1500, deliveryDelayMs: 1500 });
    await shop.record(range(1, 20).map((n) => order(n)));
    await expect.poll(() => shop.postmark.received.length).toBe(20);
    await postgres.halt("immediate");

    const refused = await shop.request("POST", "/v1/events", order(21));
    expect(refused).toMatchObject({ status: 503, body: { code: "database_unavailable" } });
    expect(refused.headers.get("retry-after")).toBe("1");
    expect((await shop.request("GET", "/readyz")).status).toBe(503);
    expect((await shop.request("GET", "/healthz")).status).toBe(200);
    await expect.poll(() => shop.postmark.received[0].outcomes).toEqual(["delivered"]);

    await postgres.resume();
    await expect.poll(async () => (await shop.request("POST", "/v1/events", order(21))).status).toBe(202);
    expect(await shop.settled()).toEqual({ email: { delivered: 21 } });
    expect(shop.postmark.received.map(({ to }) => to).sort()).toEqual(range(1, 21).map(emailOf).sort());
    expect(shop.logs.filter(({ level }) => level === "error")).toEqual([]);
  });

  it("resumes after its connections go silent, says that it is not ready meanwhile, and stops when told", async () => {
    const proxy = await startDatabaseProxy(postgres.url);
    onTestFinished(() => proxy.close());
    const config = { lease: "2s", database: { url: proxy.url, queryTimeout: "2s" } };
    const shop = await openShop({ sms: false, roles: false, databaseUrl: postgres.url, config });
    const server = await shop.spawn({ config: { http: { port: Number(new URL(shop.url).port) } } });
    await shop.record(order(1));
    await shop.settled();

    expect(proxy.silence()).toBeGreaterThan(1);
    await shop.db.query("select counterfoil.record_event($1::text)", [JSON.stringify(order(2))]);
    expect(await shop.settled()).toEqual({ email: { delivered: 2 } });
    expect(shop.postmark.received.map(({ to }) => to)).toEqual([1, 2].map(emailOf));
    expect(server.logs.map(({ cause }) => cause)).toContainEqual(expect.stringContaining("gave no answer"));
    await expect.poll(async () => (await shop.request("GET", "/readyz")).status).toBe(200);

    proxy.silence();
    expect(await server.stop()).toBe(0);
  });

  it.each([
    ["read-only", "25006"],
    ["out of disk", "53100"],
    ["too slow", "57014"],
  ])("keeps a mail server's answers while it is %s, and stores them afterwards", async (_, state) => {
    const config = { providers: { smtp: { concurrency: 20 } } };
    const shop = await openShop({
      email: ["smtp"],
      sms: false,
      roles: ["api", "expand"],
      databaseUrl: postgres.url,
      config,
    });
    await shop.record(range(1, 10).map((n) => order(n)));
    await expect.poll(() => shop.counts()).toEqual({ email: { queued: 10 } });
    // Every write of the pipeline adds to the counts. Only a lease gets through, so that there are answers to keep.
    await shop.db.query(`
      create function counterfoil.fail() returns trigger language plpgsql as $$ begin raise sqlstate '${state}'; end $$;
      create trigger fail before insert on counterfoil.tally_deltas for each row
        when (new.state in ('handed_off', 'unexpanded')) execute function counterfoil.fail()`);
    await shop.start({ roles: ["dispatch"] });
    await expect.poll(() => shop.smtp.received.length).toBe(10);
    expect(await shop.request("POST", "/v1/events", order(11))).toMatchObject({
      status: 503,
      body: { code: "database_unavailable" },
    });
    expect((await shop.request("GET", "/readyz")).status).toBe(503);

    await shop.db.query("drop function counterfoil.fail cascade");
    expect(await shop.settled()).toEqual({ email: { handed_off: 10 } });
    expect(shop.smtp.received).toHaveLength(10);
    expect((await shop.request("GET", "/readyz")).status).toBe(200);
    expect(shop.logs.filter(({ level }) => level === "error")).toEqual([]);
  });

  it("drops the connections that a failover left read-only", async () => {
    const admin = await open({ url: postgres.url });
    onTestFinished(() => admin.close());
    await admin.query("create role demoted login superuser");
    const config = { database: { url: postgres.url.replace("postgres@", "demoted@") } };
    const shop = await openShop({ sms: false, databaseUrl: postgres.url, config });
    // A role's setting is read when a connection opens, and stays for as long as that does.
    await admin.query(`
      alter role demoted set default_transaction_read_only = on;
      select pg_terminate_backend(pid) from pg_stat_activity where usename = 'demoted'`);
    await expect.poll(async () => (await shop.request("GET", "/v1/tasks")).status).toBe(200);
    await expect.poll(async () => (await shop.request("GET", "/readyz")).status).toBe(503);
    expect((await shop.request("POST", "/v1/events", order(1))).status).toBe(503);
    await Promise.all(range(1, 6).map(() => shop.request("GET", "/v1/tasks")));

    await admin.query("alter role demoted reset default_transaction_read_only");
    await expect.poll(async () => (await shop.request("POST", "/v1/events", order(1))).status).toBe(202);
    expect(await shop.settled()).toEqual({ email: { delivered: 1 } });
  });

  it("ends a statement that waits too long in the server too, and answers 503", async () => {
    const shop = await openShop({
      roles: ["api"],
      databaseUrl: postgres.url,
      config: { database: { queryTimeout: "1s" } },
    });
    await shop.db.transaction(async (tx) => {
      await tx.query("lock table counterfoil.audit_log");
      expect(await shop.request("GET", "/v1/audit")).toMatchObject({ status: 503 });
      await expect.poll(() => tx.query("select from pg_locks where not granted")).toEqual([]);
    });
  });

  it("works through PgBouncer in transaction mode, and while its connections are cut", async () => {
    const pooler = await startPgBouncer(postgres);
    onTestFinished(() => pooler.stop());
    const settle = { settleTime: "1s" };
    const config = { lease: "5s", channels: { email: settle, sms: settle } };
    const shop = await openShop({ callbacks: true, databaseUrl: pooler.url, config });
    await shop.start();
    const admin = await open({ url: postgres.url });
    onTestFinished(() => admin.close());
    // Only a connection in the middle of a transaction is sure to be missed by a worker, and not just by the pooler.
    const cutBusy = `
      select count(*) filter (where pg_terminate_backend(pid)) as cut from pg_stat_activity
      where backend_type = 'client backend' and pid <> pg_backend_pid() and xact_start is not null`;
    const outagesSeen = () => shop.logs.filter(({ msg }) => msg === "Waiting for the database").length;
    for (const round of range(0, 3)) {
      const events = range(round * 50 + 1, round * 50 + 50).map((n) => order(n));
      await expect.poll(async () => (await shop.request("POST", "/v1/events/bulk", { events })).status).toBe(200);
      const before = outagesSeen();
      await expect.poll(() => admin.query(cutBusy).then(outagesSeen), { interval: 10 }).toBeGreaterThan(before);
    }
    await expect.poll(() => shop.counts()).toEqual({ email: { delivered: 200 }, sms: { delivered: 200 } });
    expect(shop.postmark.received.map(({ to }) => to).sort()).toEqual(range(1, 200).map(emailOf).sort());
    expect(shop.twilio.received.map(({ to }) => to).sort()).toEqual(range(1, 200).map(phoneOf).sort());
  });
});
