// The same orders, with one thing changed at a time.

import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { deliverOrders, KEY, median, type Rig, usageOf, whole, withCounterfoil } from "./rig.js";

const SNAPSHOT_MS = 300_000;
const IDLE_SECONDS = 20;

export async function pages(rig: Rig, orders = 20_000): Promise<void> {
  for (const pageSize of [50, 200, 500, 2_000]) {
    await withCounterfoil(
      { databaseUrl: await rig.freshDatabase(), config: { expand: { pageSize } } },
      async ({ client, url }) => {
        const rate = await deliverOrders(client, orders);
        const metrics = await (await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${KEY}` } })).text();
        const read = (name: string, part: string): number =>
          Number(
            new RegExp(`^counterfoil_${name}_seconds_${part}\\{\\w+="(?:transactional|expand)"\\} (.*)`, "m").exec(
              metrics,
            )[1],
          );
        const meanMs = (name: string): string => whole((1_000 * read(name, "sum")) / read(name, "count"));
        console.log(
          `pages of ${pageSize}: ${whole(rate)} tasks/s, ${meanMs("page_duration")} ms a page, ${meanMs("lock_wait")} ms to lock it`,
        );
      },
    );
  }
}

export async function workers(rig: Rig, orders = 20_000): Promise<void> {
  for (const processes of [1, 2, 3, 4]) {
    const rate = await withCounterfoil({ databaseUrl: await rig.freshDatabase(), processes }, ({ client }) =>
      deliverOrders(client, orders),
    );
    console.log(`${processes} processes: ${whole(rate)} tasks/s`);
  }
}

export async function snapshot(rig: Rig, step = 25_000): Promise<void> {
  const databaseUrl = await rig.freshDatabase();
  await withCounterfoil({ databaseUrl }, async ({ client }) => {
    const holder = new pg.Client(databaseUrl);
    await holder.connect();
    await holder.query("begin isolation level repeatable read; select pg_current_xact_id()");
    const steps: { endMs: number; rate: number }[] = [];
    for (let first = 1, startedAt = performance.now(); performance.now() - startedAt < SNAPSHOT_MS; first += step) {
      const rate = await deliverOrders(client, step, { first });
      steps.push({ endMs: performance.now() - startedAt, rate });
      console.log(`snapshot held for ${whole(steps.at(-1).endMs / 1_000)} s: ${whole(rate)} tasks/s`);
    }
    const early = median(steps.filter(({ endMs }) => endMs <= 60_000).map(({ rate }) => rate));
    const late = median(steps.filter(({ endMs }) => endMs > SNAPSHOT_MS - 60_000).map(({ rate }) => rate));
    console.log(
      `medians: ${whole(early)} in the first minute, ${whole(late)} in the last: ${(late / early).toFixed(2)}`,
    );
    await holder.end();
  });
}

export async function embedded(_rig: Rig, orders = 50_000): Promise<void> {
  const step = orders / 5;
  await withCounterfoil({}, async ({ client, pid }) => {
    for (let first = 1; first <= orders; first += step) {
      const rate = await deliverOrders(client, step, { first });
      console.log(`to ${whole(first + step - 1)} orders: ${whole(rate)} tasks/s, ${whole(usageOf(pid).residentMb)} MB`);
    }
  });
}

export async function idle(rig: Rig): Promise<void> {
  await withCounterfoil({ databaseUrl: await rig.freshDatabase() }, async ({ pid }) => {
    // V8 goes on compiling and compacting for a while after a start.
    await sleep(40_000);
    const before = usageOf(pid).cpuSeconds;
    await sleep(IDLE_SECONDS * 1_000);
    console.log(`idle: ${((100 * (usageOf(pid).cpuSeconds - before)) / IDLE_SECONDS).toFixed(1)}% of a core, in Node`);
  });
}
