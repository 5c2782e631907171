import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { numbers } from "../../dist/rehearsal/orders.js";
import { connectSimulators } from "../../dist/rehearsal/settings.js";
import { Counterfoil } from "../../dist/sdk/index.js";
import { startSimulator } from "../../dist/simulator/index.js";
import { startDatabaseProxy } from "../support/database-proxy.js";
import { startPostgres } from "../support/postgres.js";
import { planBlows, readOnlySpell } from "./blows.js";
import { openFleet, WORKERS } from "./fleet.js";
import { findLeaks, judge } from "./judge.js";
import { DIGEST_TEMPLATE, eventsOf, TENANTS } from "./workload.js";

const KEY = "chaos-admin-key";
const LEASE_MS = 4_000;
const QUERY_TIMEOUT_MS = 4_000;
const PATIENCE_MS = 180_000;

/** `inside` keeps search lag and freezes within settleTime, `outside` does not, and `blind` breaks reconciliation. */
const MODES = {
  inside: { settleMs: 15_000, searchLagMs: 3_000, freezeMs: 7_000 },
  outside: { settleMs: 1_000, searchLagMs: 20_000, freezeMs: 12_000 },
  blind: { settleMs: 3_000, searchLagMs: 0, freezeMs: 0 },
};

const CALLBACK_FAULTS = { callback_early: 0.02, callback_doubled: 0.05, callback_reordered: 0.05, callback_lost: 0.15 };

function faultsAt(rate) {
  const ofRequests = ["accept_then_hang", "accept_then_reset", "accept_then_500", "reset", "throttle"];
  return {
    ...Object.fromEntries(ofRequests.map((fault) => [fault, rate])),
    ...CALLBACK_FAULTS,
    hard_bounce: 0.005,
    query_error: 0.002,
  };
}

async function persist(attempt) {
  for (const giveUpAt = Date.now() + PATIENCE_MS; ; await sleep(100)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > giveUpAt || (error.status >= 400 && error.status <= 500)) throw error;
    }
  }
}

function configure(fleet, simulators, databaseUrl, mode, logLevel) {
  const timing = {
    retry: { maxAttempts: 100, base: "200ms", cap: "2s" },
    poll: { first: "1s", cap: "3s" },
    settleTime: `${MODES[mode].settleMs}ms`,
  };
  const provider = { timeout: "3s", pollsPerSecond: 500, breaker: { probeEvery: "500ms" } };
  const config = connectSimulators(simulators, { publicUrl: fleet.url, provider, email: timing, sms: timing });
  config.providers.postmark.batchSize = 50;
  config.providers.twilio.concurrency = 48;
  const module = fileURLToPath(new URL("blind-postmark.js", import.meta.url));
  if (mode === "blind") Object.assign(config.providers.postmark, { type: "custom", module });
  const http = { adminKey: KEY, publicUrl: fleet.url };
  return {
    ...config,
    http,
    database: { url: databaseUrl, queryTimeout: `${QUERY_TIMEOUT_MS}ms` },
    lease: `${LEASE_MS}ms`,
    log: { level: logLevel },
  };
}

