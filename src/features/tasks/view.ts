import type { Queryable } from "../../db/database.js";
import { type Dated, iso } from "../../http/shared/schemas.js";
import { REASONS } from "../../ledger/model/reasons.js";
import type { Attempt, Task } from "../../ledger/model/task.js";
import { queryTasks, TASK_COLUMNS } from "../../ledger/store/reader.js";
import { notFound } from "../../refused.js";
import type { Services } from "../../services.js";
import { readContent } from "../../templates/payload.js";
import type { HistoryEntry, TaskDetail, Task as TaskView } from "./schema.js";

/** A task's state, with what was decided for it. */
export interface TaskRow extends Task {
  eventId: string;
  recipientId: string;
  category: string;
  address: string | null;
  templateRevision: number | null;
  payloadHash: Buffer | null;
  queuedAt: Date;
  erasedAt: Date | null;
}

const READ_TASKS = `
  select ${TASK_COLUMNS}, t.event_id as "eventId", t.recipient_id as "recipientId", t.category, t.address,
    t.template_revision as "templateRevision", t.payload_hash as "payloadHash", t.queued_at as "queuedAt",
    t.erased_at as "erasedAt"
  from unnest($1::bigint[]) with ordinality as wanted (id, n)
  join counterfoil.tasks t using (id) join counterfoil.task_states s using (id) order by wanted.n`;

const TASKS_OF_RECIPIENT =
  "select id from counterfoil.tasks where event_id = $1 and recipient_id = $2 order by channel";
const READ_PAYLOAD = "select payload from counterfoil.tasks where id = $1";

const READ_HISTORY = `
  select version, at, state, reason, worker, attempt, provider_id as "providerId", source, code, detail, actor
  from counterfoil.history where task_id = $1 order by version`;

/** In the order of `ids`. */
export function readTaskRows(db: Queryable, ids: number[]): Promise<TaskRow[]> {
  return queryTasks<TaskRow>(db, READ_TASKS, [ids]);
}

/** The email first. */
export async function readSiblings(db: Queryable, eventId: string, recipientId: string): Promise<TaskRow[]> {
  const found = await db.query<{ id: number }>(TASKS_OF_RECIPIENT, [eventId, recipientId]);
  return readTaskRows(
    db,
    found.map(({ id }) => id),
  );
}

export function idempotencyKey({ eventId, recipientId, channel }: TaskRow): string {
  return [eventId, recipientId, channel].map(encodeURIComponent).join("/");
}

function lastReportOf(attempts: readonly Attempt[]): TaskView["lastReport"] {
  const reported = attempts.findLast(({ lastReportAt }) => lastReportAt !== undefined);
  if (reported?.lastReportAt === undefined) return null;
  const [reason = reported.reason, ...code] = reported.reports?.at(-1)?.split(":") ?? [];
  return { at: iso(reported.lastReportAt), reason, code: code.join(":") || null };
}

export function viewOf(row: TaskRow): TaskView {
  const latest = row.attempts.at(-1);
  return {
    id: row.id,
    version: row.version,
    eventId: row.eventId,
    recipientId: row.recipientId,
    channel: row.channel,
    idempotencyKey: idempotencyKey(row),
    batch: row.batch,
    priority: row.lane,
    category: row.category,
    address: row.address,
    state: row.state,
    reason: row.reason,
    attempts: row.attempts.length,
    nextAt: iso(row.nextAt),
    possibleDuplicate: row.possibleDuplicate,
    templateRevision: row.templateRevision,
    payloadHash: row.payloadHash?.toString("hex") ?? null,
    queuedAt: iso(row.queuedAt),
    sentAt: iso(row.attempts.findLast(({ status }) => status !== "refused")?.startedAt),
    closedAt: iso(row.closedAt),
    erasedAt: iso(row.erasedAt),
    lease:
      row.state === "in_flight" && latest && row.nextAt ? { worker: latest.worker, expiresAt: iso(row.nextAt) } : null,
    provider: row.provider,
    providerId: row.attempts.findLast(({ providerId }) => providerId)?.providerId ?? null,
    lastReport: lastReportOf(row.attempts),
  };
}

export async function detailOf({ templates }: Services, tx: Queryable, row: TaskRow): Promise<TaskDetail> {
  const history = await tx.query<Dated<Omit<HistoryEntry, "description">, "at">>(READ_HISTORY, [row.id]);
  const [{ payload = null } = {}] = await tx.query<{ payload: string | null }>(READ_PAYLOAD, [row.id]);
  return {
    ...viewOf(row),
    attemptLog: row.attempts.map((attempt, index) => ({
      number: index + 1,
      id: attempt.id,
      provider: attempt.provider,
      worker: attempt.worker,
      from: attempt.from,
      startedAt: iso(attempt.startedAt),
      status: attempt.status,
      reason: attempt.reason,
      providerId: attempt.providerId ?? null,
      acceptedAt: iso(attempt.acceptedAt),
      lastReportAt: iso(attempt.lastReportAt),
      checks: attempt.checks ?? 0,
    })),
    history: history.map((entry) => ({ ...entry, at: iso(entry.at), description: REASONS[entry.reason] })),
    message: (await readContent(tx, templates, { payload, payloadHash: row.payloadHash })) ?? null,
  };
}

export function readTask(services: Services, id: number): Promise<TaskDetail> {
  return services.db.transaction(
    async (tx) => {
      const [row] = await readTaskRows(tx, [id]);
      if (!row) throw notFound(`task ${id}`);
      return detailOf(services, tx, row);
    },
    { snapshot: true, byIndex: true },
  );
}
