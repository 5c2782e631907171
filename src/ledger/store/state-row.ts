// How a `Task` is stored in `task_states`. Its latest attempt has columns of its own, because nearly every task has just
// one, and a transition then rewrites only the fields that it changes. Earlier attempts are a JSON list.
import type { Attempt, Task } from "../model/task.js";
import { type Column, type ColumnTable, type ColumnType, columnsOf } from "./columns.js";

const TASK_FIELDS: ColumnTable<Omit<Task, "attempts">> = {
  id: ["id", "bigint", (task) => task.id],
  tenant: ["tenant", "text", (task) => task.tenant],
  version: ["version", "int", (task) => task.version],
  channel: ["channel", "text", (task) => task.channel],
  lane: ["lane", "text", (task) => task.lane],
  batch: ["batch", "text", (task) => task.batch],
  talliedEvent: ["tallied_event", "text", (task) => task.talliedEvent],
  state: ["state", "text", (task) => task.state],
  reason: ["reason", "text", (task) => task.reason],
  provider: ["provider", "text", (task) => task.provider],
  nextAt: ["next_at", "time", (task) => task.nextAt],
  dueAt: ["due_at", "time", (task) => task.dueAt],
  waitingSince: ["waiting_since", "time", (task) => task.waitingSince],
  expiresAt: ["expires_at", "time", (task) => task.expiresAt],
  closedAt: ["closed_at", "time", (task) => task.closedAt],
  metObjective: ["met_objective", "boolean", (task) => task.metObjective],
  possibleDuplicate: ["possible_duplicate", "boolean", (task) => task.possibleDuplicate],
  sensitive: ["sensitive", "boolean", (task) => task.sensitive],
  withdrawn: ["withdrawn", "text", (task) => task.withdrawn],
  fallbackTaskId: ["fallback_task_id", "bigint", (task) => task.fallbackTaskId],
  digestSize: ["digest_size", "int", (task) => task.digestSize],
  roundStart: ["round_start", "int", (task) => task.roundStart],
};

const ATTEMPT_FIELDS: ColumnTable<Attempt> = {
  id: ["attempt_id", "uuid", (attempt) => attempt.id],
  provider: ["attempt_provider", "text", (attempt) => attempt.provider],
  worker: ["attempt_worker", "text", (attempt) => attempt.worker],
  from: ["attempt_from", "text", (attempt) => attempt.from],
  replyTo: ["attempt_reply_to", "text", (attempt) => attempt.replyTo],
  stream: ["attempt_stream", "text", (attempt) => attempt.stream],
  startedAt: ["attempt_started_at", "time", (attempt) => attempt.startedAt],
  status: ["attempt_status", "text", (attempt) => attempt.status],
  reason: ["attempt_reason", "text", (attempt) => attempt.reason],
  class: ["attempt_class", "text", (attempt) => attempt.class],
  providerId: ["attempt_provider_id", "text", (attempt) => attempt.providerId],
  acceptedAt: ["attempt_accepted_at", "time", (attempt) => attempt.acceptedAt],
  lastReportAt: ["attempt_last_report_at", "time", (attempt) => attempt.lastReportAt],
  reports: ["attempt_reports", "jsonb", (attempt) => JSON.stringify(attempt.reports)],
  leaseEndedAt: ["attempt_lease_ended_at", "time", (attempt) => attempt.leaseEndedAt],
  checks: ["attempt_checks", "int", (attempt) => attempt.checks],
  emptyLookUps: ["attempt_empty_look_ups", "int", (attempt) => attempt.emptyLookUps],
  crashed: ["attempt_crashed", "boolean", (attempt) => attempt.crashed],
};

/** The id is first. */
export const STATE_COLUMNS: readonly Column<Task>[] = [
  ...columnsOf(TASK_FIELDS),
  ...columnsOf(ATTEMPT_FIELDS).map(
    ({ name, type, of }): Column<Task> => ({
      name,
      type,
      of: ({ attempts }) => (attempts.length > 0 ? of(attempts[attempts.length - 1] as Attempt) : null),
    }),
  ),
  { name: "attempt_count", type: "int", of: ({ attempts }) => attempts.length },
  {
    name: "earlier_attempts",
    type: "jsonb",
    of: ({ attempts }) => (attempts.length > 1 ? JSON.stringify(attempts.slice(0, -1)) : null),
  },
];

function selected([name, type]: [string, ColumnType, unknown]): string {
  return type === "time" ? `counterfoil.to_ms(s.${name})` : `s.${name}`;
}

/** The select list that `withAttempts` makes a `Task` of, from `counterfoil.all_task_states s`. */
export const TASK_COLUMNS: string = [
  ...Object.entries(TASK_FIELDS).map(([field, column]) => `${selected(column)} as "${field}"`),
  ...Object.values(ATTEMPT_FIELDS).map((column) => `${selected(column)} as ${column[0]}`),
  "s.earlier_attempts as attempts",
].join(", ");

const ATTEMPT_COLUMN_NAMES: [field: string, name: string][] = Object.entries(ATTEMPT_FIELDS).map(([field, [name]]) => [
  field,
  name,
]);

/** Completes a row that was read with `TASK_COLUMNS`, in place. */
export function withAttempts<Row extends Task>(row: Row): Row {
  const columns = row as Record<string, unknown>;
  const attempts = (columns.attempts ?? []) as unknown[];
  if (columns.attempt_id !== null) {
    const latest: Record<string, unknown> = {};
    for (const [field, name] of ATTEMPT_COLUMN_NAMES) latest[field] = columns[name] ?? undefined;
    attempts.push(latest);
  }
  columns.attempts = attempts;
  return row;
}
