// The `tasks` row: who a task is for, and the message that it sends. Its state is in `task_states`.
// To add a column, add its field to one of the two interfaces here, and its line to the table below that interface.
import type { Queryable, Transaction } from "../../db/database.js";
import type { Channel } from "../../providers/adapter.js";
import type { Task } from "../model/task.js";
import { type Column, type ColumnTable, columnsOf, insertStatement, Parameters, valuesOf } from "./columns.js";

/** The part that never changes. */
export interface TaskIdentity {
  id: number;
  tenant: string;
  eventId: string;
  recipientId: string;
  /** For a cc or bcc, the recipient whose email it copies. */
  copyOf: string | null;
  channel: Channel;
  /** How many tasks this recipient got for this event, with the copies of their email. */
  siblingCount: number;
  batch: string | null;
  tallied: boolean;
  /** For search. Only the first of a recipient's tasks has it. */
  orderId: string | null;
  queuedAt: number;
}

const IDENTITY: ColumnTable<keyof TaskIdentity, NewTaskRow> = {
  id: ["id", "bigint", (task) => task.id],
  tenant: ["tenant", "text", (task) => task.tenant],
  eventId: ["event_id", "text", (task) => task.eventId],
  recipientId: ["recipient_id", "text", (task) => task.recipientId],
  copyOf: ["copy_of", "text", (task) => task.copyOf],
  channel: ["channel", "text", (task) => task.channel],
  siblingCount: ["sibling_count", "int", (task) => task.siblingCount],
  batch: ["batch", "text", (task) => task.batch],
  tallied: ["tallied", "boolean", (task) => task.tallied],
  orderId: ["order_id", "text", (task) => task.orderId],
  queuedAt: ["queued_at", "time", (task) => task.queuedAt],
};

/** The part that a replay, a re-decision or a change of address may replace. */
export interface StoredMessage {
  category: string;
  templateRevision: number | null;
  /** Normalised. An unusable one is kept as it was given, so that support can find it. */
  address: string | null;
  addressHash: Buffer | null;
  /** The address is a guard's, and not the recipient's. */
  redirected: boolean;
  /** The From or number that its event or brand gave it. Null when the settings decide, at each attempt. */
  ownFrom: string | null;
  timeZone: string | null;
  /** The opt-in came from the stored recipient, so it can be withdrawn there. */
  needsStoredOptIn: boolean;
  /** The content, as JSON. */
  payload: string | null;
  payloadHash: Buffer | null;
  sizeBytes: number;
}

const MESSAGE: ColumnTable<keyof StoredMessage, { message: StoredMessage }> = {
  category: ["category", "text", ({ message }) => message.category],
  templateRevision: ["template_revision", "int", ({ message }) => message.templateRevision],
  address: ["address", "text", ({ message }) => message.address],
  addressHash: ["address_hash", "bytea", ({ message }) => message.addressHash],
  redirected: ["redirected", "boolean", ({ message }) => message.redirected],
  ownFrom: ["own_from", "text", ({ message }) => message.ownFrom],
  timeZone: ["time_zone", "text", ({ message }) => message.timeZone],
  needsStoredOptIn: ["needs_stored_opt_in", "boolean", ({ message }) => message.needsStoredOptIn],
  payload: ["payload", "line", ({ message }) => message.payload],
  payloadHash: ["payload_hash", "bytea", ({ message }) => message.payloadHash],
  sizeBytes: ["size_bytes", "int", ({ message }) => message.sizeBytes],
};

export interface NewTaskRow extends TaskIdentity {
  message: StoredMessage;
}

export interface Rewrite {
  task: Task;
  message: StoredMessage;
}

const MESSAGE_COLUMNS = columnsOf(MESSAGE);
const INSERTED_COLUMNS = [...columnsOf(IDENTITY), ...MESSAGE_COLUMNS];
const REWRITE_COLUMNS: Column<Rewrite>[] = [
  { name: "id", type: "bigint", of: ({ task }) => task.id },
  { name: "version", type: "int", of: ({ task }) => task.version },
  { name: "attempts", type: "int", of: ({ task }) => task.attempts.length },
  ...MESSAGE_COLUMNS,
];

/** The select list that reads a `StoredMessage`, less these fields, from a task `t`. */
export function selectMessage(...without: (keyof StoredMessage)[]): string {
  return Object.entries(MESSAGE)
    .filter(([field]) => !without.includes(field as keyof StoredMessage))
    .map(([field, [name]]) => `t.${name} as "${field}"`)
    .join(", ");
}

const RESERVE_IDS = `
  select coalesce(json_agg(nextval('counterfoil.task_ids')), '[]') as ids from generate_series(1, $1::int)`;

const READ_MESSAGE = `select ${selectMessage()} from counterfoil.tasks t where id = $1`;

const READ_REVISIONS =
  "select id, template_revision as revision from counterfoil.all_tasks where id = any($1::bigint[])";

// Both parts see the table as it was before the statement, so the copy is of the old values.
const rewriteStatement = (newValues: string, isReplay: string): string => `
  with new as (select ${newValues}), kept as (
    insert into counterfoil.superseded_messages
      (task_id, version, last_attempt, template_revision, address, address_hash, payload, payload_hash)
    select id, new.version, new.attempts, t.template_revision, t.address, t.address_hash, t.payload, t.payload_hash
    from new join counterfoil.all_tasks t using (id)
    where t.address <> new.address or t.payload_hash is distinct from coalesce(new.payload_hash, '') and t.payload_hash is not null)
  update counterfoil.all_tasks t
  set ${MESSAGE_COLUMNS.map(({ name }) => `${name} = new.${name}`).join(", ")},
    replayed_at = case when ${isReplay} then counterfoil.now() else replayed_at end
  from new where t.id = new.id`;

export async function reserveTaskIds(tx: Transaction, count: number): Promise<number[]> {
  return (await tx.query<{ ids: number[] }>(RESERVE_IDS, [count]))[0]?.ids ?? [];
}

/** There is no "on conflict": a pending row and its tasks change in one transaction, so a clash is a fault. */
export async function insertTasks(tx: Transaction, rows: NewTaskRow[]): Promise<void> {
  if (rows.length > 0) await tx.query(...insertStatement("counterfoil.all_tasks", INSERTED_COLUMNS, rows));
}

export async function readTemplateRevisions(db: Queryable, ids: number[]): Promise<Map<number, number | null>> {
  const rows = await db.query<{ id: number; revision: number | null }>(READ_REVISIONS, [ids]);
  return new Map(rows.map(({ id, revision }) => [id, revision]));
}

/** The task must exist. */
export async function readStoredMessage(db: Queryable, taskId: number): Promise<StoredMessage> {
  return (await db.query<StoredMessage>(READ_MESSAGE, [taskId]))[0] as StoredMessage;
}

/** Gives each task a new message, and keeps the one that it had. The tasks must be locked. */
export async function rewriteTasks(
  tx: Transaction,
  rewrites: Rewrite[],
  { isReplay }: { isReplay: boolean },
): Promise<void> {
  if (rewrites.length === 0) return;
  const parameters = new Parameters();
  const newValues = REWRITE_COLUMNS.map(
    (column) => `${parameters.each(column.type, valuesOf(column, rewrites))} as ${column.name}`,
  );
  await tx.query(rewriteStatement(newValues.join(", "), parameters.shared("boolean", isReplay)), parameters.values);
}
