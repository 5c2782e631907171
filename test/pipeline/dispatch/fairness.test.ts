// No loop expands or dispatches here: the tests do, a step at a time, so that the order is certain.
import { afterAll, afterEach, beforeAll, expect, it } from "vitest";
import { Dispatcher } from "../../../src/pipeline/dispatch/dispatcher.js";
import { PageHandover } from "../../../src/pipeline/dispatch/handover.js";
import { expandPage } from "../../../src/pipeline/expand/expand.js";
import { ExpansionTurns } from "../../../src/pipeline/expand/turns.js";
import { customer, openShop, order, range } from "../../support/shop.js";

const LEASE = 6;
const stopping = new AbortController();
let shop;
let services;
let serial = 0;

beforeAll(async () => {
  const config = {
    expand: { pageSize: 30 },
    categories: { security: { essential: true } },
    providers: { postmark: { concurrency: 1, batchSize: LEASE, leaseAhead: "0ms" } },
    channels: { email: { providers: ["postmark"] }, sms: { limits: { perRecipient: "2/1h" } } },
  };
  shop = await openShop({ email: ["postmark", "sendgrid"], roles: ["api"], keep: true, config });
  ({ services } = shop.server);
  await shop.client.templates.put("reset", { category: "security", email: { subject: "Your code", text: "123456" } });
});
afterEach(async () => {
  await shop.db.query("delete from counterfoil.all_pending");
  await shop.db.query("update counterfoil.all_task_states set next_at = null where state = 'queued'");
});
afterAll(() => {
  stopping.abort();
  return shop.close();
});

const newDispatcher = (channel = "email") => new Dispatcher(services, channel, stopping.signal);

/** Records emails whose addresses start with the tenant's id, or with `name`. */
async function record(tenant, count, { name = tenant, ...fields } = {}) {
  const events = range(1, count).map(() => {
    const recipients = [customer(++serial, { email: `${name}@n${serial}.example` })];
    return order(serial, { tenant, channels: ["email"], recipients, ...fields });
  });
  await shop.record(events);
  return events;
}

async function addTenants(settings) {
  for (const [id, own] of Object.entries(settings)) await shop.client.tenants.put(id, own);
}

async function expandAll() {
  while ((await expandPage(services, "transactional")).hasMore);
}

function tally(names) {
  const counts = {};
  for (const name of names) counts[name] = (Object.hasOwn(counts, name) ? counts[name] : 0) + 1;
  return counts;
}

/** What the provider received while these steps ran, counted by the start of the address. */
async function sentBy(steps, provider = shop.postmark) {
  const before = provider.received.length;
  await steps();
  return tally(provider.received.slice(before).map(({ to }) => to.split("@")[0]));
}

async function pass(dispatcher) {
  await dispatcher.pass();
  await dispatcher.drain();
}

async function expanded(steps) {
  const [{ last }] = await shop.db.query("select coalesce(max(id), 0) as last from counterfoil.all_tasks");
  await steps();
  const rows = await shop.db.query("select address from counterfoil.all_tasks where id > $1", [last]);
  return tally(rows.map(({ address }) => address.split("@")[0]));
}

it("shares a page and a lease among tenants, and gives the room that one leaves to the others", async () => {
  await addTenants({ big: {}, constructor: {}, later: {}, small: {} });
  await record("big", 140);
  await record("constructor", 1);
  await record("small", 4);
  expect(await expanded(() => expandPage(services, "transactional"))).toEqual({ big: 10, constructor: 1, small: 4 });
  await record("later", 3, { sendAt: "2099-01-01T00:00:00Z" });
  await expandAll();

  const dispatcher = newDispatcher();
  expect(await sentBy(() => pass(dispatcher))).toEqual({ big: 3, constructor: 1, small: 2 });
  expect((await sentBy(() => pass(dispatcher))).small).toBe(2);
  expect(await sentBy(() => pass(dispatcher))).toEqual({ big: LEASE });
});

it("comes to every tenant in turn when they do not all fit", async () => {
  const ids = range(1, 9).map((n) => `t${n}`);
  await addTenants(Object.fromEntries(ids.map((id) => [id, {}])));
  for (const id of ids) await record(id, 12);
  const each = (count) => Object.fromEntries(ids.map((id) => [id, count]));
  const turns = new ExpansionTurns(false);
  const threePages = async () => {
    for (const _ of range(1, 3)) await turns.take((start) => expandPage(services, "transactional", undefined, start));
  };
  expect(await expanded(threePages)).toEqual(each(10));

  const dispatcher = newDispatcher();
  const threeLeases = async () => {
    for (const _ of range(1, 3)) await pass(dispatcher);
  };
  expect(await sentBy(threeLeases)).toEqual(each(2));
});

it("puts an essential message ahead of its own tenant's backlog, whatever the preferences, and starves nothing", async () => {
  await record("default", 70);
  const [{ recipients }] = await record("default", 1, { name: "code", type: "reset" });
  await shop.client.recipients.setPreferences(recipients[0].id, { email: false });
  const turns = new ExpansionTurns(true);
  const take = () => turns.take((start) => expandPage(services, "transactional", undefined, start));
  expect(await expanded(take)).toEqual({ code: 1, default: 30 });
  const dispatcher = newDispatcher();
  expect(await sentBy(() => pass(dispatcher))).toEqual({ code: 1 });

  await record("default", 5 * LEASE, { name: "code", type: "reset" });
  await take();
  const fiveLeases = async () => {
    for (const _ of range(1, 5)) await pass(dispatcher);
  };
  expect(await sentBy(fiveLeases)).toEqual({ code: 4 * LEASE, default: LEASE });
});

