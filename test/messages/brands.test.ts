import { afterAll, beforeAll, expect, it } from "vitest";
import { expectBalanced } from "../features/privacy/support.js";
import { customer, emailOf, openShop, order, phoneOf, range } from "../support/shop.js";

const OUTLET = { name: "Outlet", from: "Outlet <receipts@outlet.example>", smsFrom: "+15005550007" };
const APPROVAL = { approvedBy: "Ada", reason: "asked" };

let shop;
beforeAll(async () => {
  const config = { brand: { name: "Acme" }, channels: { email: { replyTo: "help@acme.example" } } };
  shop = await openShop({ keep: true, config });
  await shop.client.brands.put("outlet", OUTLET);
});
afterAll(() => shop.close());

const emailTo = (n) => shop.postmark.receivedBy(emailOf(n))[0];
const textTo = (n) => shop.twilio.receivedBy(phoneOf(n))[0];

/** Runs the redecide command that a piece of advice ends with, as an operator would. */
async function follow(advice) {
  const words = /counterfoil (redecide.*)$/.exec(advice)[1].split(" ");
  const preview = await shop.cli(words);
  const [, token] = /--confirm (\w+)/.exec(preview.stdout);
  const done = await shop.cli([...words, "--confirm", token, "--approved-by", "Ada", "--reason", "mended"]);
  expect(done).toMatchObject({ code: 0 });
}

it("sends with the brand's look and senders, or else the event's, or else the settings'", async () => {
  const email = { from: "Sales <sales@outlet.example>", replyTo: "bob@example.com" };
  await shop.record(order(1), order(2, { brand: "outlet" }), order(3, { brand: "outlet", email }));
  await shop.settled();
  expect(emailTo(1)).toMatchObject({ from: "Acme <receipts@acme.example>", replyTo: "help@acme.example" });
  expect(textTo(1).from).toBe("+15005550006");
  expect(emailTo(2)).toMatchObject({ from: OUTLET.from, html: expect.stringContaining("Outlet") });
  expect(JSON.stringify(emailTo(2))).not.toMatch(/acme/i);
  expect(textTo(2).from).toBe(OUTLET.smsFrom);
  expect(emailTo(3)).toMatchObject(email);
});

it("uses a tenant's locale and time zone for recipients with none", async () => {
  await shop.client.tenants.put("laden", { locale: "de", timeZone: "Asia/Tokyo" });
  const recipients = [customer(4), customer(5, { locale: "en-US", timeZone: "UTC" })];
  await shop.client.forTenant("laden").events.record(order(4, { recipients, occurredAt: "2026-03-01T20:00:00Z" }));
  await expect.poll(() => emailTo(4) && emailTo(5)).toBeDefined();
  expect(emailTo(4).text).toContain("2. März 2026");
  expect(emailTo(5).text).toContain("March 1, 2026");
});

it("fails an unknown brand, and sends it by the command that explain gives", async () => {
  await shop.record(order(6, { brand: "later", email: { bcc: "books6@example.com" } }));
  await shop.settled();
  const { tasks } = await shop.client.support.explain("order-6", "cus_6");
  expect(tasks.map(({ reason }) => reason)).toEqual(["unknown_brand", "unknown_brand", "unknown_brand"]);
  await shop.client.brands.put("later", { from: "hello@later.example" });
  await follow(tasks[0].next);
  await shop.settled();
  expect(emailTo(6).from).toBe("hello@later.example");
  expect(shop.postmark.receivedBy("books6@example.com")).toMatchObject([{ text: emailTo(6).text }]);
  expect(textTo(6)).toBeDefined();
});

