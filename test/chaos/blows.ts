import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import pg from "pg";

const READ_ONLY_MS = 3_000;

/** Each blow as often as `times` says, in an order and with a choice of victim that the seed decides. */
export function planBlows(times, seed) {
  const blows = Object.entries(times).flatMap(([blow, count]) => Array(count).fill(blow));
  const [order] = fc.sample(fc.shuffledSubarray(blows, { minLength: blows.length }), { seed, numRuns: 1 });
  const victims = fc.sample(fc.nat(), { seed, numRuns: order.length });
  return order.map((blow, step) => ({ blow, choice: victims[step] }));
}

/** Open connections and new ones refuse every write for a time, as on a primary that has been demoted. */
export async function readOnlySpell(databaseUrl) {
  const admin = new pg.Client({ connectionString: databaseUrl, options: "-c default_transaction_read_only=off" });
  await admin.connect();
  for (const isReadOnly of [true, false]) {
    await admin.query(`alter system set default_transaction_read_only = ${isReadOnly}`);
    await admin.query("select pg_reload_conf()");
    if (isReadOnly) await sleep(READ_ONLY_MS);
  }
  await admin.end();
}
