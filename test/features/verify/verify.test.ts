import { afterAll, beforeAll, describe, expect, inject, it, vi } from "vitest";
import { verifyStep } from "../../../src/features/verify/verify.js";
import { customer, emailOf, openShop, order, range } from "../../support/shop.js";

const attachments = [{ filename: "invoice.pdf", content: Buffer.from("%PDF").toString("base64") }];

describe("with a ledger that has every sort of task", () => {
  let shop = {};
  const email = (n) => `(select id from counterfoil.tasks where event_id = 'order-${n}' and channel = 'email')`;

  const STATES =
    "select json_object_agg(state, n) as states from (select state, count(*) as n from counterfoil.task_states group by 1) s";
  const reach = (states) =>
    vi.waitFor(async () => expect((await shop.db.query(STATES))[0].states).toMatchObject(states), 60_000);

  beforeAll(async () => {
    shop = await openShop({ keep: true });
    shop.postmark.failRecipient(emailOf(3), "hard_bounce");
    await shop.record(
      order(1, { batch: "march" }),
      order(2, { attachments }),
      order(3),
      order(4, { recipients: [customer(4, { optIn: [] })] }),
      order(5, { type: "no.such.template" }),
      order(6, { open: true }),
    );
    await reach({ delivered: 8, failed_terminal: 3, skipped_preference: 1 });
    await shop.record(order(7, { sendAt: "2999-01-01T00:00:00Z" }));
    await reach({ queued: 2 });
    await shop.restart({ roles: ["api"] });
    await shop.record(order(8));
  });
  afterAll(() => shop.close());

  /** What verify finds after these statements, which are then rolled back. */
  async function afterPlanting(...statements) {
    const undo = new Error("undo");
    let found = [];
    const plant = async (tx) => {
      for (const statement of statements) await tx.query(statement);
      found = (await verifyStep({ transaction: (work) => work(tx) })).imbalances;
      throw undo;
    };
    await expect(shop.db.transaction(plant)).rejects.toBe(undo);
    return found.map(({ kind, eventId, problem }) => `${kind} ${eventId ?? "-"}: ${problem}`).join("\n");
  }

  it("finds that the books balance", async () => {
    const { code, stdout } = await shop.cli(["verify"]);
    expect(stdout).toMatch(/^The books balance\. Checked: recipients 8, tasks 14, counts \d+, attachments 1\.\n$/);
    expect(code).toBe(0);
  });

  const setState = (n, change) => `update counterfoil.task_states set ${change} where id = ${email(n)}`;
  const setTask = (n, change) => `update counterfoil.tasks set ${change} where id = ${email(n)}`;
  const lineOf = (id, version, state) =>
    `insert into counterfoil.history_groups (block, task_ids, version, at, state, reason, worker, learned_provider_id)
      values (${id} / 64, array[${id}], ${version}, now(), '${state}', 'ready', 'nobody', false)`;
  const addLine = (n, state) => lineOf(email(n), 99, state);

  it.each([
    ["delete from counterfoil.pending", "outcomes order-8: it has no task"],
    [`delete from counterfoil.tasks where id = ${email(1)}`, "outcomes order-1: it has 1 of its 2 tasks"],
    [`delete from counterfoil.task_states where id = ${email(1)}`, "outcomes order-1: the task has no state"],
    [
      "insert into counterfoil.pending select lane, occurred_at, id, 'cus_1', now(), now() from counterfoil.events where id = 'order-1'",
      "outcomes order-1: it has tasks, and also waits",
    ],
    ["delete from counterfoil.events where id = 'order-1'", "orphan order-1: the recipient's event is missing"],
    ["delete from counterfoil.event_recipients where event_id = 'order-1'", "orphan order-1: the task's recipient"],
    ["delete from counterfoil.event_recipients where event_id = 'order-8'", "orphan order-8: it waits"],
    [lineOf(9999, 1, "queued"), "orphan -: it has a state"],
    [setState(3, "state = 'delivered'"), "state order-3: it is delivered, and no attempt is delivered"],
    [setState(1, "state = 'unconfirmed'"), "state order-1: it is unconfirmed, and an attempt was delivered"],
    [setState(1, "state = 'gone'"), "state order-1: gone (delivered) is not a known state"],
    [setState(1, "closed_at = null"), "state order-1: it is delivered, and has no closing time"],
    [
      setState(1, `attempt_count = 2, earlier_attempts = '[{"status": "delivered"}]'`),
      "not marked as a possible duplicate",
    ],
    [setState(7, "next_at = null"), "state order-7: it is queued, and has no next time"],
    [setState(7, "waiting_since = null"), "state order-7: it is queued, and has no horizon"],
    [setTask(7, "payload = null"), "state order-7: it is queued, and has no message"],
    [
      `update counterfoil.history_groups set task_ids = array_remove(task_ids, ${email(1)})`,
      "history order-1: its history does not start",
    ],
    [
      `delete from counterfoil.history_groups where state = 'delivered'`,
      "history order-1: its history ends at accepted",
    ],
    [addLine(1, "queued"), "history order-1: its history moves from delivered to queued, at version 99"],
    [addLine(1, "delivered"), "history order-1: its history is at version 99"],
    [setState(3, "attempt_id = null, attempt_count = 0"), "history order-3: its attempts are not those in its history"],
    [setTask(1, "payload = replace(payload, '42', '43')"), "hash order-1: its message does not match"],
    [setTask(1, "payload = 'not JSON'"), "hash order-1: its message does not match"],
    [setTask(1, "address = 'other@example.com'"), "hash order-1: its address does not match"],
    ["delete from counterfoil.fragment_sets", "hash order-1: its message does not match"],
    ["update counterfoil.attachments set content = 'other'", "hash order-2: attachment 1 does not match"],
    [
      "insert into counterfoil.superseded_messages select id, 2, 1, 1, address, address_hash, payload, 'x' from counterfoil.tasks",
      "hash order-1: before its replay at version 2, its message",
    ],
    [setState(1, "batch = 'april'"), "email delivered (delivered) in batch march is 1, and the rows number 0"],
    [setState(6, "tallied_event = null"), "counts order-6: the count of bulk email delivered"],
    [
      "insert into counterfoil.tally_deltas values (null, null, 'sms', 'bulk', 'delivered', 'delivered', null, false, 4, 0)",
      "counts -: the count of bulk sms delivered (delivered) overall is 5, and the rows number 1",
    ],
    [
      "insert into counterfoil.objective_buckets values ('epoch', 'sms', 'bulk', 0, 0, 0, 3)",
      "bulk sms unsent in the objective is 3",
    ],
  ])("after %s", async (statement, expected) => {
    expect(await afterPlanting(statement)).toContain(expected);
  });

  it("does not miss the content of closed tasks", async () => {
    const closed = "id in (select id from counterfoil.task_states where closed_at is not null)";
    expect(await afterPlanting(`update counterfoil.tasks set payload = null, address = null where ${closed}`)).toBe("");
  });

  it.each(["x", btoa('["tasks","1e9"]'), btoa('["recipients","\\u0000"]')])("refuses the cursor %s", async (cursor) => {
    const { status, body } = await shop.request("GET", `/v1/verify?cursor=${encodeURIComponent(cursor)}`);
    expect({ status, field: body.field }).toEqual({ status: 400, field: "cursor" });
  });

  it("exits with 2, and lists the rows", async () => {
    await shop.db.query("update counterfoil.tasks set payload_hash = 'x' where event_id = 'order-1'");
    const { code, stdout } = await shop.cli(["verify", "--limit", "1"]);
    expect(stdout).toMatch(/2 found[\s\S]*hash +order-1 +cus_1 +\d+ +its message does not match[\s\S]*1 more/);
    expect(code).toBe(2);
  });
});

it.each([
  ["the embedded database", null, 300],
  ["the shared database", inject("postgresUrl"), 3_400],
])("on %s, balances at every moment of a run, and reaches its last page", async (_, databaseUrl, size) => {
  const shop = await openShop({ databaseUrl, email: ["sandbox"], sms: ["sandbox"] });
  await shop.record(order(0, { batch: "notice", recipients: range(1, size).map((n) => customer(n)) }));
  let done = false;
  while (!done) {
    done = (await shop.client.batches.get("notice")).done;
    expect((await shop.client.books.verify()).imbalances).toEqual([]);
  }
  await shop.db.query(
    "update counterfoil.tasks set payload_hash = 'x' where id = (select max(id) from counterfoil.tasks)",
  );
  expect(await shop.client.books.verify()).toMatchObject({ found: 1, checked: { recipients: size, tasks: size * 2 } });
});
