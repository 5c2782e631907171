import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, inject, it, onTestFinished } from "vitest";
import type { Database } from "../../src/db/database.js";
import { migrate } from "../../src/db/migrate.js";
import { embeddedDir } from "../support/embedded.js";
import { describeWith } from "../support/programs.js";
import { open } from "./support.js";

const FIRST = { "0001_first.sql": "create table counterfoil.a (id int); insert into counterfoil.a values (1);" };
const BOTH = { ...FIRST, "0002_second.sql": "insert into counterfoil.a values (2);" };

function folderOf(files: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), "counterfoil-migrations-"));
  for (const [name, sql] of Object.entries(files)) writeFileSync(join(folder, name), sql);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function connect(settings = {}) {
  const db = await open({ url: inject("postgresUrl"), ...settings });
  onTestFinished(() => db.close());
  return db;
}

it("migrates an embedded database with the shipped migrations, once", async () => {
  const db = await connect({ url: undefined, dir: await embeddedDir() });
  const shipped = readdirSync("migrations").map((file) => file.replace(".sql", ""));
  expect((await migrate(db)).applied).toEqual(shipped);
  expect((await migrate(db)).applied).toEqual([]);
  expect(new Set(shipped.map((name) => name.slice(0, 4))).size).toBe(shipped.length);
});

describeWith("postgres", "migrating Postgres", () => {
  it("leaves no table that a database which publishes all its tables would refuse to delete from", async () => {
    const db = await connect();
    await migrate(db);
    const keyless = `
      select relname, relreplident from pg_class c where relnamespace = $1::text::regnamespace and relkind = 'r'
        and not exists (select from pg_index where indrelid = c.oid and indisprimary)`;
    const tables = await db.query(keyless, [db.schema]);
    expect(tables.length).toBeGreaterThan(0);
    expect(tables.filter(({ relreplident }) => relreplident === "d")).toEqual([]);
  });

  it("applies only what is missing", async () => {
    const db = await connect();
    expect(await migrate(db, folderOf(FIRST))).toEqual({ applied: ["0001_first"], version: 1 });
    expect(await migrate(db, folderOf(BOTH))).toEqual({ applied: ["0002_second"], version: 2 });
    expect(await migrate(db, folderOf(BOTH))).toEqual({ applied: [], version: 2 });
  });

  it("applies each migration once when many start together", async () => {
    const db = await connect({ poolSize: 8 });
    const folder = folderOf(BOTH);
    const results = await Promise.all(Array.from({ length: 8 }, () => migrate(db, folder)));
    expect(results.flatMap((result) => result.applied).sort()).toEqual(["0001_first", "0002_second"]);
    expect(await db.query("select id from counterfoil.a order by id")).toEqual([{ id: 1 }, { id: 2 }]);
  });

  it("names a migration that fails, and keeps none of it", async () => {
    const db = await connect();
    const broken = folderOf({ ...FIRST, "0002_second.sql": "insert into counterfoil.a values (9); select 1 / 0;" });
    await expect(migrate(db, broken)).rejects.toThrow("Migration 0002_second failed: division by zero");
    await migrate(db, folderOf(BOTH));
    expect(await db.query("select id from counterfoil.a order by id")).toEqual([{ id: 1 }, { id: 2 }]);
  });

  it("refuses a database that is newer than the code", async () => {
    const db = await connect();
    await migrate(db, folderOf(BOTH));
    await expect(migrate(db, folderOf(FIRST))).rejects.toThrow(/newer than this version.*0002_second/);
  });

  it("refuses a server that reports a version before 15", async () => {
    const db = await connect();
    const old = {
      schema: db.schema,
      query: (sql: string, values: unknown[]) =>
        db.query(sql.replace("current_setting('server_version_num')", "'140012'"), values),
    };
    await expect(migrate(old as Database, folderOf(FIRST))).rejects.toThrow(/needs Postgres 15.*version 14/);
  });

  it("refuses a keyword as the schema's name", async () => {
    await expect(migrate(await connect({ schema: "order" }), folderOf(FIRST))).rejects.toThrow("SQL keyword");
  });

  async function asRole(admin: Database) {
    await admin.query(`create role ${admin.schema} login`);
    const url = new URL(inject("postgresUrl") as string);
    url.username = admin.schema;
    return connect({ url: url.href, schema: admin.schema });
  }

  it("needs only to read when there is nothing to do", async () => {
    const admin = await connect();
    await migrate(admin, folderOf(BOTH));
    const reader = await asRole(admin);
    await admin.query(`
      grant usage on schema ${admin.schema} to ${admin.schema};
      grant select on counterfoil.migrations to ${admin.schema}`);
    expect(await migrate(reader, folderOf(BOTH))).toEqual({ applied: [], version: 2 });
  });

  it("installs into a schema made for it, with no right to create one", async () => {
    const admin = await connect();
    const owner = await asRole(admin);
    await admin.query(`create schema authorization ${admin.schema}`);
    expect((await migrate(owner, folderOf(BOTH))).applied).toHaveLength(2);
  });
});