it("goes by a tenant's own revision for what is essential, and not by the default tenant's of the same number", async () => {
  await addTenants({ own: {}, heir: {} });
  const email = { subject: "Hello", text: "Hello" };
  await shop.client.templates.put("welcome", { email });
  const own = await shop.client.forTenant("own").templates.put("welcome", { email: { ...email, text: "Hi" } });
  const inherited = await shop.client.templates.put("welcome", { category: "security", email });
  expect(own.revision).toBe(inherited.revision);
  for (const tenant of ["own", "heir"]) await record(tenant, 1, { type: "welcome" });
  expect(await shop.db.query("select tenant, essential from counterfoil.all_pending order by 1")).toEqual([
    { tenant: "heir", essential: true },
    { tenant: "own", essential: false },
  ]);
});

it("holds a paused tenant alone, at the handover too, and explains it", async () => {
  await addTenants({ paused: {} });
  await shop.client.levers.pause({ scope: "tenant", key: "paused" });
  const dispatcher = newDispatcher();
  const handOver = async () => {
    await expandPage(services, "transactional", new PageHandover(services, [dispatcher], "transactional"));
    await dispatcher.drain();
  };
  const [event] = await record("paused", 1);
  await record("default", 1);
  expect(await sentBy(handOver)).toEqual({ default: 1 });
  expect(await sentBy(() => pass(dispatcher))).toEqual({});
  await record("default", 1);
  expect(await sentBy(handOver)).toEqual({ default: 1 });
  expect(await obstaclesTo(event)).toContain("tenant_paused");

  await shop.client.levers.resume({ scope: "tenant", key: "paused" });
  await expect.poll(() => sentBy(() => pass(dispatcher))).toEqual({ paused: 1 });
});

async function obstaclesTo({ tenant, id, recipients }) {
  const headers = { "counterfoil-tenant": tenant };
  const { body } = await shop.request("GET", `/v1/events/${id}/recipients/${recipients[0].id}`, undefined, { headers });
  return body.tasks[0].obstacles.map(({ code }) => code);
}

it("holds a tenant's rate across workers, and shares it between the channels", async () => {
  // One token to begin with, and the next after 100 s.
  await addTenants({ slow: { ratePerSecond: 0.01 } });
  const events = await record("slow", 4);
  await record("slow", 1, { channels: ["sms"] });
  await record("default", 8);
  await expandAll();
  const workers = [newDispatcher(), newDispatcher()];
  const bothTwice = async () => {
    for (const _ of range(1, 2)) await Promise.all(workers.map(pass));
  };
  expect(await sentBy(bothTwice)).toEqual({ slow: 1, default: 8 });
  expect(await obstaclesTo(events[3])).toContain("tenant_rate_limited");

  const refill = () => shop.db.query("update counterfoil.tenant_budgets set tokens = 1");
  await pass(newDispatcher("sms"));
  expect(shop.twilio.received).toEqual([]);
  await refill();
  expect(await sentBy(() => pass(newDispatcher()))).toEqual({});
  await pass(newDispatcher("sms"));
  expect(shop.twilio.received).toHaveLength(1);
  await refill();
  expect(await sentBy(() => pass(newDispatcher()))).toEqual({ slow: 1 });
});

it("sends through a tenant's own providers, and fails over only among them", async () => {
  await addTenants({
    own: { providers: { email: ["sendgrid", "postmark"] } },
    only: { providers: { email: ["sendgrid"] } },
  });
  const dispatcher = newDispatcher();
  const send = async () => {
    for (const tenant of ["default", "own", "only"]) await record(tenant, 1);
    await expandPage(services, "transactional", new PageHandover(services, [dispatcher], "transactional"));
    await dispatcher.drain();
    await pass(dispatcher);
  };
  expect(await sentBy(send, shop.sendgrid)).toEqual({ own: 1, only: 1 });
  await shop.client.levers.pause({ scope: "provider", key: "sendgrid" });
  expect(await sentBy(send)).toEqual({ default: 1, own: 1 });
  await shop.client.levers.resume({ scope: "provider", key: "sendgrid" });
  expect(await sentBy(() => pass(dispatcher), shop.sendgrid)).toEqual({ only: 1 });
});

it("takes turns among the tasks of a sender that was held, and with new ones", async () => {
  await addTenants({ first: {}, second: {}, third: {} });
  await shop.db.query(`
    insert into counterfoil.senders (provider, from_address, stream, refused_at, fault_reason, held_since, probe_at)
    values ('postmark', 'Acme <receipts@acme.example>', '', now(), 'sender_rejected', now(), 'infinity')`);
  await record("first", 20);
  await record("second", 3);
  await expandAll();
  expect(await sentBy(() => pass(newDispatcher()))).toEqual({});

  await shop.db.query("delete from counterfoil.senders");
  await record("third", 1);
  await expandAll();
  const dispatcher = newDispatcher();
  expect(await sentBy(() => pass(dispatcher))).toEqual({ first: 3, second: 3 });
  expect(await sentBy(() => pass(dispatcher))).toEqual({ third: 1 });
});

it("caps texts by recipient id within a tenant, and by number across tenants", async () => {
  await addTenants({ a: {}, b: {} });
  const text = (tenant, id, phone) =>
    order(++serial, { tenant, channels: ["sms"], recipients: [customer(1, { id, phone: `+1303555010${phone}` })] });
  const events = [text("a", "x", 1), text("a", "x", 2), text("b", "x", 1), text("a", "x", 3), text("b", "y", 1)];
  const reasons = [];
  for (const event of events) {
    await shop.record(event);
    await expandAll();
    await pass(newDispatcher("sms"));
    reasons.push((await shop.client.forTenant(event.tenant).tasks.list({ event: event.id })).items[0].reason);
  }
  expect(reasons).toEqual(["accepted", "accepted", "accepted", "recipient_cap", "recipient_cap"]);
});
