// Two tenants use the same ids and addresses in one shop, and each does the same things alone in a shop of its own.
// Nothing here bounces or says STOP, so nothing is shared on purpose, and each tenant's results must be equal.

import fc from "fast-check";
import { expect, it, vi } from "vitest";
import { describeWith } from "../../support/programs.js";
import { customer, emailOf, openShop, order, range } from "../../support/shop.js";

const STEPS = 48;
const COMPARE_EVERY = 24;
const TENANTS = ["default", "tea"];
const [EVENTS, PEOPLE] = [range(0, STEPS / 2 + 2), range(1, 6)];
const APPROVAL = { approvedBy: "Sam", reason: "asked" };

const event = (n) => `order-${n}`;
const person = (n) => `cus_${n}`;

const ACTIONS = {
  record(client, { tenant, n, who, batch, other }) {
    const recipients = [...new Set([who, other])].map((each) => customer(each, { name: `${tenant} ${each}` }));
    const sendAt = n % 7 === 0 ? "2999-01-01T00:00:00Z" : undefined;
    const fields = { recipients, sendAt, batch: n % 5 === 0 ? undefined : batch, occurredAt: "2026-01-01T00:00:00Z" };
    return client.events.record(order(n, fields));
  },
  prefer: (client, { who, flag }) => client.recipients.setPreferences(person(who), { email: flag }),
  suppress: (client, { who, flag }) =>
    client.suppressions[flag ? "lift" : "add"]({ channel: "email", address: emailOf(who) }),
  cancelEvent: (client, { n }) => client.events.cancel(event(n)),
  cancelBatch: (client, { batch }) => client.batches.cancel(batch),
  pauseBatch: (client, { batch, who }) => client.levers[who > 2 ? "pause" : "resume"]({ scope: "batch", key: batch }),
  pauseTenant: (client, { tenant, who }) =>
    client.levers[who > 2 ? "resume" : "pause"]({ scope: "tenant", key: tenant }),
  async replay(client, { n }) {
    const [task] = (await client.tasks.list({ event: event(Math.max(0, n - 2)) })).items.sort((a, b) =>
      a.recipientId.localeCompare(b.recipientId),
    );
    const request = { ...APPROVAL, channel: "email", version: task?.version ?? 1, allowDuplicate: true };
    return client.support.replay(task?.eventId ?? event(n), task?.recipientId ?? person(1), request);
  },
  erase: (client, { who }) => client.recipients.erase(person(who)),
};
const WEIGHTS = {
  record: 14,
  replay: 5,
  prefer: 2,
  suppress: 2,
  cancelEvent: 2,
  cancelBatch: 2,
  pauseBatch: 3,
  pauseTenant: 2,
  erase: 1,
};

const step = fc.record({
  action: fc.oneof(...Object.entries(WEIGHTS).map(([name, weight]) => ({ arbitrary: fc.constant(name), weight }))),
  offset: fc.integer({ min: 0, max: 2 }),
  who: fc.constantFrom(...PEOPLE),
  other: fc.constantFrom(...PEOPLE),
  flag: fc.boolean(),
});

const BUSY = `
  select from counterfoil.all_pending
  union all
  select from counterfoil.all_cancellations where swept_to is not null
  union all
  select from counterfoil.resumed_batches
  union all
  select from counterfoil.all_task_states s
  where state in ('in_flight', 'accepted', 'uncertain') or (closed_at is null and next_at <= counterfoil.now()
    and not exists (select from counterfoil.pauses where scope = 'tenant' and key = s.tenant))`;

const atRest = (shop) =>
  vi.waitFor(async () => expect(await shop.db.query(BUSY)).toEqual([]), { timeout: 60_000, interval: 20 });

/** What was read, or the code of the refusal. */
const answerOf = (request, read = () => "done") =>
  request.then(read, (error) => {
    if (!(error.status >= 400 && error.status < 500)) throw error;
    return error.code;
  });

const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();

