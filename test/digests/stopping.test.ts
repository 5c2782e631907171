import { afterAll, beforeAll, expect, it } from "vitest";
import { customer, emailOf, openShop } from "../support/shop.js";
import { activity, HOUR, helpersFor, note } from "./support.js";

const APPROVAL = { approvedBy: "Ada", reason: "Asked for" };
let shop;
let h;
beforeAll(async () => {
  shop = await openShop({ keep: true, sms: false });
  h = helpersFor(shop);
  await shop.client.templates.put("activity", activity());
});
afterAll(async () => {
  const books = await shop.client.books.verify();
  await shop.close();
  expect(books).toMatchObject({ balanced: true });
});

/** Has the digest of this event made, and does `meanwhile` before it can be sent. */
async function whileMade(id, n, meanwhile) {
  await shop.client.levers.pause({ scope: "dispatch" });
  await shop.advance(HOUR);
  const digest = await h.digestOf(id, n);
  await meanwhile(digest);
  await shop.client.levers.resume({ scope: "dispatch" });
  return digest;
}

it("leaves out what is cancelled, before the digest is made or after", async () => {
  await h.gather(note("a", 1), note("b", 1), note("c", 1, { batch: "one" }), note("d", 1), note("only", 2));
  expect(await shop.client.events.cancel("a")).toMatchObject({ cancellation: { stopped: 1, alreadyLeft: 0 } });
  let emptied;
  const digest = await whileMade("d", 1, async () => {
    emptied = await h.digestOf("only", 2);
    expect(await shop.client.events.get("d")).toMatchObject({ done: false });
    expect((await h.explain("d", 1)).obstacles).toMatchObject([{ code: "dispatch_paused" }]);
    for (const id of ["b", "only"]) await shop.client.events.cancel(id);
    await shop.client.batches.cancel("one");
  });
  await shop.settled();
  expect([h.received(1), h.received(2)]).toEqual([[["d"]], []]);
  expect((await h.explain(digest, 1)).digestEvents.map(({ included }) => included)).toEqual([false, false, true]);
  expect(await shop.task(emptied)).toMatchObject({ state: "cancelled", reason: "digest_empty" });
  expect(await shop.client.events.cancel("d")).toMatchObject({ cancellation: { stopped: 0, alreadyLeft: 1 } });
});

it("replays the digest and not its events, without one that has been cancelled since", async () => {
  await h.gather(note("e", 3), note("f", 3));
  await shop.advance(HOUR);
  await shop.settled();
  const digest = await h.digestOf("e", 3);
  const replay = async (id) => {
    const { version } = await shop.task(id);
    return shop.client.support.replay(id, "cus_3", { channel: "email", version, allowDuplicate: true, ...APPROVAL });
  };
  await expect(replay("e")).rejects.toThrow(`counterfoil explain ${digest} cus_3`);
  expect(await shop.client.support.previewRedecide({ taskReason: "digested" })).toMatchObject({ matched: 0 });
  await shop.client.events.cancel("e");
  await replay(digest);
  await h.receives(3, [["e", "f"], ["f"]]);
  expect((await h.explain("e", 3)).summary).toMatch(/was cancelled.*An earlier copy of its digest may have arrived/);
});

it("holds back the events of a paused batch, before the digest is made or after", async () => {
  await h.gather(note("g", 4, { batch: "early" }), note("h", 4, { batch: "late" }), note("i", 4));
  await shop.client.levers.pause({ scope: "batch", key: "early" });
  await whileMade("i", 4, () => shop.client.levers.pause({ scope: "batch", key: "late" }));
  await h.receives(4, [["i"]]);
  expect((await h.explain("h", 4)).obstacles).toMatchObject([{ code: "batch_paused" }]);
  await shop.client.levers.resume({ scope: "batch", key: "late" });
  await h.receives(4, [["h"], ["i"]]);
  await shop.client.levers.resume({ scope: "batch", key: "early" });
  await h.receives(4, [["g"], ["h"], ["i"]]);
});

it("sends nothing to someone who opts out or is suppressed meanwhile, and says so", async () => {
  await h.gather(note("j", 5), note("k", 6));
  await shop.client.recipients.setPreferences("cus_5", { email: false });
  await whileMade("k", 6, () => shop.client.suppressions.add({ channel: "email", address: emailOf(6) }));
  await shop.settled();
  expect([h.received(5), h.received(6)]).toEqual([[], []]);
  expect((await h.explain("j", 5)).tasks[0].digest.task).toMatchObject({ reason: "preference_off" });
  expect((await h.explain("k", 6)).tasks[0].digest.task).toMatchObject({ reason: "suppressed_manual" });
});

async function rowsHolding(text) {
  const sql = `
    select count(*) as count from (
      select t::text from counterfoil.tasks t union all select e::text from counterfoil.events e
      union all select r::text from counterfoil.event_recipients r
      union all select s::text from counterfoil.superseded_messages s) found (row) where strpos(row, $1) > 0`;
  return (await shop.db.query(sql, [text]))[0].count;
}

it("erases a recipient from a digest that is open or made, and from the digests of others", async () => {
  const grace = customer(9, { name: "Grace Hopper" });
  await h.gather(
    note("l", 7, { data: { note: "secret-l" } }),
    note("m", 8, { data: { note: "secret-m" } }),
    note("shared", 10, { recipients: [grace, customer(10)], data: { note: "Grace Hopper" } }),
  );
  await shop.client.recipients.erase("cus_7", APPROVAL);
  await whileMade("m", 8, () => shop.client.recipients.erase("cus_8", APPROVAL));
  await shop.settled();
  expect([h.received(7), h.received(8), h.received(10)]).toEqual([[], [], [["Grace Hopper"]]]);
  await shop.client.recipients.erase("cus_9", APPROVAL);
  for (const text of ["secret-", emailOf(7), emailOf(8), "Grace Hopper"]) expect(await rowsHolding(text), text).toBe(0);
});

it("closes the texts of a digest whose channel has left the settings meanwhile", async () => {
  const sms = { from: "+15005550006", providers: ["texts"], allowCountries: ["US"] };
  await shop.restart({ config: { providers: { texts: { type: "sandbox" } }, channels: { sms } } });
  await shop.client.templates.put("both", activity(undefined, { sms: { text: "{{digest.count}} updates" } }));
  await h.gather(note("n", 11, { type: "both" }));
  await shop.restart();
  await shop.advance(HOUR);
  await shop.settled();
  expect((await h.explain("n", 11)).tasks.map(({ digest }) => digest.task.reason)).toEqual([
    "delivered",
    "channel_not_configured",
  ]);
});

it("leaves nothing behind once retention has passed", async () => {
  await shop.advance(401 * 24 * HOUR);
  await shop.restart();
  const sql = `
    select (select count(*) from counterfoil.digest_members) + (select count(*) from counterfoil.open_digests)
      + (select count(*) from counterfoil.tasks) as count`;
  await expect.poll(() => shop.db.query(sql)).toEqual([{ count: 0 }]);
});