it("fails only the email of a sender that is not allowed, until the tenant has its domain", async () => {
  const merchant = shop.client.forTenant("tea");
  await shop.client.tenants.put("tea", {});
  await merchant.events.record(order(7, { email: { from: "orders@tea.example" } }));
  await merchant.events.record(order(8, { email: { from: "receipts@acme.example" }, channels: ["email"] }));
  await expect.poll(() => textTo(7)).toBeDefined();
  await expect.poll(async () => (await merchant.support.failures()).total).toBe(2);
  const [group] = (await merchant.support.failures()).items;
  expect(group).toMatchObject({ channel: "email", reason: "sender_not_allowed" });

  await shop.client.tenants.put("tea", { senderDomains: ["tea.example"] });
  await follow(group.advice);
  await expect.poll(async () => (await merchant.support.explain("order-7", "cus_7")).tasks[0].state).toBe("delivered");
  expect(emailTo(7).from).toBe("orders@tea.example");
  expect(emailTo(8)).toBeUndefined();

  await shop.client.tenants.put("tea", {});
  for (const [n, code] of [
    [7, "sender_not_allowed"],
    [8, "render_failed"],
  ]) {
    const [{ version }] = (await merchant.support.explain(`order-${n}`, `cus_${n}`)).tasks;
    const request = { channel: "email", version, allowDuplicate: true, ...APPROVAL };
    await expect(merchant.support.replay(`order-${n}`, `cus_${n}`, request)).rejects.toMatchObject({ code });
  }
});

it("fails only the email whose replyTo is not one address", async () => {
  await shop.record(order(9, { email: { replyTo: "a@example.com\r\nBcc: b@example.com" } }));
  await shop.until("order-9", "email", { state: "failed_terminal", reason: "invalid_reply_to" });
  await shop.until("order-9", "sms", { state: "delivered" });
});

it("holds only the refused brand, and retries with the sender and bytes that it began with", async () => {
  const from = "New <hello@new.example>";
  await shop.client.brands.put("new", { name: "First name", from });
  shop.postmark.refuseSender("hello@new.example");
  await shop.record(range(10, 14).map((n) => order(n, { brand: "new", channels: ["email"] })));
  await expect.poll(async () => (await shop.tasks({ reason: "sender_held" })).length).toBeGreaterThan(2);
  await shop.record(order(15), order(16, { brand: "outlet" }));
  await expect.poll(() => emailTo(15) && emailTo(16)).toBeDefined();
  const summary = async () => (await shop.client.support.explain("order-10", "cus_10")).summary;
  await expect.poll(summary).toContain(`postmark refuses the sender ${from}`);

  await shop.client.brands.put("new", { name: "Second name", from: "other@corrected.example" });
  await shop.client.events.cancel("order-14");
  const { version } = await shop.until("order-14", "email", { state: "cancelled" });
  await shop.client.support.replay("order-14", "cus_14", { channel: "email", version, rerender: true, ...APPROVAL });
  await expect.poll(() => emailTo(14)?.from).toBe("other@corrected.example");
  shop.postmark.clearFaults();
  await shop.settled();
  for (const n of range(10, 13))
    expect(emailTo(n)).toMatchObject({ from, html: expect.stringContaining("First name") });
  await expectBalanced(shop);
});

it("probes and releases one among more held senders than a dispatcher reads at once", async () => {
  const many = await openShop({ sms: false, config: { providers: { postmark: { breaker: { probeEvery: "1h" } } } } });
  const fromOf = (n) => `shop${n}@acme.example`;
  const content = { email: { subject: "Hello", text: "Hello" } };
  const events = (first, last, sender) =>
    range(first, last).map((n) => order(n, { content, email: { from: sender(n) } }));
  // The holds are written directly, since earning each one from the provider would take hundreds of calls.
  await many.db.query(
    `insert into counterfoil.senders (provider, from_address, stream, refused_at, fault_reason, held_since, probe_at)
     select 'postmark', unnest($1::text[]), '', now(), 'sender_rejected', now(), now() + interval '1 hour'`,
    [range(100, 349).map(fromOf)],
  );
  await many.record(
    events(100, 349, fromOf),
    events(400, 402, () => fromOf(349)),
    order(1),
  );
  await expect.poll(() => many.db.query("select from counterfoil.held_tasks")).toHaveLength(253);
  await many.until("order-1", "email", { state: "delivered" });
  expect(many.postmark.received).toHaveLength(1);

  await many.db.query("update counterfoil.senders set probe_at = now() where from_address = $1", [fromOf(349)]);
  await expect.poll(() => many.postmark.received.slice(1).map(({ from }) => from)).toEqual(Array(4).fill(fromOf(349)));
  const findings = async () => (await many.request("GET", "/v1/pipeline")).body.findings;
  await expect.poll(async () => (await findings()).filter(({ code }) => code === "sender_held")).toHaveLength(10);
});
