import { afterAll, beforeAll, expect, it } from "vitest";
import { customer, emailOf, openShop, phoneOf, range } from "../support/shop.js";
import { activity, HOUR, helpersFor, note } from "./support.js";

let shop;
let h;
beforeAll(async () => {
  shop = await openShop({ keep: true, config: { categories: { codes: { essential: true } } } });
  h = helpersFor(shop);
  await shop.client.templates.put("activity", activity());
});
afterAll(async () => {
  const books = await shop.client.books.verify();
  await shop.close();
  expect(books).toMatchObject({ balanced: true });
});

it("sends one message for a window, and explains each event by it", async () => {
  const at = (minute) => ({ occurredAt: `2026-01-01T00:0${minute}:00Z` });
  await h.gather(note("a", 1, at(2)), note("other", 2));
  await shop.advance(HOUR / 2);
  await h.gather(note("b", 1, at(1)));
  const [first, second] = [await h.explain("a", 1), await h.explain("b", 1)];
  expect(second.tasks[0]).toMatchObject({ state: "queued", reason: "awaiting_digest", horizonAt: null });
  expect(second.tasks[0].digest).toEqual({ eventId: null, dueAt: first.tasks[0].digest.dueAt, task: null });
  expect(second.summary).toMatch(/Its digest goes by .* \(in 29m/);
  expect(await shop.client.events.get("a")).toMatchObject({ done: false });
  const { findings, queues } = await shop.client.pipeline.get();
  expect(findings.filter(({ severity }) => severity !== "notice")).toEqual([]);
  expect(queues.filter(({ count }) => count > 0)).toEqual([]);

  await shop.advance(HOUR / 2);
  await shop.settled();
  expect([h.received(1), h.received(2)]).toEqual([[["b", "a"]], [["other"]]]);
  expect(shop.postmark.receivedBy(emailOf(1))[0].subject).toBe("2 updates");
  const id = await h.digestOf("a", 1);
  const story = await h.explain("b", 1);
  expect(story.tasks[0]).toMatchObject({ reason: "digested", digest: { eventId: id, task: { state: "delivered" } } });
  expect(story.summary).toMatch(new RegExp(`part of the digest ${id}.*was delivered`));
  expect((await h.explain(id, 1)).digestEvents).toMatchObject([{ eventId: "b" }, { eventId: "a", included: true }]);
  expect(await shop.client.events.get("a")).toMatchObject({ done: true });
  const [objective] = await shop.db.query(
    "select sum(eligible) as eligible, sum(good) as good from counterfoil.live_objective",
  );
  expect(objective).toEqual({ eligible: 2, good: 2 });

  const own = { id, type: "activity", channels: ["email"], priority: "transactional", recipients: [customer(1)] };
  expect((await shop.client.events.recordMany([own])).items).toMatchObject([{ status: "conflict" }]);
});

it("keeps tenants and addresses apart, and lets a caller's id look like a digest's", async () => {
  await shop.client.tenants.put("acme");
  await shop.client.forTenant("acme").events.record(note("c", 3, { data: { note: "theirs" } }));
  await h.gather(
    note("c", 3),
    note("digest-1", 3),
    note("moved", 3, { recipients: [customer(3, { email: emailOf(4) })] }),
  );
  await shop.advance(HOUR);
  await h.receives(3, [["c", "digest-1"], ["theirs"]]);
  await h.receives(4, [["moved"]]);
});

it("goes at maxEvents, and begins a further digest past the limit on data", async () => {
  await shop.client.templates.put("three", activity({ window: "1h", maxEvents: 3 }));
  await h.gather(range(1, 7).map((n) => note(`m${n}`, 5, { type: "three" })));
  await h.gather(range(1, 3).map((n) => note(`big${n}`, 6, { data: { note: `big${n}`, pad: "x".repeat(100_000) } })));
  await h.receives(5, [
    ["m1", "m2", "m3"],
    ["m4", "m5", "m6"],
  ]);
  await h.receives(6, [["big1", "big2"]]);
  await shop.advance(HOUR);
  await shop.settled();
  expect([h.received(5).at(-1), h.received(6).at(-1)]).toEqual([["m7"], ["big3"]]);
});

it("splits a digest whose text would be too long, and sends a fallback text only when it is needed", async () => {
  const sms = { text: "{{#digest.events}}{{data.note}} {{data.pad}}{{/digest.events}}", fallback: true };
  await shop.client.templates.put("long", activity(undefined, { sms }));
  const long = (id, recipient) => ({
    id,
    type: "long",
    recipients: [recipient],
    data: { note: id, pad: "x".repeat(250) },
  });
  await h.gather(
    range(1, 4).map((n) => long(`t${n}`, customer(7, { email: undefined }))),
    long("both", customer(8)),
  );
  await shop.advance(HOUR);
  await shop.settled();
  const texts = shop.twilio.receivedBy(phoneOf(7)).map(({ text }) => text.match(/t\d/g));
  expect(texts.sort()).toEqual([
    ["t1", "t2"],
    ["t3", "t4"],
  ]);
  expect([h.received(8), shop.twilio.receivedBy(phoneOf(8))]).toEqual([[["both"]], []]);
});

it("fails a bad event alone, and lets it join a digest when it is decided again", async () => {
  await shop.client.templates.put("mended", activity());
  await h.gather(note("good", 9, { type: "mended" }), note("bad", 9, { type: "mended", data: {} }));
  await shop.until("bad", "email", { state: "failed_terminal", reason: "missing_variable" });
  const email = { subject: "Updates", text: "{{#digest.events}}[{{data.note|default:none}}]{{/digest.events}}" };
  await shop.client.templates.put("mended", activity(undefined, { email }));
  const { token } = await shop.client.support.previewRedecide({ event: "bad" });
  await shop.client.support.redecide({ event: "bad", token, approvedBy: "Ada", reason: "Mended" });
  await h.gather(note("later", 9, { type: "mended" }));
  // What waits keeps its revision, even when the template is no longer a digest.
  await shop.client.templates.put("mended", { email: { subject: "One", text: "[{{data.note}}]" } });
  await h.gather(note("alone", 9, { type: "mended" }));
  await h.receives(9, [["alone"]]);
  await shop.advance(HOUR);
  await h.receives(9, [["alone"], ["good"], ["none", "later"]]);
});

it("honours sendAt and expiresAt, with a window longer than the horizon", async () => {
  await shop.client.templates.put("weekly", activity({ window: "7d" }));
  const [{ now }] = await shop.db.query("select counterfoil.to_ms(counterfoil.now()) as now");
  const day = (n) => new Date(now + n * 24 * HOUR).toISOString();
  const weekly = (id, fields) => note(id, 10, { type: "weekly", ...fields });
  await h.gather(
    weekly("w1"),
    weekly("w2", { sendAt: day(2) }),
    weekly("w3", { sendAt: day(9) }),
    weekly("w4", { expiresAt: day(3) }),
  );
  await shop.advance(7 * 24 * HOUR);
  await h.receives(10, [["w1", "w2"]]);
  await shop.until("w4", "email", { reason: "expired" });
  await shop.advance(9 * 24 * HOUR + HOUR);
  await h.receives(10, [["w1", "w2"], ["w3"]]);
  await shop.settled();
});

it("sends at once what must not wait, or cannot be carried", async () => {
  const saved = await shop.client.templates.put("code", activity(undefined, { category: "codes" }));
  expect(saved.warnings).toEqual([expect.stringContaining("each event is sent at once")]);
  await shop.record(
    note("code", 11, { type: "code" }),
    note("file", 11, { attachments: [{ filename: "a.txt", content: "aGk=" }] }),
    note("cc", 11, { email: { cc: emailOf(12) } }),
  );
  await h.receives(11, [["cc"], ["code"], ["file"]]);
  await h.receives(12, [["cc"]]);
});

it("gives each brand its own digest, and leaves an event outside the rollout to the old sender", async () => {
  await shop.client.brands.put("outlet", { from: "Outlet <hello@outlet.example>" });
  await h.gather(note("o1", 13, { brand: "outlet" }), note("o2", 13, { brand: "outlet" }), note("plain", 13));
  await shop.client.rollout.set({ type: "activity", percent: 0 });
  await h.gather(note("shadow", 13));
  await shop.advance(HOUR);
  await h.receives(13, [["o1", "o2"], ["plain"]]);
  expect(shop.postmark.receivedBy(emailOf(13)).find(({ text }) => text.includes("o1")).from).toContain(
    "outlet.example",
  );
  expect(await shop.task("shadow")).toMatchObject({ state: "shadowed" });
});

it("previews and backtests a digest template, and refuses a bad window", async () => {
  const samples = { default: { earlier: [{ data: { note: "x" } }], data: { note: "y" } } };
  const definition = activity(undefined, { samples });
  expect(await shop.client.templates.preview("activity", { definition })).toMatchObject({
    email: { subject: "2 updates", text: "[x][y]" },
  });
  expect(await shop.client.templates.backtest("three", { definition })).toMatchObject({
    ok: true,
    tried: 7,
    problems: [],
  });
  await expect(shop.client.templates.put("bad", activity({ window: "soon" }))).rejects.toThrow(/window.*1s to 31d/);
});
