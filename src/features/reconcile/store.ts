import { type Actor, audit } from "../../audit.js";
import type { ReconcileConfig } from "../../config/reconcile.js";
import { ALL_TENANTS, type Database, type Queryable } from "../../db/database.js";
import { type Dated, iso } from "../../http/common/schemas.js";
import { sha256 } from "../../sha256.js";
import type { Period } from "./payments.js";
import type { Dismissed, DismissRequest, MissingReceipt, Reconciliation } from "./schema.js";

/** The most missing receipts that are listed at once. Further ones are listed as these are recorded or dismissed. */
export const MAX_LISTED = 10_000;

export interface EventKey {
  tenant: string;
  eventId: string;
}

export interface LastRun {
  ranAt: Date;
  from: Date | null;
  to: Date | null;
  checkedUntil: Date | null;
  payments: number;
  problem: string | null;
}

/** What one run learned. With no `period`, the query gave no answer, and what was known before stays as it is. */
export interface RunResult {
  period?: Period;
  checkedUntil?: number;
  payments?: number;
  problem?: string;
}

const IS_RECORDED = `exists (
  select from counterfoil.all_events e where e.tenant = missing.tenant and e.id = missing.event_id collate "C" offset 0)`;

const READ_LAST_RUN = `
  select ran_at as "ranAt", asked_from as "from", asked_to as "to", checked_until as "checkedUntil", payments, problem
  from counterfoil.reconciliation where query_digest = $1`;

const FORGET_OTHER_QUERY = `
  with other as (delete from counterfoil.reconciliation where query_digest <> $1 returning 1)
  delete from counterfoil.all_missing_receipts where not dismissed and exists (select from other)`;

const STORE_RUN = `
  insert into counterfoil.reconciliation as last (query_digest, ran_at, asked_from, asked_to, checked_until, payments, problem)
  values ($1, counterfoil.now(), counterfoil.from_ms($2), counterfoil.from_ms($3), counterfoil.from_ms($4), coalesce($5, 0), $6)
  on conflict (only_row) do update set query_digest = $1, ran_at = excluded.ran_at, problem = excluded.problem,
    asked_from = coalesce(excluded.asked_from, last.asked_from), asked_to = coalesce(excluded.asked_to, last.asked_to),
    checked_until = coalesce(excluded.checked_until, last.checked_until), payments = coalesce($5, last.payments)`;

const FIND_UNRECORDED = `
  select tenant, event_id as "eventId" from unnest($1::text[] collate "C", $2::text[]) as missing (tenant, event_id)
  where not ${IS_RECORDED}`;

const FORGET_RECORDED = `delete from counterfoil.all_missing_receipts missing where ${IS_RECORDED}`;

const READ_KNOWN = `
  select tenant, event_id as "eventId", in_period as "inPeriod", dismissed from counterfoil.all_missing_receipts`;

// The lock makes the erasure of a tenant wait for this transaction, or this transaction skip a tenant that is being erased.
const ADD = `
  insert into counterfoil.all_missing_receipts (tenant, event_id, found_at)
  select tenant, event_id, counterfoil.now() from unnest($1::text[], $2::text[]) as missing (tenant, event_id)
  where tenant in (select id from counterfoil.tenants where id = any($1::text[]) and erasing_since is null for share)
  on conflict do nothing`;

const AMONG = "(tenant, event_id) in (select * from unnest($1::text[], $2::text[]))";
const LEAVE_PERIOD = `update counterfoil.all_missing_receipts set in_period = false where ${AMONG}`;
const REMOVE = `delete from counterfoil.all_missing_receipts where ${AMONG}`;

// Events are looked up again here, so that a receipt stops being missing when it is recorded and not at the next run.
const LIST = `
  select tenant, event_id as "eventId", found_at as "foundAt" from counterfoil.all_missing_receipts missing
  where not dismissed and not ${IS_RECORDED} order by found_at, tenant, event_id limit $1`;