/** All that the API says of a tenant, less the times and generated ids. */
async function resultsOf(shop, tenant) {
  const client = shop.client.forTenant(tenant);
  const progress = ({ id, done, cancelledAt, reasons }) => [id, done, cancelledAt !== null, reasons];
  const tasks = await Promise.all((await client.tasks.list()).items.map(({ id }) => client.tasks.get(id)));
  const { counts, sent } = await shop.client.tenants.get(tenant);
  return {
    tasks: sorted(
      tasks.map((task) => [
        task.eventId,
        task.recipientId,
        task.state,
        task.reason,
        task.address,
        task.attempts,
        task.message?.text,
      ]),
    ),
    events: await Promise.all(EVENTS.map((n) => answerOf(client.events.get(event(n)), progress))),
    batches: sorted((await client.batches.list()).items.map(progress)),
    people: await Promise.all(
      PEOPLE.map((n) =>
        answerOf(client.recipients.get(person(n)), ({ preferences, erasedAt }) => [preferences, Boolean(erasedAt)]),
      ),
    ),
    found: await Promise.all(
      PEOPLE.map((n) =>
        answerOf(client.support.search({ q: emailOf(n) }), ({ items }) =>
          sorted(items.map(({ eventId, recipientId }) => [eventId, recipientId])),
        ),
      ),
    ),
    suppressions: sorted((await client.suppressions.list()).items.map(({ address, reason }) => [address, reason])),
    pauses: (await client.levers.pauses()).items.map(({ scope, key }) => [scope, key]),
    audit: (await client.audit.list()).items.map(({ action, eventId, recipientId }) => [action, eventId, recipientId]),
    received: sorted(
      shop.postmark.received.filter(({ text }) => text.includes(`${tenant} `)).map(({ to, text }) => [to, text]),
    ),
    counts,
    sent,
  };
}

describeWith("postgres", "two tenants with the same ids", () => {
  it("each get the results that they get alone", { timeout: 300_000 }, async () => {
    const seed = Number(process.env.SEED ?? 58);
    const shops = [];
    for (const tenants of [["tea"], [], ["tea"]]) {
      shops.push(await openShop({ sms: false }));
      for (const tenant of tenants) await shops.at(-1).client.tenants.put(tenant);
    }
    const [shared, ...alone] = shops;
    const done = new Set();

    for (const [index, steps] of fc.sample(fc.tuple(step, step), { seed, numRuns: STEPS, unbiased: true }).entries()) {
      const where = `seed ${seed}, step ${index}`;
      await Promise.all(
        TENANTS.map(async (tenant, place) => {
          const { action, offset, ...chosen } = steps[place];
          // The ids move on with the steps, so that one tenant keeps recording what the other has just paused or cancelled.
          const values = { ...chosen, n: Math.floor(index / 2) + offset, batch: `batch-${Math.floor(index / 12)}` };
          const act = (shop) => answerOf(ACTIONS[action](shop.client.forTenant(tenant), { ...values, tenant }));
          const [beside, apart] = await Promise.all([act(shared), act(alone[place])]);
          expect(beside, `${where}: ${action} for ${tenant}`).toBe(apart);
          if (beside === "done") done.add(action);
        }),
      );
      await Promise.all(shops.map(atRest));
      if ((index + 1) % COMPARE_EVERY !== 0) continue;
      for (const [place, tenant] of TENANTS.entries()) {
        expect(await resultsOf(shared, tenant), `${where}: ${tenant}`).toEqual(await resultsOf(alone[place], tenant));
      }
    }

    // A run in which an action never took effect, or a tenant sent nothing, would have shown nothing about it. The
    // usual seed is one that has every action.
    if (!process.env.SEED) expect([...done].sort()).toEqual(Object.keys(ACTIONS).sort());
    for (const tenant of TENANTS) expect((await resultsOf(shared, tenant)).received).not.toEqual([]);
    expect(await shared.client.books.verify()).toMatchObject({ balanced: true });
  });
});
