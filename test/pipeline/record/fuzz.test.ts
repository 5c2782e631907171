// For a longer run: FUZZ_RUNS=20000 FUZZ_SEED=2 npx vitest run test/pipeline/record/fuzz --testTimeout 0
import fc from "fast-check";
import pg from "pg";
import { expect, inject, it, onTestFinished } from "vitest";
import { describeWith } from "../../support/programs.js";
import { customer, openShop, order } from "../../support/shop.js";

const RUNS = Number(process.env.FUZZ_RUNS ?? 600);
const SEED = Number(process.env.FUZZ_SEED ?? 1);

/** JSON that `JSON.stringify` cannot write. It stands in the event as a marker, and is put in afterwards. */
const RAW = [
  "1e400",
  "-1e400",
  "42.0",
  "1e2",
  "9007199254740993",
  `${"[".repeat(18)}1${"]".repeat(18)}`,
  `${"[".repeat(19)}1${"]".repeat(19)}`,
  `${"[".repeat(20)}${"]".repeat(20)}`,
  `${"[".repeat(3_000)}${"]".repeat(3_000)}`,
  `${'{"a":'.repeat(50_000)}1${"}".repeat(50_000)}`,
];

const oddValue = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(null, true, false, 0, 7, -1, 1.5, "", [], {}, [null], [[]], [{}], { 0: 1 }) },
  fc.constantFrom(
    ".",
    "..",
    "\0",
    "a\ud800",
    "\n",
    "李",
    "😀".repeat(200),
    "x".repeat(201),
    "\\",
    "'",
    "email",
    "bulk",
    "north",
    "default",
    "*",
  ),
  fc.constantFrom("2026-02-30T00:00:00Z", "2999-12-31T23:59:59.9999999+14:59", "1970-01-01t00:00:00-14:00", "now"),
  fc.constantFrom("YQ==", "YQ=", "====", "Y Q==", "YQ==\n", "YQ==YQ==", "text/plain", "text/plain; a=b"),
  fc.constantFrom(
    ["email"],
    ["email", "email"],
    [["email"]],
    [{ id: 7 }, { id: "7" }],
    [{ id: "a" }, { id: "a", data: [] }],
  ),
  fc.constantFrom(...RAW.map((_, index) => `raw:${index}`)),
  fc.jsonValue({ maxDepth: 2 }),
  fc.constant(undefined),
);

const EVENT_FIELDS =
  "id type data recipients occurredAt sendAt expiresAt batch channels priority open attachments tenant brand email content category other";
const PLACES = [
  [],
  ...EVENT_FIELDS.split(" ").flatMap((field) => [[field], [field]]),
  ["data", "total"],
  ["recipients", 0],
  ["recipients", 1],
  ...["id", "name", "email", "phone", "locale", "timeZone", "optIn", "data"].map((field) => ["recipients", 0, field]),
  ...["from", "replyTo", "cc", "bcc", "headers", "other"].map((field) => ["email", field]),
  ["email", "cc", 0],
  ["email", "headers", "X-Order"],
  ...["email", "sms"].flatMap((channel) => [
    ["content", channel],
    ["content", channel, "text"],
  ]),
  ...["subject", "html"].map((field) => ["content", "email", field]),
  ["attachments", 0],
  ...["filename", "contentType", "content"].map((field) => ["attachments", 0, field]),
];

const STARTS = [
  {},
  { open: true },
  { open: true, recipients: [] },
  { recipients: [customer(1), customer(2)] },
  { attachments: [{ filename: "a.txt", content: "YQ==" }] },
  { batch: "spring", sendAt: "2030-01-01T00:00:00Z", channels: ["email"] },
  {
    tenant: "north",
    brand: "outlet",
    email: { from: "a@north.example", cc: ["b@example.com"], headers: { "X-Order": "1" } },
  },
  {
    tenant: "north",
    category: "codes",
    content: { email: { subject: "Code", text: "1" }, sms: { text: "1" } },
    email: {},
  },
];

const SESSIONS = [
  "begin",
  "begin",
  "begin isolation level repeatable read",
  "begin isolation level serializable",
  "begin; set local lock_timeout = 1; set local plpgsql.extra_errors = 'all'; set local array_nulls = off",
  "begin; set local datestyle = german; set local timezone = 'Asia/Kathmandu'; set local search_path = ''",
  "begin; set local standard_conforming_strings = off; set local transform_null_equals = on; set local work_mem = 64",
];

function withValueAt(owner, [key, ...rest], value) {
  if (key === undefined) return value;
  if (typeof owner !== "object" || owner === null) return owner;
  return Object.assign(Array.isArray(owner) ? [...owner] : { ...owner }, {
    [key]: withValueAt(owner[key], rest, value),
  });
}

function write(n, { start, changes }) {
  const event = changes.reduce((owner, [place, value]) => withValueAt(owner, place, value), order(n, start));
  return (JSON.stringify(event) ?? "null").replace(/"raw:(\d+)"/g, (_, index) => RAW[index]);
}

const cases = fc.record({
  start: fc.constantFrom(...STARTS),
  changes: fc.array(fc.tuple(fc.constantFrom(...PLACES), oddValue), { minLength: 1, maxLength: 2 }),
  session: fc.nat({ max: SESSIONS.length - 1 }),
});

describeWith("postgres", "a checkout that records malformed events", () => {
  it("always commits, and gets the verdict that HTTP gives", async () => {
    const [bySql, byHttp] = [await openShop({ roles: ["api"] }), await openShop({ roles: ["api"] })];
    for (const shop of [bySql, byHttp]) await shop.client.tenants.put("north");
    // A connection for each kind of session, since a function's body is parsed once, under the first caller's settings.
    const checkouts = SESSIONS.map(() => new pg.Client(inject("postgresUrl")));
    onTestFinished(() => Promise.all(checkouts.map((checkout) => checkout.end())));
    await Promise.all(checkouts.map((checkout) => checkout.connect()));

    const seen = {};
    for (const [n, given] of fc.sample(cases, { seed: SEED, numRuns: RUNS }).entries()) {
      const json = write(n, given);
      const about = `${SESSIONS[given.session]}: ${json.slice(0, 600)}`;
      const checkout = checkouts[given.session];
      await checkout.query(SESSIONS[given.session]);
      const { rows } = await checkout
        .query(`select ${bySql.schema}.record_event($1::text) as verdict`, [json])
        .catch((error) => expect.unreachable(`${error.code} ${error.message} for ${about}`));
      expect((await checkout.query("commit")).command, about).toBe("COMMIT");

      const { status, body } = await byHttp.request("POST", "/v1/events", json);
      const { verdict } = rows[0];
      expect([status < 300 ? body.status : body.code, body.senders], about).toEqual([verdict.status, verdict.senders]);
      // JSON that is nested too deeply for Postgres to parse has no id there.
      if (json.length < 100_000) expect(body.id, about).toBe(verdict.id);
      seen[verdict.status] = (seen[verdict.status] ?? 0) + 1;
    }
    expect(Math.min(seen.created, seen.invalid)).toBeGreaterThan(RUNS / 10);
    expect((await bySql.client.books.verify()).imbalances).toEqual([]);
  });
});