const DISMISS = `
  update counterfoil.all_missing_receipts missing set dismissed = true
  where not dismissed and coalesce(event_id = any($1::text[]), true) and coalesce(tenant = $2, true) and not ${IS_RECORDED}
  returning 1`;

const FORGET_OLD = `
  delete from counterfoil.all_missing_receipts
  where found_at < counterfoil.now() - $1 * interval '1 millisecond' or (dismissed and not in_period)`;

function digestOf({ query, tenant }: ReconcileConfig): string {
  return sha256(JSON.stringify([query, tenant])).toString("hex", 0, 8);
}

function columnsOf(keys: EventKey[]): [string[], string[]] {
  return [keys.map(({ tenant }) => tenant), keys.map(({ eventId }) => eventId)];
}

export async function readLastRun(db: Queryable, config: ReconcileConfig): Promise<LastRun | undefined> {
  return (await db.query<LastRun>(READ_LAST_RUN, [digestOf(config)]))[0];
}

/** A query that was corrected starts afresh, since the ids that the wrong one gave may be no payments at all. */
export async function forgetOtherQuery(db: Queryable, config: ReconcileConfig): Promise<void> {
  await db.query(FORGET_OTHER_QUERY, [digestOf(config)]);
}

export async function storeRun(db: Queryable, config: ReconcileConfig, result: RunResult): Promise<void> {
  const { period, checkedUntil, payments, problem } = result;
  await db.query(STORE_RUN, [digestOf(config), period?.from, period?.to, checkedUntil, payments, problem]);
}

/** An event whose content or history was purged keeps its id, so it still counts as recorded. */
export function findUnrecorded(db: Queryable, keys: EventKey[]): Promise<EventKey[]> {
  return db.query<EventKey>(FIND_UNRECORDED, columnsOf(keys));
}

/** What earlier runs found, less what has been recorded since. */
export async function readStillMissing(
  db: Queryable,
): Promise<(EventKey & { inPeriod: boolean; dismissed: boolean })[]> {
  await db.query(FORGET_RECORDED);
  return db.query(READ_KNOWN);
}

export async function changeMissing(
  tx: Queryable,
  changes: { found: EventKey[]; aged: EventKey[]; withdrawn: EventKey[] },
): Promise<void> {
  await tx.query(ADD, columnsOf(changes.found));
  await tx.query(LEAVE_PERIOD, columnsOf(changes.aged));
  await tx.query(REMOVE, columnsOf(changes.withdrawn));
}

export async function readReconciliation(
  db: Queryable,
  config: ReconcileConfig,
  limit: number = MAX_LISTED,
): Promise<Reconciliation> {
  const last = await readLastRun(db, config);
  const missing = last ? await db.query<Dated<MissingReceipt, "foundAt">>(LIST, [limit]) : [];
  return {
    ranAt: iso(last?.ranAt),
    from: iso(last?.from),
    to: iso(last?.to),
    payments: last?.payments ?? 0,
    problem: last?.problem ?? null,
    missing: missing.map((receipt) => ({ ...receipt, foundAt: iso(receipt.foundAt) })),
  };
}

/** Says that these payments are to get no receipt from here. It does not stop one that is recorded later. */
export function dismissMissing(db: Database, { ids, tenant }: DismissRequest, actor: Actor): Promise<Dismissed> {
  return db.transaction(async (tx) => {
    const { length: dismissed } = await tx.query(DISMISS, [ids === "all" ? null : ids, tenant]);
    const details = { dismissed, tenant, ids: ids === "all" ? ids : ids.slice(0, 20) };
    if (dismissed > 0) await audit(tx, actor, { action: "reconcile.dismiss", tenant: ALL_TENANTS, details });
    return { dismissed };
  });
}

export async function forgetOldMissingReceipts(db: Queryable, historyMs: number): Promise<void> {
  await db.query(FORGET_OLD, [Number.isFinite(historyMs) ? historyMs : null]);
}
