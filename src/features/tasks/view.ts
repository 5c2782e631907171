import type { Queryable } from "../../db/database.js";
import { iso } from "../../http/common/schemas.js";
import { REASONS } from "../../ledger/model/reasons.js";
import type { Attempt } from "../../ledger/model/task.js";
import { readHistory, readPayload, readTaskRows, type TaskRow } from "../../ledger/store/task-rows.js";
import { roleOf } from "../../messages/copies.js";
import { notFound } from "../../refused.js";
import type { Services } from "../../services.js";
import { readContent } from "../../templates/payload.js";
import type { TaskDetail, Task as TaskView } from "./schema.js";

export function idempotencyKey({ eventId, recipientId, channel }: TaskRow): string {
  return [eventId, recipientId, channel].map(encodeURIComponent).join("/");
}

function lastReportOf(attempts: readonly Attempt[]): TaskView["lastReport"] {
  const reported = attempts.findLast(({ lastReportAt }) => lastReportAt !== undefined);
  if (reported?.lastReportAt === undefined) return null;
  // A "delivered" callback can be stored before the send's own "accepted", which must not then be shown as the latest status.
  const isStale = (key: string): boolean => reported.status !== "accepted" && /^accepted(:|$)/.test(key);
  const [reason = reported.reason, ...code] = reported.reports?.findLast((key) => !isStale(key))?.split(":") ?? [];
  return { at: iso(reported.lastReportAt), reason, code: code.join(":") || null };
}

export function viewOf(row: TaskRow): TaskView {
  const latest = row.attempts.at(-1);
  return {
    id: row.id,
    version: row.version,
    eventId: row.eventId,
    recipientId: row.recipientId,
    ...(row.copyOf !== null && { copy: { as: roleOf(row.recipientId), of: row.copyOf } }),
    ...(row.sensitive && { sensitive: true }),
    channel: row.channel,
    idempotencyKey: idempotencyKey(row),
    batch: row.batch,
    priority: row.lane,
    category: row.category,
    address: row.address,
    redirected: row.redirected,
    state: row.state,
    reason: row.reason,
    attempts: row.attempts.length,
    nextAt: iso(row.nextAt),
    possibleDuplicate: row.possibleDuplicate,
    templateRevision: row.templateRevision,
    payloadHash: row.sensitive ? null : (row.payloadHash?.toString("hex") ?? null),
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

export async function detailOf(
  { templates }: Pick<Services, "templates">,
  tx: Queryable,
  row: TaskRow,
): Promise<TaskDetail> {
  const history = await readHistory(tx, row.id);
  const stored = await readPayload(tx, row.id);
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
    message: (stored && (await readContent(tx, templates, stored))) ?? null,
  };
}

export function readTask(services: Pick<Services, "db" | "templates">, id: number): Promise<TaskDetail> {
  return services.db.transaction(
    async (tx) => {
      const [row] = await readTaskRows(tx, [id]);
      if (!row) throw notFound(`task ${id}`);
      return detailOf(services, tx, row);
    },
    { snapshot: true, byIndex: true },
  );
}
