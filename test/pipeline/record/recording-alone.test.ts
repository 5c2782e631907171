// `record_event` has steps of its own for a checkout's usual event. They must store just what a list would.
import fc from "fast-check";
import { expect, it } from "vitest";
import { describeWith } from "../../support/programs.js";
import { customer, openShop, order } from "../../support/shop.js";

const FREEZE_CLOCK = `
  create or replace function counterfoil.now() returns timestamptz language sql stable
  as $$ select '2026-03-01T12:00:00.250Z'::timestamptz $$`;
const HALF_OF_SMS = "insert into counterfoil.rollout_rules values ('sms', null, null, 50, now())";
const ALONE = "select counterfoil.record_event($1::text) as verdict";
const IN_A_LIST = "select counterfoil.record_events(jsonb_build_array($1::text::jsonb)) -> 0 as verdict";
const TABLES = ["events", "event_recipients", "attachments", "pending", "tally_deltas"];

const time = fc.constantFrom("2026-02-01T08:00:00.1239+01:00", "2026-04-01T08:00:00.5Z", "2026-05-01T08:00:00Z", null);
const fields = fc.record(
  {
    type: fc.constantFrom("order.settled", "no.template"),
    occurredAt: time,
    sendAt: time,
    expiresAt: time,
    batch: fc.constantFrom("spring", null),
    channels: fc.constantFrom(["sms", "email"], ["sms"], null),
    priority: fc.constantFrom("bulk", "transactional", null),
    open: fc.constantFrom(true, false, null),
    data: fc.constantFrom({ total: 1.5 }, null),
    recipients: fc.constantFrom([{ id: "a" }], [customer(1)], [customer(1), customer(2)], [customer(1), null], [], "a"),
    attachments: fc.constantFrom([{ filename: "a.txt", content: "YQ==" }], [], null),
  },
  { requiredKeys: [] },
);

async function recordedTwice(tx, sql, event) {
  await tx.query("savepoint empty");
  const stored = {};
  for (const attempt of ["first", "second"])
    stored[attempt] = (await tx.query(sql, [JSON.stringify(event)]))[0].verdict;
  for (const table of TABLES) stored[table] = await tx.query(`select * from counterfoil.${table} t order by t`);
  await tx.query("rollback to savepoint empty");
  return stored;
}

describeWith("postgres", "an event that is recorded alone", () => {
  it("gets the verdicts and the rows that it would get in a list", async () => {
    const { db } = await openShop({ roles: ["api"] });
    const statuses = new Set();
    await db.transaction(async (tx) => {
      await tx.query(FREEZE_CLOCK);
      await tx.query(HALF_OF_SMS);
      for (const [n, given] of fc.sample(fields, { seed: 1, numRuns: 200 }).entries()) {
        const alone = await recordedTwice(tx, ALONE, order(n, given));
        expect(alone, JSON.stringify(given)).toEqual(await recordedTwice(tx, IN_A_LIST, order(n, given)));
        statuses.add(`${alone.first.status}, ${alone.second.status}, ${alone.pending.length} pending`);
      }
    });
    expect([...statuses].sort()).toEqual([
      "created, duplicate, 0 pending",
      "created, duplicate, 1 pending",
      "created, duplicate, 2 pending",
      "invalid, invalid, 0 pending",
    ]);
  });
});
