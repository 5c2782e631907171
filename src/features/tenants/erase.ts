// Erases a tenant. The request only marks it. Any process then does the work, in steps that are each one short
// transaction and that find what is left to do in the database, so a process that is killed loses at most one step.

import { type Actor, actorName, audit } from "../../audit.js";
import { ALL_TENANTS, DEFAULT_TENANT, type Queryable, type Transaction } from "../../db/database.js";
import type { Ledger } from "../../ledger/ledger.js";
import { isOpen, isUnsent, type State } from "../../ledger/model/states.js";
import { removeTasks } from "../../ledger/store/purge.js";
import { lockTasks } from "../../ledger/store/reader.js";
import { readTallies } from "../../ledger/store/tallies.js";
import { listTaskIds } from "../../ledger/store/task-lists.js";
import {
  COUNTED_TABLES,
  hasSharedDeltas,
  readFirstTasks,
  removePendingPage,
} from "../../ledger/store/tenant-erasure.js";
import { pause } from "../../provider-state/pauses.js";
import { Refused } from "../../refused.js";
import type { Services } from "../../services.js";
import { eraseSharedAddresses } from "../privacy/erase-addresses.js";
import { removeReferences, removeRows, tablesWithRows } from "./erase-rows.js";
import type { ErasureStep, TenantRecord } from "./schema.js";
import { getTenant } from "./tenants.js";

const ROWS_A_STEP = 500;
const TENANTS_AT_ONCE = 20;
/** Time for requests that were let in just before the erasure to reach the database. See `guardRoutes` for slower ones. */
const REQUESTS_END_MS = 2_000;
/** How long providers' reports on messages that have left are still awaited. */
const SETTLE_MS = 30_000;

const BEGIN = `
  update counterfoil.tenants set erasing_since = counterfoil.now() where id = $1 and erasing_since is null returning id`;

const BEING_ERASED =
  "select id from counterfoil.tenants where erasing_since is not null order by erasing_since limit $1";

const LOCK = `
  select counterfoil.to_ms(erasing_since) as since, erased_rows as "erasedRows", awaited_transactions as awaited
  from counterfoil.tenants where id = counterfoil.tenant() and erasing_since is not null for no key update skip locked`;

const NOTE_PROGRESS = `
  update counterfoil.tenants set erasure_step = $1, erased_rows = erased_rows + $2
  where id = counterfoil.tenant() and (erasure_step is distinct from $1 or $2 > 0)`;

const NOTE_AWAITED =
  "update counterfoil.tenants set awaited_transactions = $1::text::jsonb where id = counterfoil.tenant()";

// Recording takes no lock on the tenant. So a transaction that has written already, or whose snapshot is from before
// the erasure, may still commit an event. The condition on `usesysid` leaves out autovacuum. The second half finds
// prepared transactions, which have no process.
const OPEN_TRANSACTIONS = `
  select l.virtualxid || ' ' || l.pid as id, l.pid from pg_locks l join pg_stat_activity a on a.pid = l.pid
  where l.locktype = 'virtualxid' and l.mode = 'ExclusiveLock' and l.pid <> pg_backend_pid()
    and a.datname = current_database() and a.usesysid is not null and (a.backend_xid is not null or a.backend_xmin is not null)
  union all
  select virtualtransaction, null from pg_locks
  where pid is null and relation = 'counterfoil.all_events'::regclass and mode = 'RowExclusiveLock'
    and database = (select oid from pg_database where datname = current_database())`;

const FINISH = "delete from counterfoil.tenants where id = counterfoil.tenant()";

interface OpenTransaction {
  id: string;
  pid: number | null;
}

interface Erasure {
  since: number;
  erasedRows: number;
  awaited: OpenTransaction[] | null;
}

interface Progress {
  step: ErasureStep;
  removed?: number;
  /** Nothing can be done until something else has happened. */
  waits?: boolean;
}

/** From its commit, the tenant's events are refused, its keys stop working and nothing more is sent. Asking again changes nothing. */
export async function beginErasure(
  { db, signals }: Pick<Services, "db" | "signals">,
  id: string,
  actor: Actor,
): Promise<TenantRecord> {
  if (id === DEFAULT_TENANT) throw new Refused("conflict", "default_tenant", "The default tenant cannot be deleted");
  const tenant = await db.transaction(async (tx) => {
    if ((await tx.query(BEGIN, [id])).length > 0) {
      // Cancelling a long backlog takes time, during which none of it may be sent.
      await pause(tx, { scope: "tenant", key: id, actor: actorName(actor), reason: "It is being erased" });
      await audit(tx, actor, { action: "tenant.delete", tenant: ALL_TENANTS, details: { tenant: id } });
    }
    return getTenant(tx, id);
  });
  signals.emit("work", "sweep:tenants");
  return tenant;
}

