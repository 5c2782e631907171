import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import pg from "pg";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { migrate } from "../../src/db/migrate.js";
import { embeddedDir } from "../support/embedded.js";
import { startPgBouncer, startPostgres } from "../support/postgres.js";
import { describeWith } from "../support/programs.js";
import { open } from "./support.js";

const FIRST = {
  "0001_first.sql": `
    create table counterfoil.a (id int primary key, visits int not null default 0);
    create table counterfoil.b (id int);
    insert into counterfoil.a select generate_series(1, 20000);`,
};
const ALTER = {
  "0002_second/01_alter.sql": `lock table counterfoil.b, counterfoil.a in access exclusive mode;
    alter table counterfoil.a add column note text; -- A last line may be a comment.`,
};
const INDEX = {
  "0002_second/02_index.indexes.sql": `-- One index; nothing else.
    create unique index concurrently a_by_id on counterfoil.a (id, visits);`,
};
const BACKFILL = {
  "0002_second/03_visit.backfill.sql": `
    with page as (
      update counterfoil.a set visits = visits + 1
      where id > coalesce($1::int, 0) and id <= coalesce($1::int, 0) + 5000 returning id)
    select max(id) as cursor, max(id) / 200 as percent from page`,
};
const ALL = { ...FIRST, ...ALTER, ...INDEX, ...BACKFILL };

const VISITS = "select visits, count(*) from counterfoil.a group by 1 order by 1";
const INDEX_STATE =
  "select indexrelid::int as oid, indisvalid from pg_index where indexrelid = to_regclass('counterfoil.a_by_id')";

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), "counterfoil-migrations-"));
  for (const [name, sql] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), sql);
  }
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function atFirstVersion(settings) {
  const db = await open(settings);
  onTestFinished(() => db.close());
  await migrate(db, folderOf(FIRST));
  return db;
}

async function expectFinished(db) {
  expect(await db.query(VISITS)).toEqual([{ visits: 1, count: 20000 }]);
  expect(await db.query(INDEX_STATE)).toMatchObject([{ indisvalid: true }]);
  expect(await db.query("select * from counterfoil.migration_progress")).toEqual([]);
}

it("runs every kind of step on the embedded database", async () => {
  const db = await atFirstVersion({ dir: await embeddedDir() });
  expect(await migrate(db, folderOf(ALL))).toEqual({ applied: ["0002_second"], version: 2 });
  await expectFinished(db);
});

