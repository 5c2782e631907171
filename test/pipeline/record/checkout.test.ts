import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import pg from "pg";
import { afterAll, beforeAll, expect, inject, it } from "vitest";
import { recordEvent } from "../../../src/sdk/index.js";
import { cleanEnvironment } from "../../support/processes.js";
import { describeWith, requireProgram } from "../../support/programs.js";
import { emailOf, openShop, order } from "../../support/shop.js";

const run = promisify(execFile);

it("loads nothing of the server, and no dependency, with the SDK", async () => {
  const hook = "export function load(url, context, next) { process._rawDebug(url); return next(url, context); }";
  const script = `
    import { register } from "node:module";
    register(${JSON.stringify(`data:text/javascript,${hook}`)});
    await import("counterfoil");`;
  const { stderr } = await run(process.execPath, ["--input-type=module", "--no-warnings", "-e", script]);
  const loaded = stderr.trim().split("\n");
  expect(loaded.length).toBeGreaterThan(3);
  expect(loaded.filter((url) => !url.includes("/dist/sdk/"))).toEqual([]);
});

describeWith(["postgres", "psql"], "a checkout with only the producer's role", () => {
  let shop;
  let client;
  let checkoutUrl;

  beforeAll(async () => {
    const admin = new pg.Client(inject("postgresUrl"));
    await admin.connect();
    await admin.query("create database checkout").finally(() => admin.end());
    const databaseUrl = inject("postgresUrl").replace(/postgres$/, "checkout");
    shop = await openShop({ keep: true, sms: false, databaseUrl, schema: "counterfoil" });
    await shop.db.query(readFileSync("deploy/producer-role.sql", "utf8"));
    await shop.db.query(`
      create role checkout login in role counterfoil_producer;
      create table orders (id text primary key, total int); grant all on orders to checkout`);
    checkoutUrl = databaseUrl.replace("postgres@", "checkout@");
    client = new pg.Client(checkoutUrl);
    await client.connect();
  });
  afterAll(async () => {
    await client?.end();
    await shop?.close();
  });

  it("runs the examples for pg, Kysely and psql", async () => {
    const options = { env: cleanEnvironment({ DATABASE_URL: checkoutUrl }) };
    const outputs = [
      await run(process.execPath, ["examples/checkout/with-pg.js"], options),
      await run(process.execPath, ["examples/checkout/with-kysely.js"], options),
      await run(requireProgram("psql"), [checkoutUrl, "-qAtX", "-f", "examples/checkout/with-psql.sql"], options),
    ];
    expect(outputs.map(({ stdout }) => stdout)).toEqual(Array(3).fill("created\n"));
    await shop.settled();
    expect(
      shop.postmark
        .receivedBy("ada@example.com")
        .map(({ subject }) => /\d+/.exec(subject)[0])
        .sort(),
    ).toEqual(["1001", "1002", "1003"]);
  });

  it("sends nothing for an order that rolls back", async () => {
    await client.query("begin");
    expect((await recordEvent(client, order(1))).status).toBe("created");
    await client.query("rollback");
    await recordEvent(client, order(2));
    await shop.settled();
    expect([1, 2].map((n) => shop.postmark.receivedBy(emailOf(n)).length)).toEqual([0, 1]);
  });

  it("commits the order, whatever is wrong with its event", async () => {
    const cycle = order(3);
    cycle.data.self = cycle;
    const bad = [
      order(3, { data: { note: "\0" } }),
      order(3, { data: { note: "\ud800" } }),
      order(3, { sendAt: "2026-02-30T00:00:00Z" }),
      cycle,
      undefined,
    ];
    await client.query("begin");
    await client.query("insert into orders values ('3', 1)");
    for (const event of bad) expect((await recordEvent(client, event)).status).toBe("invalid");
    expect((await recordEvent(client, order(2, { batch: "other" }))).status).toBe("conflict");
    expect((await client.query("commit")).command).toBe("COMMIT");
  });

  it("can read and change nothing", async () => {
    const tables = await shop.db.query(
      "select relname from pg_class where relnamespace = 'counterfoil'::regnamespace and relkind in ('r', 'v')",
    );
    const statements = [
      ...tables.map(({ relname }) => `select from counterfoil.${relname}`),
      "select counterfoil.refuse_event('x', 'invalid', '{a,b}', null)",
    ];
    expect(statements.length).toBeGreaterThan(20);
    for (const sql of statements) await expect(client.query(sql), sql).rejects.toMatchObject({ code: "42501" });
  });
});