/** Cancels those that wait. One that may be with a provider is marked, so that it is never sent again. */
async function withdrawPage(ledger: Ledger, tx: Transaction, state: State): Promise<number> {
  const ids = await listTaskIds(tx, { state }, Number.MAX_SAFE_INTEGER, ROWS_A_STEP);
  return (await ledger.applyTo(tx, ids, () => [{ kind: "erase", actor: "tenant erasure" }])).length;
}

/** Lists the open transactions once, and from then on drops those that have ended. */
async function awaitTransactions(tx: Queryable, awaited: OpenTransaction[] | null): Promise<boolean> {
  const open = await tx.query<OpenTransaction>(OPEN_TRANSACTIONS);
  const left = open.filter(({ id, pid }) => pid === null || (awaited?.some((known) => known.id === id) ?? true));
  await tx.query(NOTE_AWAITED, [JSON.stringify(left)]);
  return left.length > 0;
}

async function removeTaskPage(ledger: Ledger, tx: Transaction): Promise<Progress | undefined> {
  const page = await readFirstTasks(tx, ROWS_A_STEP);
  if (page.length === 0) return undefined;
  const ids = page.map(({ id }) => id);
  await ledger.applyTo(tx, ids, ({ state }) => (isOpen(state) ? [{ kind: "horizon" }] : []));
  const tasks = await lockTasks(tx, ids);
  if (tasks.some(({ state }) => isOpen(state))) return { step: "settling", waits: true };
  await eraseSharedAddresses(
    tx,
    page.flatMap(({ addressHashes }) => addressHashes),
  );
  await removeTasks(tx, tasks, page);
  return { step: "deleting", removed: page.length };
}

/** Does the first thing that is left to do. Undefined when the tenant has no row left. */
async function takeStep(ledger: Ledger, tx: Transaction, { since, awaited }: Erasure): Promise<Progress | undefined> {
  const unexpanded = await removePendingPage(tx, ROWS_A_STEP);
  if (unexpanded > 0) return { step: "cancelling", removed: unexpanded };
  const counted = (await readTallies(tx, "all")).filter(({ count }) => count > 0).map(({ state }) => state);
  const openStates = [...new Set(counted)].filter((state): state is State => state !== "unexpanded" && isOpen(state));
  for (const state of openStates) {
    if ((await withdrawPage(ledger, tx, state)) > 0 && isUnsent(state)) return { step: "cancelling" };
  }

  if (tx.now < since + REQUESTS_END_MS) return { step: "cancelling", waits: true };
  // Even when the last of them has just ended, this step stops here, so that the next one cancels what it recorded.
  if (awaited?.length !== 0) return { step: "waiting_for_transactions", waits: await awaitTransactions(tx, awaited) };
  if (openStates.includes("in_flight") || (openStates.length > 0 && tx.now < since + SETTLE_MS)) {
    return { step: "settling", waits: true };
  }

  const tasks = await removeTaskPage(ledger, tx);
  if (tasks) return tasks;
  if (await hasSharedDeltas(tx)) return { step: "deleting", waits: true };
  const tables = await tablesWithRows(tx);
  // The installation's totals still need the tenant's last changes to the counts, which the next roll-up takes.
  if (tables.some(({ name }) => COUNTED_TABLES.includes(name))) return { step: "deleting", waits: true };
  await removeReferences(tx);
  let removed = 0;
  for (const table of tables) {
    if (removed < ROWS_A_STEP) removed += await removeRows(tx, table, ROWS_A_STEP - removed);
  }
  return tables.length > 0 ? { step: "deleting", removed } : undefined;
}

async function advance(ledger: Ledger, tx: Transaction): Promise<boolean> {
  const [erasure] = await tx.query<Erasure>(LOCK);
  if (!erasure) return false;
  const progress = await takeStep(ledger, tx, erasure);
  if (progress) {
    await tx.query(NOTE_PROGRESS, [progress.step, progress.removed ?? 0]);
    return !progress.waits;
  }
  await tx.query(FINISH);
  const details = { tenant: tx.tenant, rows: erasure.erasedRows };
  await audit(tx, { keyName: "(erasure)" }, { action: "tenant.erased", tenant: ALL_TENANTS, details });
  return false;
}

/** Takes one step for each tenant that is being erased, and says whether there is more to do at once. */
export async function sweepErasedTenants({ db, ledger }: Pick<Services, "db" | "ledger">): Promise<boolean> {
  let more = false;
  for (const { id } of await db.query<{ id: string }>(BEING_ERASED, [TENANTS_AT_ONCE])) {
    if (await db.forTenant(id).transaction((tx) => advance(ledger, tx), { byIndex: true })) more = true;
  }
  return more;
}
