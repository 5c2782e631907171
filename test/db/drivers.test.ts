import pg from "pg";
import { afterAll, beforeAll, beforeEach, describe, expect, inject, it } from "vitest";
import { type Database, DatabaseUnavailableError, type Transaction } from "../../src/db/database.js";
import type { DatabaseSettings } from "../../src/db/open.js";
import { sqlState } from "../../src/db/outage.js";
import { together } from "../../src/db/together.js";
import { startPgBouncer } from "../support/postgres.js";
import { describeWith } from "../support/programs.js";
import { open, openWithTable } from "./support.js";

const INSERT = "insert into counterfoil.notes values ($1, $2)";
const AWKWARD = ['a"b', "back\\slash", "{x,y}", "NULL", "", " ", "李 🧾", "counterfoil.notes", null];
const BYTES = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
const TIME = new Date("2026-03-01T12:00:00.123Z");

function behavesLikeEveryDriver(settings: () => Partial<DatabaseSettings>) {
  let db: Database;
  beforeAll(async () => {
    db = await openWithTable(settings());
  });
  beforeEach(() => db.query("delete from counterfoil.notes").then(() => {}));
  afterAll(() => db.close());
  const notes = () => db.query("select id from counterfoil.notes order by id");

  it("commits nothing when a statement that was left until the commit fails", async () => {
    const writeTwice = (second) =>
      db.transaction(async (tx) => {
        await tx.query(INSERT, [1, "first"]);
        tx.beforeCommit(tx.query(INSERT, [second, "second"]));
      });
    await expect(writeTwice(1)).rejects.toMatchObject({ code: "23505" });
    expect(await notes()).toEqual([]);
    await writeTwice(2);
    expect(await notes()).toEqual([{ id: 1 }, { id: 2 }]);
  });

  it.each([
    ["bigint", 2 ** 53 - 1],
    ["numeric", -12.5],
    ["int", 0],
    ["float8", 1e-7],
    ["boolean", false],
    ["text", "O'Brien \\ 李"],
    ["text", null],
    ["uuid", "0b0e7c1e-8a52-4c0b-9d53-6f0f4c1f8d11"],
    ["timestamptz", TIME],
    ["bytea", BYTES],
    ["bytea", BYTES.subarray(7, 9)],
    ["text[]", AWKWARD],
    ["text[]", ["NULL", "", " ", "{x,y}", "李 🧾"]],
    ["text[]", ["plain", 'a","b', "ends\\"]],
    ["text[]", []],
    ["float8[]", [-1.5, 1e21, 1e-7]],
    ["bigint[]", [1, null, 2 ** 40]],
    ["numeric[]", [1.5, null]],
    ["smallint[]", [1, -2]],
    ["boolean[]", [true, null, false]],
    ["timestamptz[]", [TIME, null]],
    ["bytea[]", [BYTES, null, Buffer.alloc(0)]],
  ])("returns a %s as it was given (%#)", async (type, value) => {
    expect(await db.query(`select $1::${type} as value`, [value])).toStrictEqual([{ value }]);
  });

  it("takes JSON as text and returns it parsed", async () => {
    const value = { list: AWKWARD, nested: { n: 1.5 } };
    const json = JSON.stringify(value);
    expect(
      await db.query("select $1::text::jsonb as b, $1::text::json as j, $2::jsonb[] as many", [json, [json, '"x"']]),
    ).toEqual([{ b: value, j: value, many: [value, "x"] }]);
  });

  it("commits, or rolls back when the work throws", async () => {
    await db.transaction((tx) => tx.query(INSERT, [1, "kept"]));
    const failing = db.transaction(async (tx) => {
      await tx.query(INSERT, [2, "dropped"]);
      throw new Error("changed my mind");
    });
    await expect(failing).rejects.toThrow("changed my mind");
    expect(await notes()).toEqual([{ id: 1 }]);
  });

  it("does not report a commit after a swallowed error", async () => {
    const swallowing = db.transaction(async (tx) => {
      await tx.query(INSERT, [1, "a"]);
      await tx.query(INSERT, [1, "b"]).catch(() => {});
    });
    await expect(swallowing).rejects.toThrow("rolled back");
    expect(await notes()).toEqual([]);
  });

  it("refuses a query on a transaction that has ended", async () => {
    const tx = await db.transaction(async (tx: Transaction) => tx);
    await expect(tx.query("select 1")).rejects.toThrow("has ended");
  });

  it("runs the work again after a deadlock", async () => {
    let runs = 0;
    await db.transaction(async (tx) => {
      await tx.query(INSERT, [++runs, ""]);
      if (runs < 3) await tx.query("do $$ begin raise deadlock_detected; end $$");
    });
    expect(await notes()).toEqual([{ id: 3 }]);
  });

  it("runs statements that are sent together in order, and gives each its own rows", async () => {
    const count = "select count(*) from counterfoil.notes";
    const [before, , after] = await db.transaction((tx) =>
      together([tx.query(count), tx.query(INSERT, [1, "a"]), tx.query(`${count} where id = $1`, [1])]),
    );
    expect([before, after]).toEqual([[{ count: 0 }], [{ count: 1 }]]);
  });

  it("tries again for a deadlock, though the statement behind it is the first to be heard from", async () => {
    const deadlock = "do $$ begin raise exception using errcode = '40P01'; end $$";
    let tries = 0;
    await db.transaction((tx) => {
      const first = tx.query(++tries === 1 ? deadlock : "select 1");
      return together([tx.query(INSERT, [tries, "a"]), first]);
    });
    expect(await notes()).toEqual([{ id: 2 }]);
  });

  it("gives a transaction the database's time and settings that end with it", async () => {
    const SETTINGS = "select now(), current_setting('enable_seqscan') as scan, current_setting('jit') as jit";
    await db.transaction(
      async (tx) => expect(await tx.query(SETTINGS)).toEqual([{ now: new Date(tx.now), scan: "off", jit: "off" }]),
      { byIndex: true },
    );
    const after = await Promise.all([1, 2, 3, 4].map(() => db.query(SETTINGS)));
    expect(after.flat().map((row) => row.scan)).toEqual(["on", "on", "on", "on"]);
  });

  it("refuses writes in a snapshot", async () => {
    await expect(db.transaction((tx) => tx.query(INSERT, [1, ""]), { snapshot: true })).rejects.toThrow("read-only");
  });

  it("keeps concurrent transactions apart", async () => {
    const work = (id: number) =>
      db.transaction(async (tx) => {
        await tx.query(INSERT, [id, ""]);
        if (id % 2) throw new Error("odd");
      });
    await Promise.allSettled([1, 2, 3, 4, 5, 6].map(work));
    expect(await notes()).toEqual([{ id: 2 }, { id: 4 }, { id: 6 }]);
  });

  it("keeps values out of errors, and a caller's mistake apart from an outage", async () => {
    const error = await db.query(INSERT, [null, "ada@example.com"]).catch((error) => error);
    expect(sqlState(error)).toBe("23502");
    expect(JSON.stringify({ ...error, message: error.message })).not.toContain("ada@");
    await expect(db.query(INSERT, [1])).rejects.not.toBeInstanceOf(DatabaseUnavailableError);
  });
}

describe("the embedded driver", () => behavesLikeEveryDriver(() => ({ dir: ":memory:" })));

describeWith("postgres", "the Postgres driver", () => behavesLikeEveryDriver(() => ({ url: inject("postgresUrl") })));

describeWith(["postgres", "pgbouncer"], "the Postgres driver through PgBouncer", () => {
  let url: string;
  beforeAll(async () => {
    const bouncer = await startPgBouncer({ url: inject("postgresUrl") as string });
    url = bouncer.url;
    return bouncer.stop;
  });
  behavesLikeEveryDriver(() => ({ url }));
});

it("leaves the global type parsers of pg alone", () => {
  expect(pg.types.getTypeParser(pg.types.builtins.INT8)("1")).toBe("1");
});

it.each(["Shop", "a-b", "a; drop table x", "1st", "pg_x", "", "x".repeat(64)])("refuses the schema %j", (schema) =>
  expect(open({ dir: ":memory:", schema })).rejects.toThrow("schema name"),
);
