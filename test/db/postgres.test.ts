import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import pg from "pg";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { DatabaseUnavailableError } from "../../src/db/database.js";
import { makeCertificate } from "../providers/support.js";
import { startPgBouncer, startPostgres, type TestPostgres } from "../support/postgres.js";
import { describeWith } from "../support/programs.js";
import { refusingPort } from "../support/refusing-port.js";
import { open, openWithTable } from "./support.js";

const PID = "select pg_backend_pid() as pid";
const SESSION = "select from pg_stat_activity where pid = $1";

it("reports a refused connection as an outage", async () => {
  const db = await open({ url: `postgres://postgres@127.0.0.1:${await refusingPort()}/postgres` });
  await expect(db.query("select 1")).rejects.toThrow(DatabaseUnavailableError);
  await db.close();
});

it("reports a server that never answers as an outage", async () => {
  const silent = createServer((socket) => socket.resume()).listen(0, "127.0.0.1");
  await once(silent, "listening");
  const url = `postgres://postgres@127.0.0.1:${(silent.address() as AddressInfo).port}/postgres`;
  const db = await open({ url, connectTimeoutMs: 100 });
  await expect(db.query("select 1")).rejects.toThrow(DatabaseUnavailableError);
  await db.close();
  silent.close();
});

describeWith("postgres", "a Postgres server", () => {
  let postgres: TestPostgres;
  beforeAll(async () => {
    postgres = await startPostgres({ password: "right", settings: { default_transaction_isolation: "serializable" } });
  });
  afterAll(() => postgres.stop());

  async function connect(settings = {}) {
    const db = await openWithTable({ url: postgres.url, ...settings });
    onTestFinished(() => db.close());
    return db;
  }

  it("runs transactions as read committed, whatever its default", async () => {
    const db = await connect();
    expect(await db.transaction((tx) => tx.query("show transaction_isolation"))).toEqual([
      { transaction_isolation: "read committed" },
    ]);
  });

  it("reads values the same whatever the database's defaults, and the host program's parsers for pg", async () => {
    const { builtins, getTypeParser, setTypeParser } = pg.types;
    for (const oid of [builtins.TIMESTAMPTZ, builtins.JSONB, builtins.BOOL, builtins.INT4, builtins.BYTEA, 1009]) {
      const original = getTypeParser(oid);
      setTypeParser(oid, () => "the host's");
      onTestFinished(() => setTypeParser(oid, original));
    }
    const options = "-c datestyle=german -c timezone=Africa/Monrovia -c bytea_output=escape";
    const db = await connect({ url: `${postgres.url}?options=${encodeURIComponent(options)}` });
    const sql = `
      select timestamptz '1970-03-02 10:00:00.25Z' as at, '{"a": 1}'::jsonb as json, true as yes, 7 as n,
        '\\x00ff'::bytea as bytes, '{a,"b c"}'::text[] as list, current_setting('transaction_isolation') as isolation`;
    expect(await db.query(sql)).toEqual([
      {
        ...{ at: new Date("1970-03-02T10:00:00.25Z"), json: { a: 1 }, yes: true, n: 7 },
        ...{ bytes: Buffer.from([0, 255]), list: ["a", "b c"], isolation: "read committed" },
      },
    ]);
  });

  it("hides later commits from a snapshot, and lets it idle", async () => {
    const db = await connect();
    const hasty = await open({ url: postgres.url, schema: db.schema, idleTransactionMs: 20 });
    onTestFinished(() => hasty.close());
    const seen = await hasty.transaction(
      async (tx) => {
        await db.query("insert into counterfoil.notes values (1); select pg_sleep(0.2)");
        return tx.query("select id from counterfoil.notes");
      },
      { snapshot: true },
    );
    expect(seen).toEqual([]);
  });

  it.each([
    [":right@", ":wrong@", "password authentication failed"],
    [/postgres$/, "nowhere", 'database "nowhere" does not exist'],
  ])("names a mistake in the URL, which is no outage (%#)", async (right, wrong, message) => {
    const db = await open({ url: postgres.url.replace(right, wrong) });
    const error = await db.query("select 1").catch((error) => error);
    expect(error.message).toContain(message);
    expect(error).not.toBeInstanceOf(DatabaseUnavailableError);
    await db.close();
  });

  it("ends a transaction that idles, and goes on", async () => {
    const db = await connect({ idleTransactionMs: 200 });
    const frozen = db.transaction(async (tx) => {
      const [session] = await tx.query(`insert into counterfoil.notes values (1); ${PID}`);
      await expect.poll(() => db.query(SESSION, [session.pid])).toEqual([]);
    });
    await expect(frozen).rejects.toThrow(DatabaseUnavailableError);
    expect(await db.query("select from counterfoil.notes")).toEqual([]);
  });

  it.each(["fast", "immediate"] as const)("is unavailable after a %s shutdown, until it is back", async (mode) => {
    const db = await connect();
    await Promise.all([1, 2, 3, 4].map(() => db.query("select 1")));
    const running = db.query("select pg_sleep(100)").catch((error) => error);
    await expect(db.transaction(() => postgres.halt(mode))).rejects.toThrow(DatabaseUnavailableError);
    expect(await running).toBeInstanceOf(DatabaseUnavailableError);
    await expect(db.query("select 1")).rejects.toThrow(DatabaseUnavailableError);

    await postgres.resume();
    expect(await db.transaction((tx) => tx.query("select 1 as one"))).toEqual([{ one: 1 }]);
  });
});

describeWith(["postgres", "openssl"], "a Postgres server with a certificate of a private authority", () => {
  it("is refused with sslmode=require, with remedies that work", async () => {
    const tls = makeCertificate();
    const postgres = await startPostgres({ tls });
    onTestFinished(() => postgres.stop());
    const tryWith = async (parameters: string) => {
      const db = await open({ url: `${postgres.url}?${parameters}` });
      return db.query("select ssl from pg_stat_ssl where pid = pg_backend_pid()").finally(() => db.close());
    };
    await expect(tryWith("sslmode=require")).rejects.toThrow(/Unlike psql.*sslrootcert=FILE.*sslmode=no-verify/);
    expect(await tryWith("sslmode=no-verify")).toEqual([{ ssl: true }]);
    expect(await tryWith(`sslmode=require&sslrootcert=${postgres.certificateFile}`)).toEqual([{ ssl: true }]);
  });
});

describeWith(["postgres", "pgbouncer"], "a Postgres server behind PgBouncer", () => {
  it("is unavailable when it crashes, until it is back", async () => {
    const postgres = await startPostgres();
    const bouncer = await startPgBouncer(postgres);
    const db = await openWithTable({ url: bouncer.url });
    onTestFinished(async () => {
      await db.close();
      await bouncer.stop();
      await postgres.stop();
    });
    await expect(db.transaction(() => postgres.restart("immediate"))).rejects.toThrow(DatabaseUnavailableError);
    await expect.poll(() => db.query("select 1 as one")).toEqual([{ one: 1 }]);
  });
});
