// Evidence that only findings need. Every read is bounded.

import type { Transaction } from "../../db/database.js";
import { ATTEMPT_PLACE } from "../../ledger/store/attempt-format.js";
import type { Channel } from "../../providers/adapter.js";
import type { ProviderStatus, Queue } from "./schema.js";

export const DAY_MS = 86_400_000;
export const HOUR_MS = 3_600_000;
export const LEASE_MEMORY_MS = 300_000;
export const MAX_COUNTED = 2_000;
/** A callback is noted at most once a second. */
const CALLBACK_GRAIN_MS = 1_500;

export interface Incidents {
  count: number;
  /** The latest. */
  taskId: number | null;
  attempt: number | null;
}

export interface OldTransaction {
  pid: number;
  application: string;
  state: string;
  ageMs: number;
}

const COUNT_INCIDENTS = `
  select count(*) as count, (array_agg(task_id))[1] as "taskId", (array_agg(attempt))[1] as attempt from (
    select task_id, attempt from counterfoil.history
    where reason in ('complaint', 'lease_expired', 'poison') and reason = $1 and at > counterfoil.from_ms($2)
    order by at desc limit $3) recent`;

const ATTEMPT_WORKER = `select attempts -> ($2::int - 1) ->> ${ATTEMPT_PLACE.worker} as worker from counterfoil.task_states where id = $1`;

const NEWEST_HELD = "select id from counterfoil.tasks_standing('held_for_operator', 'uncertain', $1, 0, null) limit 1";

const COUNT_NEW_SUPPRESSIONS = `
  select count(*) as count from (
    select from counterfoil.suppressions
    where created_at > counterfoil.from_ms($1) and created_at <= counterfoil.from_ms($2)
    order by created_at limit ${MAX_COUNTED}) added`;

// Messages that should each have brought a callback: those still waiting, and those that a poll settled.
const COUNT_UNANNOUNCED = `
  select count(*) as count from (
    select waiting.provider from (values ('transactional'), ('bulk')) lanes (lane), lateral (
      select provider from counterfoil.task_states s
      where state in ('accepted', 'uncertain') and channel = $2 and s.lane = lanes.lane
        and waiting_since > counterfoil.from_ms($3) and waiting_since <= counterfoil.from_ms($4)
      order by waiting_since desc limit 50) waiting
    union all
    select provider from (
      select provider, closed_at from counterfoil.tasks_standing('delivered', 'delivered', $2, 0, null) limit 50) settled
    where closed_at > counterfoil.from_ms($3)) silent
  where provider = $1`;

// The server's own clock, since these times are its own. A statement's text may hold an address, and is not read.
const OLD_TRANSACTIONS = `
  select pid, application_name as application, state,
    round(date_part('epoch', statement_timestamp() - xact_start) * 1000) as "ageMs"
  from pg_stat_activity
  where datname = current_database() and backend_type = 'client backend' and pid <> pg_backend_pid()
    and (backend_xmin is not null or backend_xid is not null)
    and xact_start < statement_timestamp() - $1 * interval '1 millisecond'
  order by xact_start limit 5`;

async function countOf(tx: Transaction, sql: string, parameters: unknown[]): Promise<number> {
  return (await tx.query<{ count: number }>(sql, parameters))[0]?.count ?? 0;
}

export async function readIncidents(
  tx: Transaction,
  reason: "complaint" | "lease_expired" | "poison",
  spanMs: number,
): Promise<Incidents> {
  const limit = reason === "complaint" ? MAX_COUNTED * 10 : MAX_COUNTED;
  return (await tx.query<Incidents>(COUNT_INCIDENTS, [reason, tx.now - spanMs, limit]))[0] as Incidents;
}

export async function workerOf(tx: Transaction, { taskId, attempt }: Incidents): Promise<string | undefined> {
  if (taskId === null) return undefined;
  return (await tx.query<{ worker: string }>(ATTEMPT_WORKER, [taskId, attempt]))[0]?.worker;
}

export async function newestHeldTask(tx: Transaction, channel: Channel): Promise<number | undefined> {
  return (await tx.query<{ id: number }>(NEWEST_HELD, [channel]))[0]?.id;
}

export async function countNewSuppressions(tx: Transaction): Promise<{ lastHour: number; dayBefore: number }> {
  const hourAgo = tx.now - HOUR_MS;
  return {
    lastHour: await countOf(tx, COUNT_NEW_SUPPRESSIONS, [hourAgo, tx.now]),
    dayBefore: await countOf(tx, COUNT_NEW_SUPPRESSIONS, [hourAgo - DAY_MS, hourAgo]),
  };
}

/** How many messages since the provider's last callback should have brought one. Zero while callbacks are recent. */
export async function countUnannounced(tx: Transaction, provider: ProviderStatus, queues: Queue[]): Promise<number> {
  if (!provider.expectsCallbacks) return 0;
  const lastAt = provider.lastCallbackAt ? Date.parse(provider.lastCallbackAt) + CALLBACK_GRAIN_MS : 0;
  let count = 0;
  for (const { stage, channel, lane, warnAfterMs } of queues) {
    if (stage !== "confirm" || lane !== "transactional" || !channel || !provider.channels.includes(channel)) continue;
    const quietSince = tx.now - warnAfterMs / 2;
    if (lastAt < quietSince)
      count += await countOf(tx, COUNT_UNANNOUNCED, [provider.name, channel, lastAt, quietSince]);
  }
  return count;
}

export function readOldTransactions(tx: Transaction, olderThanMs: number): Promise<OldTransaction[]> {
  return tx.query<OldTransaction>(OLD_TRANSACTIONS, [olderThanMs]);
}
