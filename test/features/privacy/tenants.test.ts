// What tenants share about people, and what they do not. The tests use one shop, and each has its own customers.
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { Pacer } from "../../../src/db/pacing.js";
import { Counterfoil } from "../../../src/sdk/index.js";
import { customer, emailOf, order, phoneOf } from "../../support/shop.js";
import { DAY, expectBalanced, notice, openNoticeShop, purge, unsubscribeLink } from "./support.js";

let shop;
/** The clients of admin keys that are bound to each tenant. */
const own = {};
const operator = (tenant) => shop.client.forTenant(tenant);

beforeAll(async () => {
  shop = await openNoticeShop({ keep: true, config: { brand: { name: "Acme" } } });
  for (const tenant of ["tea", "toys"]) {
    await shop.client.tenants.put(tenant, { name: `The ${tenant} shop` });
    const { key } = await shop.client.keys.create({ name: "office", scope: "admin", tenant });
    own[tenant] = new Counterfoil({ url: shop.url, apiKey: key });
  }
});
afterAll(() => shop.close());

/** Records an event for a tenant, and gives its first recipient's task once that has closed. */
async function send(tenant, event, channel = "email") {
  await operator(tenant).events.record({ ...event, channels: [channel] });
  const read = async () => (await operator(tenant).tasks.list({ event: event.id, channel })).items[0];
  await expect.poll(async () => (await read())?.closedAt).toBeTruthy();
  return read();
}

const again = (n, id) => order(n, { id });
const reasonOf = async (...args) => (await send(...args)).reason;
const statusOf = (promise) =>
  promise.then(
    () => "accepted",
    ({ status, code }) => `${status} ${code}`,
  );
const listed = async (client, query) =>
  (await client.suppressions.list(query)).items.map(({ address, reason }) => `${address} ${reason}`);

describe("suppressions", () => {
  it("shares a hard bounce, without showing one tenant's customers to another", async () => {
    const bounce = `${emailOf(1)} hard_bounce`;
    shop.postmark.failRecipient(emailOf(1), "hard_bounce", 1);
    expect(await reasonOf("tea", order(1))).toBe("hard_bounce");
    expect(await listed(own.tea)).toEqual([bounce]);
    expect([await listed(own.toys), await listed(operator("toys"))]).toEqual([[], []]);
    expect(await listed(own.toys, { address: emailOf(1) })).toEqual([bounce]);
    expect(await listed(shop.client)).toEqual([bounce]);

    expect(await reasonOf("toys", order(1))).toBe("suppressed_hard_bounce");
    expect(await listed(own.toys)).toEqual([bounce]);
  });

  it("lets only the installation lift a shared one, here or at the provider", async () => {
    const target = { channel: "email", address: emailOf(1) };
    shop.postmark.suppress(emailOf(1));
    expect(await statusOf(own.toys.suppressions.lift(target))).toBe("403 shared_suppression");
    await own.toys.suppressions.add({ ...target, reason: "hard_bounce" });
    expect(await own.toys.suppressions.lift(target)).toMatchObject({
      lifted: ["hard_bounce"],
      stillShared: ["hard_bounce"],
      providers: [{ status: "not_lifted" }],
    });
    expect(await reasonOf("tea", again(1, "still"))).toBe("suppressed_hard_bounce");

    expect(await operator("toys").suppressions.lift(target)).toMatchObject({ providers: [{ status: "lifted" }] });
    expect(await reasonOf("tea", again(1, "lifted"))).toBe("delivered");
  });

  it("keeps a complaint, a note and a bound key's word to their tenant", async () => {
    shop.postmark.failRecipient(emailOf(2), "complaint", 1);
    await send("tea", order(2));
    await expect.poll(() => listed(own.tea)).toEqual([`${emailOf(2)} complaint`]);
    expect(await listed(operator("*"))).toEqual([`${emailOf(2)} complaint`]);
    expect(await listed(own.toys, { address: emailOf(2) })).toEqual([]);

    await own.tea.suppressions.add({ channel: "email", address: emailOf(3), reason: "hard_bounce" });
    expect(await reasonOf("toys", order(3))).toBe("delivered");
    expect(await reasonOf("tea", order(3))).toBe("suppressed_hard_bounce");
    expect(await statusOf(own.toys.suppressions.lift({ channel: "email", address: emailOf(3) }))).toBe("404 not_found");

    const address = emailOf(4);
    await operator("tea").suppressions.add({ channel: "email", address, reason: "hard_bounce", note: "tea's note" });
    const seenBy = async (tenant) => (await own[tenant].suppressions.list({ address })).items;
    expect(await seenBy("tea")).toMatchObject([{ tenant: null, note: "tea's note" }]);
    expect(await seenBy("toys")).toMatchObject([{ tenant: null, note: null, source: "installation" }]);
  });

  it("holds a STOP for the tenants that text from the number it was sent to", async () => {
    await shop.client.tenants.put("solo");
    await operator("solo").brands.put("default", { smsFrom: "+15005550099" });
    const blocked = async (n) => {
      const tenants = ["default", "tea", "solo"];
      const lists = await Promise.all(tenants.map((tenant) => listed(operator(tenant), { address: phoneOf(n) })));
      return tenants.filter((_, index) => lists[index].length > 0);
    };
    await shop.twilio.reply(phoneOf(5), "STOP");
    await expect.poll(() => blocked(5)).toEqual(["default", "tea"]);
    expect(await reasonOf("tea", order(5), "sms")).toBe("suppressed_opted_out");

    await shop.twilio.reply(phoneOf(6), "STOP", "+15005550099");
    await expect.poll(() => blocked(6)).toEqual(["solo"]);
    await shop.twilio.reply(phoneOf(6), "START");
    expect(await reasonOf("solo", order(6), "sms")).toBe("suppressed_opted_out");
    await shop.twilio.reply(phoneOf(6), "START", "+15005550099");
    await expect.poll(() => blocked(6)).toEqual([]);

    await shop.twilio.reply(phoneOf(5), "STOP", "+15005550111");
    await expect.poll(() => blocked(5)).toEqual(["default", "tea", "solo"]);
  });
});

