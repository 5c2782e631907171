// Whether tenants take turns, whether an essential message goes first, and what many tenants cost.

import { setTimeout as sleep } from "node:timers/promises";
import { emailOf, order } from "../dist/rehearsal/orders.js";
import { type Simulator, startSimulator } from "../dist/simulator/index.js";
import type { Counterfoil, EventInput } from "../src/sdk/index.js";
import { inThousands } from "./orders.js";
import { median, query, type Rig, whole, withCounterfoil } from "./rig.js";

const PROVIDER_RATE = 50;
const TARGET_MS = 2_000;
const TARGET_SHARE = 0.8;
const SAMPLES = 5;
const ORDERS_PER_TENANT = 3;
const ROUNDS = 3;
const EMAIL_ONLY: Partial<EventInput> = { channels: ["email"] };

const CREATE_TENANTS =
  "insert into counterfoil.tenants (id) select 'shop-' || n from generate_series(0, $1::int - 1) n";
const COUNT_PENDING = "select count(*) as n from counterfoil.all_pending";

/** The longest of a few waits, each from the start of the request that records an event until the provider has it. */
async function longestWait(
  client: Counterfoil,
  postmark: Simulator,
  first: number,
  fields: Partial<EventInput>,
): Promise<number> {
  let longest = 0;
  for (let n = first; n < first + SAMPLES; n++) {
    const startedAt = Date.now();
    await client.events.record(order(n, { ...EMAIL_ONLY, ...fields }));
    while (postmark.receivedBy(emailOf(n)).length === 0) await sleep(20);
    longest = Math.max(longest, postmark.receivedBy(emailOf(n))[0].acceptedAt - startedAt);
  }
  return longest;
}

/** Times one kind of event behind the default tenant's receipts: while they are still pending, and once they are queued. */
async function behindBacklog(rig: Rig, backlog: number, label: string, fields: Partial<EventInput>): Promise<void> {
  const databaseUrl = await rig.freshDatabase();
  const postmark = await startSimulator("postmark", { keepBodies: false });
  const config = {
    providers: { postmark: { ...postmark.settings, ratePerSecond: PROVIDER_RATE } },
    channels: { email: { providers: ["postmark"], poll: { first: "1h" } } },
    categories: { security: { essential: true } },
  };
  const pending = async (): Promise<number> => Number((await query(databaseUrl, COUNT_PENDING))[0].n);
  try {
    await withCounterfoil({ databaseUrl, config, roles: ["api"] }, async ({ client }) => {
      await client.tenants.put("other");
      await client.templates.put("reset", { category: "security", email: { subject: "Your code", text: "123456" } });
      for (const events of inThousands(backlog, EMAIL_ONLY)) await client.events.recordMany(events);
    });
    await withCounterfoil({ databaseUrl, config }, async ({ client }) => {
      const early = await longestWait(client, postmark, backlog + 1, fields);
      const left = whole(await pending());
      console.log(
        `${label}, behind ${whole(backlog)} pending (${left} at the end): ${early} ms at most, target ${TARGET_MS}`,
      );
      while ((await pending()) > 0) await sleep(500);
      const late = await longestWait(client, postmark, backlog + 1 + SAMPLES, fields);
      const queued = whole((await client.tasks.counts()).counts.email?.queued ?? 0);
      console.log(`${label}, behind ${queued} queued: ${late} ms at most, target ${TARGET_MS}`);
    });
  } finally {
    await postmark.close();
  }
}

export function fairness(rig: Rig, backlog = 100_000): Promise<void> {
  return behindBacklog(rig, backlog, "another tenant's receipt", { tenant: "other" });
}

export function essential(rig: Rig, backlog = 100_000): Promise<void> {
  return behindBacklog(rig, backlog, "an essential message", { type: "reset" });
}

/** Tasks a second, from the first request until the last is delivered. Consecutive orders belong to different tenants. */
async function rateWith(rig: Rig, tenants: number, orders: number): Promise<number> {
  const databaseUrl = await rig.freshDatabase();
  return withCounterfoil({ databaseUrl }, async ({ client }) => {
    await query(databaseUrl, CREATE_TENANTS, [tenants]);
    const delivered = async (): Promise<number> => {
      const { email, sms } = (await client.forTenant("*").tasks.counts()).counts;
      return (email?.delivered ?? 0) + (sms?.delivered ?? 0);
    };
    const startedAt = performance.now();
    let n = 0;
    for (const events of inThousands(orders)) {
      await client.events.recordMany(events.map((event) => ({ ...event, tenant: `shop-${n++ % tenants}` })));
    }
    while ((await delivered()) < orders * 2) await sleep(200);
    return (orders * 2) / ((performance.now() - startedAt) / 1_000);
  });
}

export async function manyTenants(rig: Rig, tenants = 10_000): Promise<void> {
  const orders = tenants * ORDERS_PER_TENANT;
  const shares: number[] = [];
  for (let round = 1; round <= ROUNDS; round++) {
    const [one, many] = [await rateWith(rig, 1, orders), await rateWith(rig, tenants, orders)];
    console.log(`round ${round}: one tenant ${whole(one)} tasks/s, ${whole(tenants)} tenants ${whole(many)} tasks/s`);
    shares.push(many / one);
  }
  console.log(`share of the one-tenant rate: ${median(shares).toFixed(2)}, target ${TARGET_SHARE}`);
}
