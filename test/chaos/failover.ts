// A primary and its standby behind one address. The standby is cut off for a while, and then takes over from a crash.
import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { numbers } from "../../dist/rehearsal/orders.js";
import { startDatabaseProxy } from "../support/database-proxy.js";
import { query, startPostgres } from "../support/postgres.js";
import { persist } from "./checkout.js";
import { openInstallation } from "./installation.js";
import { copiesOf } from "./judge.js";
import { orderOf } from "./workload.js";

const TICK_MS = 100;
const CANCELS_AT_ONCE = 20;
/** Short enough for a test, and still far more than the simulators' search takes. */
const SETTLE_MS = 3_000;

const FIND_MISSING = `
  select tenant, id from unnest($1::text[], $2::text[]) as acknowledged (tenant, id)
  except select tenant, id from counterfoil.all_events`;

/** A steady checkout, whose buyers keep coming whether or not earlier ones have had their answer. */
function startTraffic(checkout, ordersPerSecond) {
  const ordersATick = (ordersPerSecond * TICK_MS) / 1_000;
  const traffic = { orders: 0, acknowledged: [], stop };
  const recording = [];
  const timer = setInterval(() => {
    const orders = numbers(ordersATick, traffic.orders + 1).map(orderOf);
    traffic.orders += ordersATick;
    recording.push(checkout.record(orders, (some) => traffic.acknowledged.push(...some)));
    // `stop` reports a failure.
    recording.at(-1).catch(() => {});
  }, TICK_MS).unref();
  function stop() {
    clearInterval(timer);
    return Promise.all(recording);
  }
  return traffic;
}

/** The orders that were acknowledged, and have an event that the database does not. */
async function findGone(db, orders) {
  const messages = orders.flatMap((order) => order.messages);
  const { rows } = await db.query(FIND_MISSING, [messages.map((m) => m.tenant), messages.map((m) => m.eventId)]);
  const missing = new Set(rows.map(({ tenant, id }) => `${tenant} ${id}`));
  return orders.filter((order) => order.messages.some(({ tenant, eventId }) => missing.has(`${tenant} ${eventId}`)));
}

/** The operator's step: cancels each event that has a message in a provider's log, and one waiting to be sent. */
async function cancelWhatWentOut({ db, client, simulators }, orders) {
  const { rows } = await db.query(
    "select tenant, event_id from counterfoil.report_tasks where state in ('queued', 'retry_wait')",
  );
  const waiting = new Set(rows.map((task) => `${task.tenant} ${task.event_id}`));
  const wentOut = orders
    .flatMap((order) => order.messages)
    .filter((message) => copiesOf(simulators, message).length > 0)
    .filter(({ tenant, eventId }) => waiting.delete(`${tenant} ${eventId}`));
  const cancel = ({ tenant, eventId }) => persist(() => client.forTenant(tenant).events.cancel(eventId));
  for (let from = 0; from < wentOut.length; from += CANCELS_AT_ONCE) {
    await Promise.all(wentOut.slice(from, from + CANCELS_AT_ONCE).map(cancel));
  }
  return wentOut.length;
}

/**
 * In the modes `synchronous` and `asynchronous` the workers run on, and find the new primary by themselves. In `paused`
 * the standby is asynchronous too, and the procedure of docs/failover.md is followed. What is gone is recorded again.
 */
export async function runFailover({ mode, ordersBefore, cutOffMs, ordersPerSecond = 100, workers = 2, seed = 1 }) {
  const primary = await startPostgres({ fsync: true });
  const replication = await startDatabaseProxy(primary.url);
  const standby = await startPostgres({ fsync: true, standbyOf: replication.url });
  const address = await startDatabaseProxy(primary.url);
  const installation = await openInstallation({
    databaseUrl: address.url,
    seed,
    settleMs: SETTLE_MS,
    isBundled: true,
    faultsOf: () => ({ latencyMs: 30 }),
  });
  const { checkout, client, db, fleet, simulators, waitUntil } = installation;
  const received = () => simulators.reduce((sum, each) => sum + each.received.length, 0);
  const urls = Array(workers).fill(address.url);
  let traffic;
  try {
    if (mode === "synchronous") {
      await query(primary.url, "alter system set synchronous_standby_names = '*'");
      await query(primary.url, "select pg_reload_conf()");
    }
    const standbyState = async () => (await query(primary.url, "select sync_state from pg_stat_replication"))[0];
    const wanted = mode === "synchronous" ? "sync" : "async";
    await waitUntil("the standby", async () => (await standbyState())?.sync_state === wanted);
    installation.startWorkers(urls);
    await installation.setUp();
    await waitUntil("every worker", () => fleet.awake().length === workers);
    const workersBefore = fleet.awake();

    traffic = startTraffic(checkout, ordersPerSecond);
    await waitUntil("the first orders", () => Math.min(traffic.acknowledged.length, received()) >= ordersBefore);
    const atCut = { acknowledged: traffic.acknowledged.length, received: received() };
    replication.silence();
    await sleep(cutOffMs);
    // However slow the machine, an asynchronous standby must have missed something.
    const hasMissed = () => received() > atCut.received + 30 && traffic.acknowledged.length > atCut.acknowledged + 30;
    if (mode !== "synchronous") await waitUntil("sending that the standby misses", hasMissed);
    await primary.halt("immediate");
    const whileCutOff = {
      acknowledged: traffic.acknowledged.length - atCut.acknowledged,
      received: received() - atCut.received,
    };

    if (mode === "paused") await fleet.stop();
    await query(standby.url, "select pg_promote()");
    address.pointTo(standby.url);
    const [promotedAt, receivedBefore] = [Date.now(), received()];
    let sendingAgainAfterMs;
    if (mode === "paused") installation.startWorkers(urls, { args: ["--paused"] });
    else {
      await waitUntil("sending to go on", () => received() > receivedBefore);
      sendingAgainAfterMs = Date.now() - promotedAt;
    }
    await traffic.stop();

    const gone = await findGone(db, traffic.acknowledged);
    await checkout.record(gone);
    let cancelled = 0;
    if (mode === "paused") {
      const isExpanded = async () => (await persist(() => client.forTenant("*").tasks.counts())).unexpanded === 0;
      await waitUntil("every event to have its tasks", isExpanded);
      cancelled = await cancelWhatWentOut(installation, traffic.acknowledged);
      await persist(() => client.levers.resume({ scope: "dispatch", approvedBy: "on-call" }));
    }
    await installation.settle();
    const restarted = fleet.awake().filter((worker) => !workersBefore.includes(worker)).length;
    const { orders } = traffic;
    const verdict = await installation.verdict(orders);
    return { mode, orders, whileCutOff, gone: gone.length, cancelled, restarted, sendingAgainAfterMs, ...verdict };
  } finally {
    traffic?.stop().catch(() => {});
    await installation.close();
    await Promise.all([address.close(), replication.close(), primary.stop(), standby.stop()]);
    rmSync(installation.folder, { recursive: true, force: true });
  }
}