describeWith("postgres", "a migration in steps", () => {
  // A concurrent build waits for every transaction in its database, so these tests cannot use the shared one.
  let postgres;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres.stop());

  async function session(db, sql) {
    const client = new pg.Client(postgres.url).on("error", () => {});
    await client.connect();
    onTestFinished(() => client.end());
    const run = (statement) => client.query(statement.replaceAll("counterfoil.", `${db.schema}.`));
    if (sql) await run(sql);
    return { run, pid: client.processID };
  }

  function start(db, files) {
    const progress = [];
    const done = migrate(db, folderOf(files), (news) => progress.push(news));
    const waitsFor = (pid) => expect.poll(() => progress.flatMap((news) => news.waitingFor ?? [])).toContain(pid);
    return { done, progress, waitsFor };
  }

  it("installs a new schema without waiting for other transactions", async () => {
    const db = await open({ url: postgres.url });
    onTestFinished(() => db.close());
    await session(db, "begin isolation level repeatable read; select 1");
    expect((await migrate(db, folderOf(ALL))).applied).toEqual(["0001_first", "0002_second"]);
    await expectFinished(db);
  });

  it("lets writers past while it waits for a table, and names the process in its way", async () => {
    const db = await atFirstVersion({ url: postgres.url });
    const slow = await session(db, "begin; insert into counterfoil.a values (-1)");
    const { done, progress, waitsFor } = start(db, { ...FIRST, ...ALTER });
    await waitsFor(slow.pid);
    expect(progress.at(-1).message).toBe(`Migrating 0002_second/01_alter: waiting for Postgres process ${slow.pid}`);

    // The step now holds b and wants a, and the slow transaction closes the circle by asking for b.
    const queued = `select from pg_locks where relation = 'counterfoil.a'::regclass and not granted`;
    await expect.poll(() => db.query(queued), { interval: 10 }).toHaveLength(1);
    const other = await session(db);
    await Promise.all([
      slow.run("insert into counterfoil.b values (1)"),
      other.run("insert into counterfoil.a values (-2)"),
    ]);
    await slow.run("commit");
    expect((await done).applied).toEqual(["0002_second"]);
    expect(await db.query("select id, note from counterfoil.a where id < 0")).toHaveLength(2);
  });

  it("takes up a backfill at the page that failed, and meanwhile turns older code away", async () => {
    const db = await atFirstVersion({ url: postgres.url });
    await db.query("alter table counterfoil.a add constraint trap check (id <> 12000 or visits = 0)");
    await expect(migrate(db, folderOf(ALL))).rejects.toThrow(/Migration 0002_second\/03_visit failed: .*trap/);
    expect(await db.query(VISITS)).toEqual([
      { visits: 0, count: 10000 },
      { visits: 1, count: 10000 },
    ]);
    await expect(migrate(db, folderOf(FIRST))).rejects.toThrow("newer than this version");

    await db.query("alter table counterfoil.a drop constraint trap");
    expect((await migrate(db, folderOf(ALL))).applied).toEqual(["0002_second"]);
    await expectFinished(db);
  });

  it("replaces the invalid index that a failed build left", async () => {
    const db = await atFirstVersion({ url: postgres.url });
    const earlier = await session(db);
    await expect(earlier.run("create unique index concurrently a_by_id on counterfoil.a (visits)")).rejects.toThrow();
    expect(await db.query(INDEX_STATE)).toMatchObject([{ indisvalid: false }]);
    await migrate(db, folderOf(ALL));
    await expectFinished(db);
  });

  it("waits for a build that is still running in the server, and keeps its index", async () => {
    const db = await atFirstVersion({ url: postgres.url });
    const slow = await session(db, "begin; insert into counterfoil.a values (-1)");
    const orphan = await session(db);
    const building = orphan.run(Object.values(INDEX)[0]);
    await expect.poll(() => db.query(INDEX_STATE)).toMatchObject([{ indisvalid: false }]);
    const [{ oid }] = await db.query(INDEX_STATE);

    const { done, waitsFor } = start(db, { ...FIRST, ...INDEX });
    await waitsFor(orphan.pid);
    await slow.run("commit");
    await Promise.all([building, done]);
    expect(await db.query(INDEX_STATE)).toEqual([{ oid, indisvalid: true }]);
  });

  it("names the transaction that its own build waits for, and explains a cancelled build", async () => {
    const db = await atFirstVersion({ url: postgres.url });
    const slow = await session(db, "begin; insert into counterfoil.a values (-1)");
    const { done, waitsFor } = start(db, { ...FIRST, ...INDEX });
    await waitsFor(slow.pid);
    await Promise.all([
      expect(done).rejects.toThrow(/a_by_id was cancelled.*statement_timeout/),
      db.query("select pg_cancel_backend(pid) from pg_stat_progress_create_index"),
    ]);
  });

  it("refuses a step whose kind it does not know", async () => {
    const db = await atFirstVersion({ url: postgres.url });
    const misnamed = folderOf({ ...FIRST, "0002_second/01_a.index.sql": "" });
    await expect(migrate(db, misnamed)).rejects.toThrow("01_a.index.sql must be named");
  });

  describeWith("pgbouncer", "through PgBouncer", () => {
    it("does each step once when many start together", async () => {
      const bouncer = await startPgBouncer(postgres);
      onTestFinished(() => bouncer.stop());
      const db = await atFirstVersion({ url: bouncer.url, poolSize: 6 });
      const folder = folderOf(ALL);
      const results = await Promise.all(Array.from({ length: 5 }, () => migrate(db, folder)));
      expect(results.flatMap(({ applied }) => applied)).toEqual(["0002_second"]);
      await expectFinished(db);
    });
  });
});