it("signs a link's tenant and brand, and unsubscribes from that tenant alone", async () => {
  await own.tea.brands.put("outlet", { name: "Tea Outlet" });
  await send("tea", notice("news-1", [customer(10)], { brand: "outlet" }));
  await send("toys", notice("news-1", [customer(10)]));
  const [ofTea, ofToys] = shop.postmark.receivedBy(emailOf(10)).map(unsubscribeLink);
  const page = async (link) => (await fetch(link)).text();
  expect(await page(ofTea)).toContain("Tea Outlet");
  expect(await page(ofToys)).toContain("The toys shop");
  expect(await page(ofToys)).not.toContain("Acme");

  const withOtherSignature = ofToys.replace(/[^.]+$/, ofTea.split(".").at(-1));
  expect((await fetch(withOtherSignature, { method: "POST" })).status).toBe(404);
  await own.tea.brands.delete("outlet");
  expect((await fetch(ofTea, { method: "POST" })).status).toBe(200);
  await own.toys.recipients.setPreferences("cus_10", { categories: { news: true } });
  expect(await reasonOf("tea", notice("news-2", [customer(10, { id: "guest" })]))).toBe("category_off");
  expect(await reasonOf("toys", notice("news-2", [customer(10)]))).toBe("delivered");
});

it("searches one tenant, or all of them with each result's tenant", async () => {
  const tasks = {};
  for (const tenant of ["default", "tea", "toys"]) tasks[tenant] = await send(tenant, order(20));
  const idsOf = ({ items }) =>
    items.map(({ tenant, tasks }) => [tenant, tasks.find((task) => task.channel === "email").id]);
  for (const q of ["order-20", "#20", "cus_20", emailOf(20), "(202) 200-0020"]) {
    expect(idsOf(await own.tea.support.search({ q })), q).toEqual([[undefined, tasks.tea.id]]);
    const first = await operator("*").support.search({ q, limit: 2 });
    const second = await operator("*").support.search({ q, limit: 2, cursor: first.nextCursor });
    expect([...idsOf(first), ...idsOf(second)], q).toEqual(["toys", "tea", "default"].map((id) => [id, tasks[id].id]));
  }
  const [{ id: attemptId, providerId }] = (await own.toys.tasks.get(tasks.toys.id)).attemptLog;
  for (const q of [attemptId, providerId]) {
    expect(idsOf(await own.tea.support.search({ q }))).toEqual([]);
    expect(idsOf(await operator("*").support.search({ q }))).toEqual([["toys", tasks.toys.id]]);
  }
  expect(await statusOf(own.tea.support.resolve(tasks.toys.id, { as: "sent" }))).toBe("404 not_found");
});