/** The seed chooses the faults and the victims. Where each lands depends on timing too. */
export async function runChaos({
  orders,
  kills,
  freezes,
  restarts,
  silences = 0,
  readOnlySpells = 0,
  seed,
  mode = "inside",
  logLevel = "info",
  tell = () => {},
}) {
  const { searchLagMs, freezeMs } = MODES[mode];
  const startedAt = Date.now();
  const folder = mkdtempSync(join(tmpdir(), "counterfoil-chaos-"));
  const postgres = await startPostgres({ fsync: true });
  // Postmark has a request for up to 50 messages, and Twilio for each. A short run must meet every fault too.
  const simulate = (type, rate) =>
    startSimulator(type, { seed, keepBodies: false, faults: { searchLagMs, latencyMs: 30, rates: faultsAt(rate) } });
  const simulators = [
    await simulate("postmark", orders < 5_000 ? 0.08 : 0.02),
    await simulate("twilio", orders < 5_000 ? 0.005 : 0.002),
  ];
  const proxy = await startDatabaseProxy(postgres.url);
  const fleet = await openFleet(folder);
  const client = new Counterfoil({ url: fleet.url, apiKey: KEY, timeoutMs: 20_000, retries: 0 });
  const progress = async () => {
    const { unexpanded, reasons } = await persist(() => client.forTenant("*").tasks.counts());
    const count = (matches) => reasons.filter(matches).reduce((sum, row) => sum + row.count, 0);
    const inStates = (...states) => count(({ state }) => states.includes(state));
    const unsent = unexpanded * 2 + inStates("queued", "retry_wait", "in_flight");
    return {
      unsent,
      open: unsent + inStates("accepted", "uncertain") - count(({ reason }) => reason === "held_for_operator"),
    };
  };

  try {
    fleet.start(configure(fleet, simulators, proxy.url, mode, logLevel));
    for (const tenant of TENANTS.slice(1)) await persist(() => client.tenants.put(tenant));
    await persist(() => client.templates.put("note.added", DIGEST_TEMPLATE));
    const times = { kill: kills, freeze: freezes, restart: restarts, silence: silences, readOnly: readOnlySpells };
    const plan = planBlows(times, seed);
    const share = Math.ceil(orders / plan.length);
    const thawing = [];
    let struckLeases = 0;
    let silenced = 0;
    for (const [step, { blow, choice }] of plan.entries()) {
      // Each blow lands on work: its share of the orders comes just before it.
      const events = eventsOf(numbers(Math.max(0, Math.min(share, orders - step * share)), step * share + 1));
      while (fleet.awake().length < WORKERS - 1 || (await progress()).unsent > share * 4) await sleep(100);
      for (let from = 0; from < events.length; from += 1_000)
        await persist(() => client.events.recordMany(events.slice(from, from + 1_000)));
      const busy = await busyWorkers(client, fleet);
      const candidates = busy.length > 0 ? busy : fleet.awake();
      const victim = candidates[choice % candidates.length];
      if (busy.length > 0) struckLeases++;
      if (blow === "kill") await victim.kill();
      else if (blow === "freeze") thawing.push(fleet.freeze(victim, freezeMs));
      else if (blow === "silence") silenced += proxy.silence();
      else if (blow === "readOnly") await readOnlySpell(postgres.url);
      else await postgres.restart("immediate");
      if (step % 10 === 9)
        tell(`${step + 1} of ${plan.length} blows, after ${Math.round((Date.now() - startedAt) / 1_000)} s`);
    }
    await Promise.all(thawing);
    for (
      let least = Infinity, movedAt = Date.now();
      least > 0 && Date.now() - movedAt < PATIENCE_MS;
      await sleep(500)
    ) {
      const { open } = await progress();
      if (open < least) [least, movedAt] = [open, Date.now()];
    }
    await Promise.all(simulators.map((simulator) => simulator.callbacksSettled()));

    const verdict = await persist(() => judge(new Counterfoil({ url: fleet.url, apiKey: KEY }), simulators, orders));
    const scrape = async ({ url }) =>
      (await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${KEY}` } })).text();
    const metrics = await Promise.all(fleet.awake().map(scrape));
    await fleet.stop();
    return {
      ...{
        mode,
        seed,
        kills,
        freezes,
        restarts,
        silences,
        silenced,
        readOnlySpells,
        struckLeases,
        seconds: Math.round((Date.now() - startedAt) / 1_000),
      },
      ...verdict,
      crashes: fleet.crashes,
      readOnlyRefusals: fleet.logs.filter((line) => line.includes("read-only transaction")).length,
      logLines: fleet.logs.length,
      leaks: findLeaks([...fleet.logs, ...metrics], simulators, KEY),
      faults: Object.fromEntries(simulators.map(({ settings, counts }) => [settings.type, counts.faults])),
    };
  } finally {
    await fleet.stop();
    await Promise.all([...simulators.map((simulator) => simulator.close()), proxy.close(), postgres.stop()]);
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Those that hold leases, after a short wait for there to be one. */
async function busyWorkers(client, fleet) {
  for (let tries = 0; tries < 10; tries++, await sleep(100)) {
    const { items } = await persist(() => client.forTenant("*").tasks.list({ state: "in_flight", limit: 20 }));
    const busy = fleet.awake().filter(({ worker }) => items.some(({ lease }) => lease?.worker === worker));
    if (busy.length > 0) return busy;
  }
  return [];
}
