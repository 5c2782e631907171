// How a `Task` is stored in `task_states`. Its latest attempt has columns of its own, because nearly every task has just
// one, and a transition then rewrites only the fields that it changes. Earlier attempts are a JSON list.
import type { Attempt, Task } from "../model/task.js";
import type { Column, ColumnType } from "./columns.js";

type Columns<Field extends string> = Record<Field, [name: string, type: ColumnType]>;

const TASK_FIELDS: Columns<Exclude<keyof Task, "attempts">> = {
  id: ["id", "bigint"],
  tenant: ["tenant", "text"],
  version: ["version", "int"],
  channel: ["channel", "text"],
  lane: ["lane", "text"],
  batch: ["batch", "text"],
  talliedEvent: ["tallied_event", "text"],
  state: ["state", "text"],
  reason: ["reason", "text"],
  provider: ["provider", "text"],
  nextAt: ["next_at", "time"],
  dueAt: ["due_at", "time"],
  waitingSince: ["waiting_since", "time"],
  expiresAt: ["expires_at", "time"],
  closedAt: ["closed_at", "time"],
  metObjective: ["met_objective", "boolean"],
  possibleDuplicate: ["possible_duplicate", "boolean"],
  withdrawn: ["withdrawn", "text"],
  fallbackTaskId: ["fallback_task_id", "bigint"],
  roundStart: ["round_start", "int"],
};

const ATTEMPT_FIELDS: Columns<keyof Attempt> = {
  id: ["attempt_id", "uuid"],
  provider: ["attempt_provider", "text"],
  worker: ["attempt_worker", "text"],
  from: ["attempt_from", "text"],
  replyTo: ["attempt_reply_to", "text"],
  stream: ["attempt_stream", "text"],
  startedAt: ["attempt_started_at", "time"],
  status: ["attempt_status", "text"],
  reason: ["attempt_reason", "text"],
  class: ["attempt_class", "text"],
  providerId: ["attempt_provider_id", "text"],
  acceptedAt: ["attempt_accepted_at", "time"],
  lastReportAt: ["attempt_last_report_at", "time"],
  reports: ["attempt_reports", "jsonb"],
  leaseEndedAt: ["attempt_lease_ended_at", "time"],
  checks: ["attempt_checks", "int"],
  emptyLookUps: ["attempt_empty_look_ups", "int"],
  crashed: ["attempt_crashed", "boolean"],
};

/** The id is first. */
export const STATE_COLUMNS: readonly Column<Task>[] = [
  ...Object.entries(TASK_FIELDS).map(
    ([field, [name, type]]): Column<Task> => ({ name, type, of: (task) => task[field as keyof Task] }),
  ),
  ...Object.entries(ATTEMPT_FIELDS).map(([field, [name, type]]): Column<Task> => {
    const value = ({ attempts }: Task): unknown => attempts[attempts.length - 1]?.[field as keyof Attempt];
    return { name, type, of: type === "jsonb" ? (task) => JSON.stringify(value(task)) : value };
  }),
  { name: "attempt_count", type: "int", of: ({ attempts }) => attempts.length },
  {
    name: "earlier_attempts",
    type: "jsonb",
    of: ({ attempts }) => (attempts.length > 1 ? JSON.stringify(attempts.slice(0, -1)) : null),
  },
];

function selected([name, type]: [string, ColumnType]): string {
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