it("suggests commands for the right tenant, and tells it nothing of another's pauses", async () => {
  const { stdout } = await shop.cli(["explain", emailOf(20), "--tenant", "*"]);
  expect(stdout).toMatch(/^Tenant toys\n/);
  const suggested = /To replay: counterfoil (.*)/.exec(stdout)[1].split(" ");
  expect(await shop.cli(suggested)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("explain --tenant toys"),
  });
  await expect.poll(() => shop.postmark.receivedBy(emailOf(20)).length).toBe(4);

  const lever = (client, action, scope, key) => client.levers[action]({ scope, key, reason: "toys is spamming" });
  await send("toys", order(22, { batch: "b" }));
  await lever(own.toys, "pause", "batch", "b");
  await lever(shop.client, "pause", "channel", "email");
  await own.tea.events.record(order(21, { batch: "b", channels: ["email"] }));
  await expect
    .poll(async () => (await own.tea.support.explain("order-21", "cus_21")).obstacles)
    .toEqual([{ code: "channel_paused", description: "The channel email was paused by an operator", command: null }]);
  await lever(shop.client, "resume", "channel", "email");
});

it("decides again for one tenant, to the same token however its pages are cut by time", async () => {
  const late = (n) => ({ id: `late-${n}`, type: "late", recipients: [customer(n)], data: {} });
  for (const n of [30, 31, 32]) await send("tea", late(n));
  await send("toys", late(30));
  await shop.client.templates.put("late", { email: { subject: "Late", text: "Hello" } });
  const filter = { type: "late" };
  const preview = await own.tea.support.previewRedecide(filter);
  expect(preview).toMatchObject({ toSend: 3, nextCursor: null });

  const outOfTime = vi.spyOn(Pacer.prototype, "giveWay").mockImplementation(function () {
    this.workedMs = Number.POSITIVE_INFINITY;
  });
  onTestFinished(() => outOfTime.mockRestore());
  expect(await own.tea.support.previewRedecide(filter)).toEqual(preview);
  const request = { ...filter, token: preview.token, approvedBy: "Sam", reason: "mended" };
  expect(await statusOf(own.toys.support.redecide(request))).toBe("409 preview_stale");
  expect(await own.tea.support.redecide(request)).toMatchObject({ applied: true, toSend: 3 });
  expect((await own.toys.support.previewRedecide(filter)).toSend).toBe(1);
});

it("erases a person in one tenant, and their address from a shared bounce only with the last", async () => {
  const address = emailOf(40);
  shop.postmark.failRecipient(address, "hard_bounce", 1);
  for (const tenant of ["tea", "toys"]) {
    await send(tenant, order(40));
    await own[tenant].suppressions.add({ channel: "email", address, reason: `${address} asked ${tenant}` });
  }
  const exported = async (tenant) => {
    const { exportedAt, audit, ...rest } = await own[tenant].recipients.export("cus_40");
    return { ...rest, audit: audit.filter(({ action }) => action !== "recipient.export") };
  };
  const before = await exported("toys");
  expect(before.suppressions.map((each) => each.address)).toEqual([address, address]);
  expect(JSON.stringify(before)).not.toContain("asked tea");

  await own.tea.recipients.erase("cus_40");
  expect(await exported("toys")).toEqual(before);
  expect(JSON.stringify(await exported("tea"))).not.toContain(address);
  await own.toys.recipients.erase("cus_40");
  expect((await listed(operator("*"), { address })).sort()).toEqual(["null hard_bounce", "null manual", "null manual"]);
  expect(await reasonOf("default", order(40))).toBe("suppressed_hard_bounce");
});

it("purges every tenant, and leaves a younger event with the same id in another", async () => {
  await send("tea", order(50));
  const open = "select count(*) as n from counterfoil.all_task_states where closed_at is null";
  await expect.poll(() => shop.db.query(open)).toEqual([{ n: 0 }]);
  await shop.advance(801 * DAY);
  const { id } = await send("toys", order(50));
  await purge(shop);
  expect(await shop.db.query("select tenant, id from counterfoil.all_events")).toEqual([
    { tenant: "toys", id: "order-50" },
  ]);
  expect((await own.toys.tasks.get(id)).message).not.toBeNull();
  await expectBalanced(shop);
});
