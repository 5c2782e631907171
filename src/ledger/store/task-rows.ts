// Reads a tenant's tasks whole, with their history and message, to be shown to someone.

import type { Queryable } from "../../db/database.js";
import type { Reason } from "../model/reasons.js";
import type { State } from "../model/states.js";
import type { Task } from "../model/task.js";
import { BLOCK_SIZE } from "./history.js";
import { queryTasks } from "./reader.js";
import { TASK_COLUMNS } from "./state-row.js";

/** A task's state, with what was decided for it. */
export interface TaskRow extends Task {
  eventId: string;
  recipientId: string;
  /** For a cc or bcc, the recipient whose email it copies. */
  copyOf: string | null;
  category: string;
  ownFrom: string | null;
  address: string | null;
  redirected: boolean;
  templateRevision: number | null;
  payloadHash: Buffer | null;
  queuedAt: Date;
  erasedAt: Date | null;
}

export interface HistoryRow {
  version: number;
  at: Date;
  state: State;
  reason: Reason;
  worker: string;
  attempt: number | null;
  providerId: string | null;
  source: "send" | "poll" | "callback" | "look_up" | null;
  code: string | null;
  detail: string | null;
  actor: string | null;
}

export interface StoredPayload {
  payload: string | null;
  payloadHash: Buffer | null;
}

/** When a task last changed, and the last thing that a provider said of it. */
export interface LatestReport extends Pick<HistoryRow, "at" | "code" | "detail"> {
  tenant: string;
  taskId: number;
  eventId: string;
  recipientId: string;
}

const READ_TASKS = `
  select ${TASK_COLUMNS}, t.event_id as "eventId", t.recipient_id as "recipientId", t.category, t.address, t.redirected,
    t.template_revision as "templateRevision", t.payload_hash as "payloadHash", t.queued_at as "queuedAt",
    t.erased_at as "erasedAt", t.copy_of as "copyOf", t.own_from as "ownFrom"
  from unnest($1::bigint[]) with ordinality as wanted (id, n)
  join counterfoil.all_tasks t using (id) join counterfoil.all_task_states s using (id)
  where $2 in ('*', t.tenant) order by wanted.n`;

const TASKS_OF_RECIPIENT =
  "select id from counterfoil.tasks where event_id = $1 and recipient_id = $2 order by channel";
const COPIES = "select id from counterfoil.tasks where event_id = $1 and copy_of = $2 order by id";
const READ_PAYLOAD = `select payload, payload_hash as "payloadHash" from counterfoil.tasks where id = $1`;

const READ_HISTORY = `
  select version, at, state, reason, worker, attempt, provider_id as "providerId", source, code, detail, actor
  from counterfoil.history where task_id = $1 order by version`;

const READ_LATEST_REPORT = `
  select t.tenant, t.id as "taskId", event_id as "eventId", recipient_id as "recipientId", latest.at, words.code, words.detail
  from counterfoil.all_tasks t,
    lateral (select at from counterfoil.all_history where task_id = t.id order by version desc limit 1) latest
    left join lateral (
      select code, detail from counterfoil.all_history
      where task_id = t.id and (code is not null or detail is not null) order by version desc limit 1) words on true
  where t.id = $1 and $2 in ('*', t.tenant)`;

// History is read by block, since a block's lines are shared by its tasks.
const READ_PROVIDER_WORDS = `
  select distinct on (listed.id) listed.id, g.attempt, g.code, g.detail
  from (select id / ${BLOCK_SIZE} as block, array_agg(id) as ids from unnest($1::bigint[]) id group by 1) wanted,
    lateral (
      select * from counterfoil.history_groups
      where block = wanted.block and source is not null and (code is not null or detail is not null) offset 0) g,
    unnest(g.task_ids) as listed (id)
  where listed.id = any(wanted.ids) order by listed.id, g.version desc`;

export type ProviderWords = Pick<HistoryRow, "attempt" | "code" | "detail">;

/** The last thing that a provider said of each task, by its id. The caller must have checked whose the tasks are. */
export async function readProviderWords(db: Queryable, ids: number[]): Promise<Map<number, ProviderWords>> {
  const rows = await db.query<ProviderWords & { id: number }>(READ_PROVIDER_WORDS, [ids]);
  return new Map(rows.map((row) => [row.id, row]));
}

/** In the order of `ids`. A task of another tenant is left out, unless the handle is for `ALL_TENANTS`. */
export function readTaskRows(db: Queryable, ids: number[]): Promise<TaskRow[]> {
  return queryTasks<TaskRow>(db, READ_TASKS, [ids, db.tenant]);
}

/** The email first. */
export async function readSiblings(db: Queryable, eventId: string, recipientId: string): Promise<TaskRow[]> {
  const found = await db.query<{ id: number }>(TASKS_OF_RECIPIENT, [eventId, recipientId]);
  return readTaskRows(
    db,
    found.map(({ id }) => id),
  );
}

/** The cc and bcc of one recipient's email, in the order in which the event named them. */
export async function readCopies(db: Queryable, eventId: string, recipientId: string): Promise<TaskRow[]> {
  const found = await db.query<{ id: number }>(COPIES, [eventId, recipientId]);
  return readTaskRows(
    db,
    found.map(({ id }) => id),
  );
}

export function readHistory(db: Queryable, id: number): Promise<HistoryRow[]> {
  return db.query<HistoryRow>(READ_HISTORY, [id]);
}

export async function readPayload(db: Queryable, id: number): Promise<StoredPayload | undefined> {
  return (await db.query<StoredPayload>(READ_PAYLOAD, [id]))[0];
}

export async function readLatestReport(db: Queryable, id: number): Promise<LatestReport | undefined> {
  return (await db.query<LatestReport>(READ_LATEST_REPORT, [id, db.tenant]))[0];
}
