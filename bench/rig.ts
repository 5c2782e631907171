// What the benchmarks share: a real Postgres with fsync on, and Counterfoil as shipped, in processes of its own.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir, totalmem } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Counterfoil, type State } from "../src/sdk/index.js";
import { merge } from "../test/support/merge.js";
import { query, startPostgres } from "../test/support/postgres.js";
import { spawnServer } from "../test/support/processes.js";
import { inThousands } from "./orders.js";

export { query };

export const KEY = "bench-admin-key";
const SETTINGS = { shared_buffers: "1GB", max_wal_size: "8GB" };

export interface Rig {
  /** An empty database, after a checkpoint, in place of the last one. */
  freshDatabase(): Promise<string>;
  stop(): Promise<void>;
}

export async function openRig(): Promise<Rig> {
  const postgres = await startPostgres({ fsync: true, settings: SETTINGS });
  const [{ server_version }] = await query(postgres.url, "show server_version");
  const machine = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
  console.log(`Node ${process.version}, Postgres ${server_version.split(" ")[0]}, ${machine}`);
  return {
    async freshDatabase() {
      for (const sql of ["drop database if exists bench with (force)", "create database bench", "checkpoint"]) {
        await query(postgres.url, sql);
      }
      return postgres.url.replace(/postgres$/, "bench");
    },
    stop: () => postgres.stop(),
  };
}

export interface Installation {
  client: Counterfoil;
  url: string;
  /** Of the first process. */
  pid: number;
}

/** With no `databaseUrl`, on the embedded database. `cli` is the command of another build, to compare with. */
export async function withCounterfoil<Result>(
  {
    databaseUrl,
    config = {},
    processes = 1,
    roles,
    cli,
  }: { databaseUrl?: string; config?: object; processes?: number; roles?: string[]; cli?: string },
  use: (installation: Installation) => Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "counterfoil-bench-"));
  const channel = { providers: ["sandbox"], poll: { first: "0ms" } };
  const standard = {
    database: databaseUrl ? { url: databaseUrl } : { dir: join(folder, "data") },
    http: { port: 0, adminKey: KEY },
    providers: { sandbox: { type: "sandbox" } },
    channels: {
      email: { ...channel, from: "receipts@acme.example" },
      sms: { ...channel, from: "+15005550006" },
    },
  };
  const nodeArgs = process.env.PROFILE_TO ? ["--cpu-prof", `--cpu-prof-dir=${process.env.PROFILE_TO}`] : [];
  const servers = [];
  try {
    for (let n = 0; n < processes; n++)
      servers.push(await spawnServer(merge(standard, config), { folder, nodeArgs, roles, cli }));
    const [{ url, child }] = servers;
    return await use({ client: new Counterfoil({ url, apiKey: KEY, timeoutMs: 600_000 }), url, pid: child.pid });
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
    rmSync(folder, { recursive: true, force: true });
  }
}

async function countIn(client: Counterfoil, state: State): Promise<number> {
  const { email, sms } = (await client.tasks.counts()).counts;
  return (email?.[state] ?? 0) + (sms?.[state] ?? 0);
}

interface Load {
  fields?: object;
  first?: number;
  tasks?: number;
  state?: State;
}

/** Tasks a second, from the first request until the last task is in `state`. */
export async function deliverOrders(client: Counterfoil, orders: number, load: Load = {}): Promise<number> {
  const { fields = {}, first = 1, tasks = orders * 2, state = "delivered" } = load;
  const before = await countIn(client, state);
  const startedAt = performance.now();
  for (const events of inThousands(orders, fields, first)) await client.events.recordMany(events);
  while ((await countIn(client, state)) < before + tasks) await sleep(200);
  return tasks / ((performance.now() - startedAt) / 1_000);
}

export async function medianMs(work: () => Promise<unknown>, times = 21): Promise<number> {
  const taken: number[] = [];
  while (taken.length < times) {
    const startedAt = performance.now();
    await work();
    taken.push(performance.now() - startedAt);
  }
  return Math.round(median(taken));
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

export const median = (values: number[]): number => percentile(values, 0.5);
/** Taken within each round first, since the machine's speed drifts between them. */
export function medianRatio(values: number[] | undefined, to: number[] | undefined): number | undefined {
  return values && to && Number(median(values.map((value, round) => value / to[round])).toFixed(2));
}

export const whole = (value: number): string => Math.round(value).toLocaleString("en");

/** From Linux's /proc. */
export function usageOf(pid: number): { peakMb: number; residentMb: number; cpuSeconds: number } {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const megabytes = (name: string): number => (Number(new RegExp(`${name}:\\s+(\\d+)`).exec(status)[1]) * 1024) / 1e6;
  const [user, system] = statOf(pid).slice(11, 13);
  return {
    peakMb: megabytes("VmHWM"),
    residentMb: megabytes("VmRSS"),
    cpuSeconds: (Number(user) + Number(system)) / 100,
  };
}

/** What the server's processes have used so far, with those that have ended. */
export async function postgresCpuSeconds(databaseUrl: string): Promise<number> {
  const [{ pid }] = await query(databaseUrl, "select pid from pg_stat_activity where backend_type = 'checkpointer'");
  const parent = statOf(pid)[1];
  const children = readFileSync(`/proc/${parent}/task/${parent}/children`, "utf8").trim().split(" ");
  const ticks = [parent, ...children].flatMap((each) => statOf(each).slice(11, 15));
  return ticks.reduce((sum, each) => sum + Number(each), 0) / 100;
}

/** The fields after the program's name, or none if the process has just ended. */
function statOf(pid: number | string): string[] {
  try {
    return readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  } catch {
    return [];
  }
}
