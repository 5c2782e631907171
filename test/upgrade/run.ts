// Upgrades a released database with the built CLI beside a busy checkout, kills the migration twice, and reads it all back.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import pg from "pg";
import { Counterfoil } from "../../src/sdk/index.js";
import { SETTINGS } from "../release/stored/shop.js";
import { startPostgres } from "../support/postgres.js";
import { spawnServer } from "../support/processes.js";
import { startCheckout } from "./checkout.js";
import { CHECKOUT_EVENTS, compareThroughApi, digestOf } from "./compare.js";
import { startMigrating } from "./migration.js";
import { oldProcessFailures } from "./old-process.js";
import { KEPT, loadReleasedDatabase, STOP_CLOCK } from "./released-database.js";

const PRODUCER_ROLE = readFileSync(new URL("../../deploy/producer-role.sql", import.meta.url), "utf8");
/** So many calls must get past a migration that is waiting for a slow transaction. */
const CALLS_MEANWHILE = 50;

// Stalls the copy of the tasks just before it commits a page beyond half of them, so that the kill cannot come too late.
const stallBeyond = (taskId) => `
  select pg_advisory_lock(1);
  create function public.stall() returns trigger language plpgsql set lock_timeout = 0 as $$
  begin
    perform pg_advisory_xact_lock(1);
    return new;
  end $$;
  create trigger stall before insert on counterfoil.migration_progress for each row
    when (case when new.step ~ '^0007_storage/45_' and new.cursor ~ '^[0-9]+$' then new.cursor::bigint > ${taskId} end)
    execute function public.stall()`;
const STALLED = "select from pg_locks where locktype = 'advisory' and objid = 1 and not granted";
const UNSTALL = "select pg_advisory_unlock(1); drop function public.stall() cascade";
const BUILDING = "select from pg_stat_progress_create_index where command = 'CREATE INDEX CONCURRENTLY'";
const SIZE = "select (pg_database_size(current_database()) / 1e6)::int as megabytes";

async function upgrade({ url, admin, migrate, checkout, tasks, lingerMs, tell }) {
  const exists = (sql) => async () => (await admin.query(sql)).rowCount > 0;
  const failures = [];

  /** The slow transaction ends only after the migration has waited for it, and other checkouts have got past both. */
  async function holdUp(migration, step, slow) {
    await migration.waitsFor(step, slow.pid);
    const lingered = sleep(lingerMs);
    const { calls } = checkout.seen;
    await migration.until(() => checkout.seen.calls >= calls + CALLS_MEANWHILE);
    await lingered;
  }

  // It takes no lock, so it still has the old functions in its cache when it records, near the end.
  const idle = await checkout.begin("idle");
  const slow = await checkout.begin("slow");
  await slow.record();
  const first = migrate();
  await holdUp(first, "checkout_tables", slow);
  failures.push(...(await oldProcessFailures(admin, { hasNewForm: false })));
  await admin.query(stallBeyond(Math.floor(tasks / 2)));
  await slow.commit();
  await first.until(exists(STALLED));
  await first.kill();
  await admin.query(UNSTALL);
  tell("Killed in the middle of a page, past half of the tasks");
  failures.push(...(await oldProcessFailures(admin, { hasNewForm: false })));

  // A concurrent build cannot end while an older snapshot is held, so the second kill cannot come too late either.
  const reader = new pg.Client(url).on("error", () => {});
  await reader.connect();
  await reader.query("begin isolation level repeatable read; select 1");
  const second = migrate();
  await second.until(exists(BUILDING));
  await second.kill();
  tell("Killed during an index build, which goes on in the server");

  const third = migrate();
  await third.hasBegun();
  await reader.end();
  await third.waitsFor("older_transactions", idle.pid);
  // The change of keys locks the checkout's tables again, so it gets a slow transaction too.
  const slowAgain = await checkout.begin("slow-again");
  await slowAgain.record();
  await idle.record();
  await idle.commit();
  await holdUp(third, "checkout_keys", slowAgain);
  await slowAgain.commit();
  await third.finished();
  const { calls } = checkout.seen;
  while (checkout.seen.calls < calls + CALLS_MEANWHILE) await sleep(20);
  return [...failures, ...(await oldProcessFailures(admin, { hasNewForm: true }))];
}

async function readBack({ url, folder, tasks, tell }) {
  const config = { ...SETTINGS, http: { ...SETTINGS.http, port: 0 }, database: { url } };
  const server = await spawnServer(config, { roles: ["api"], folder });
  try {
    const client = new Counterfoil({ url: server.url, apiKey: KEPT.key });
    tell("Reading the tasks through the API");
    const api = await compareThroughApi(client, tasks, tell);
    tell("Verifying");
    const { imbalances, checked } = await client.books.verify();
    return { api, imbalances, verified: checked };
  } finally {
    await server.stop();
  }
}

export async function runUpgrade({ atLeastTasks, lingerMs, postgresOptions, tell = () => {} }) {
  const postgres = await startPostgres(postgresOptions);
  const { url } = postgres;
  const folder = mkdtempSync(join(tmpdir(), "counterfoil-upgrade-"));
  const admin = new pg.Client(url);
  const measure = async () => ({ ...(await admin.query(SIZE)).rows[0], digest: await digestOf(admin) });
  const migrations = [];
  const migrate = () => migrations[migrations.push(startMigrating(url, folder, tell)) - 1];
  try {
    await admin.connect();
    const tasks = await loadReleasedDatabase(admin, (sql) => admin.query(sql), atLeastTasks);
    await admin.query(PRODUCER_ROLE);
    const before = await measure();
    tell(`Made a released database of ${tasks} tasks`);

    const checkout = await startCheckout(url);
    const startedAt = performance.now();
    const oldProcess = await upgrade({ url, admin, migrate, checkout, tasks, lingerMs, tell }).finally(async () => {
      await Promise.all(migrations.map((migration) => migration.kill()));
      await checkout.stop();
    });
    const seconds = Math.round((performance.now() - startedAt) / 1_000);

    const after = await measure();
    const { rows } = await admin.query(
      `select count(*)::int as stored from counterfoil.events where ${CHECKOUT_EVENTS}`,
    );
    await admin.query(STOP_CLOCK);
    const read = await readBack({ url, folder, tasks, tell });
    return { tasks, seconds, checkout: { ...checkout.seen, ...rows[0] }, oldProcess, before, after, ...read };
  } finally {
    await admin.end();
    await postgres.stop();
    rmSync(folder, { recursive: true });
  }
}

/** All but the timing, which only a quiet machine can judge. */
export function failuresOf({ tasks, checkout, oldProcess, before, after, api, imbalances, verified }) {
  return [
    ...checkout.failures,
    checkout.stored !== checkout.created &&
      `${checkout.created} events were recorded and ${checkout.stored} are stored`,
    ...oldProcess,
    ...Object.keys(before.digest).map(
      (table) => !isDeepStrictEqual(before.digest[table], after.digest[table]) && `the rows of ${table} differ`,
    ),
    api.listed !== tasks && `the API lists ${api.listed} of ${tasks} tasks`,
    ...api.differences,
    verified.tasks !== tasks && `verify checked ${verified.tasks} of ${tasks} tasks`,
    ...imbalances.map(({ problem }) => problem),
  ].filter(Boolean);
}
