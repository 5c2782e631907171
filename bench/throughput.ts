// The same orders through Counterfoil and through its alternatives, in turn on one Postgres.
// Usage: npm run bench -- [--orders 50000] [--rounds 3] [--only counterfoil,bare-sql] [--baseline FOLDER]
// The baseline is another checkout of Counterfoil, already built, such as the latest release.

import { execFile } from "node:child_process";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import { deliverOrders, median, medianRatio, openRig, query, whole, withCounterfoil } from "./rig.js";

const TARGETS = { "pg-boss": 1.25, "graphile-worker": 5, "bare-sql": 0.7 };
const DISK = "select sum(pg_total_relation_size(relid)) as bytes from pg_stat_user_tables";
const RUN_PEER = fileURLToPath(new URL("peers/run.ts", import.meta.url));

const CHECK = `
  select (select count(*) from counterfoil.task_states where state = 'delivered') as delivered,
    (select count(*) from counterfoil.history) as history`;

const { values } = parseArgs({
  options: {
    orders: { type: "string", default: "50000" },
    rounds: { type: "string", default: "3" },
    only: { type: "string", default: ["counterfoil", ...Object.keys(TARGETS)].join() },
    baseline: { type: "string" },
  },
});
const orders = Number(values.orders);

function runCounterfoil(databaseUrl: string, cli?: string): Promise<number> {
  return withCounterfoil({ databaseUrl, cli }, async ({ client }) => {
    const rate = await deliverOrders(client, orders);
    const [{ delivered, history }] = await query(databaseUrl, CHECK);
    const { balanced } = await client.books.verify();
    if (Number(delivered) !== orders * 2 || Number(history) !== orders * 8 || !balanced) {
      throw new Error(`Counterfoil left ${JSON.stringify({ delivered, history, balanced })}`);
    }
    return rate;
  });
}

async function runPeer(name: string, databaseUrl: string): Promise<number> {
  const { stdout } = await promisify(execFile)(process.execPath, [
    "--import=tsx",
    RUN_PEER,
    name,
    databaseUrl,
    values.orders,
  ]);
  return (orders * 2) / Number(stdout);
}

function run(name: string, databaseUrl: string): Promise<number> {
  if (name === "baseline") return runCounterfoil(databaseUrl, resolve(values.baseline, "dist/cli/main.js"));
  return name === "counterfoil" ? runCounterfoil(databaseUrl) : runPeer(name, databaseUrl);
}

const rig = await openRig();
try {
  const names = [...values.only.split(","), ...(values.baseline ? ["baseline"] : [])];
  const [rates, disk] = [0, 1].map(() => Object.fromEntries(names.map((name): [string, number[]] => [name, []])));
  // A new server has yet to make its log files and to touch its buffers, and whoever went first would pay for that.
  await run(names.at(-1), await rig.freshDatabase());
  for (let round = 1; round <= Number(values.rounds); round++) {
    for (const name of round % 2 === 1 ? names : names.toReversed()) {
      const measured = rates[name];
      const databaseUrl = await rig.freshDatabase();
      measured.push(await run(name, databaseUrl));
      disk[name].push(Number((await query(databaseUrl, DISK))[0].bytes) / (orders * 2));
      console.log(`round ${round}, ${name}: ${whole(measured.at(-1))} tasks/s`);
    }
  }
  const ratio = (name: string, to: string): number | undefined => medianRatio(rates[name], rates[to]);
  console.table(
    Object.keys(rates).map((name) => ({
      pipeline: name,
      "tasks/s, median": whole(median(rates[name])),
      "bytes a task": whole(median(disk[name])),
      "share of the floor": ratio(name, "bare-sql"),
      "Counterfoil ÷ this": ratio("counterfoil", name),
      target: TARGETS[name],
    })),
  );
} finally {
  await rig.stop();
}
