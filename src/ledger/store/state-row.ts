// How a `Task` is stored in `task_states`. Its latest attempt has columns of its own, because nearly every task has just
// one, and a transition then rewrites only the fields that it changes. Earlier attempts are a JSON list.
import type { Attempt, Task } from "../model/task.js";
import { type Column, type ColumnTable, type ColumnType, columnsOf } from "./columns.js";

const TASK_FIELDS: ColumnTable<Exclude<keyof Task, "attempts">, Task> = {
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

function latest({ attempts }: Task): Attempt | undefined {
  return attempts.at(-1);
}

const ATTEMPT_FIELDS: ColumnTable<keyof Attempt, Task> = {
  id: ["attempt_id", "uuid", (task) => latest(task)?.id],
  provider: ["attempt_provider", "text", (task) => latest(task)?.provider],
  worker: ["attempt_worker", "text", (task) => latest(task)?.worker],
  from: ["attempt_from", "text", (task) => latest(task)?.from],
  replyTo: ["attempt_reply_to", "text", (task) => latest(task)?.replyTo],
  stream: ["attempt_stream", "text", (task) => latest(task)?.stream],
  startedAt: ["attempt_started_at", "time", (task) => latest(task)?.startedAt],
  status: ["attempt_status", "text", (task) => latest(task)?.status],
  reason: ["attempt_reason", "text", (task) => latest(task)?.reason],
  class: ["attempt_class", "text", (task) => latest(task)?.class],
  providerId: ["attempt_provider_id", "text", (task) => latest(task)?.providerId],
  acceptedAt: ["attempt_accepted_at", "time", (task) => latest(task)?.acceptedAt],
  lastReportAt: ["attempt_last_report_at", "time", (task) => latest(task)?.lastReportAt],
  reports: ["attempt_reports", "jsonb", (task) => JSON.stringify(latest(task)?.reports)],
  leaseEndedAt: ["attempt_lease_ended_at", "time", (task) => latest(task)?.leaseEndedAt],
  checks: ["attempt_checks", "int", (task) => latest(task)?.checks],
  emptyLookUps: ["attempt_empty_look_ups", "int", (task) => latest(task)?.emptyLookUps],
  crashed: ["attempt_crashed", "boolean", (task) => latest(task)?.crashed],
};

/** The id is first. */
export const STATE_COLUMNS: readonly Column<Task>[] = [
  ...columnsOf(TASK_FIELDS),
  ...columnsOf(ATTEMPT_FIELDS),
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
    const attempt: Record<string, unknown> = {};
    for (const [field, name] of ATTEMPT_COLUMN_NAMES) attempt[field] = columns[name] ?? undefined;
    attempts.push(attempt);
  }
  columns.attempts = attempts;
  return row;
}
