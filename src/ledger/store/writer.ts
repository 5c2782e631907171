import type { Queryable, Transaction } from "../../db/database.js";
import { together } from "../../db/together.js";
import type { Decision } from "../model/commands.js";
import type { Task } from "../model/task.js";
import { rememberProviderIds } from "./attempt-keys.js";
import { type Column, insertStatement, Parameters, sharedValue, valuesOf } from "./columns.js";
import { appendHistory, type HistoryLine } from "./history.js";
import { STATE_COLUMNS } from "./state-row.js";
import { TallyDeltas } from "./tally-deltas.js";

/** One task's decisions in one write. */
export interface Change {
  /** Null for a new task. */
  before: Task | null;
  after: Task;
  decisions: Decision[];
}

export async function insertStates(tx: Queryable, changes: Change[]): Promise<void> {
  if (changes.length === 0) return;
  const tasks = changes.map(({ after }) => after);
  await tx.query(...insertStatement("counterfoil.all_task_states", STATE_COLUMNS, tasks));
}

function hasChanged({ of }: Column<Task>, changes: Change[]): boolean {
  for (const { before, after } of changes) if (of(before as Task) !== of(after)) return true;
  return false;
}

/**
 * Writes the columns that differ from what was read, and gives the ids of the tasks that it wrote. A task whose version
 * has moved is left alone, because the decision was made on a task that no longer exists in that form.
 */
export async function updateStates(tx: Queryable, changes: Change[]): Promise<Set<number>> {
  const ordered = changes.toSorted((a, b) => a.after.id - b.after.id);
  const before = ordered.map((change) => change.before as Task);
  const after = ordered.map((change) => change.after);
  const parameters = new Parameters();
  const ids = parameters.each(
    "bigint",
    before.map(({ id }) => id),
  );
  const versions = parameters.each(
    "int",
    before.map(({ version }) => version),
  );
  const perTask = [`${ids} as id`, `${versions} as read_version`];
  const conditions = ["s.id = new.id", "s.version = new.read_version"];
  // A restored database can give out an id and a version again, but never an attempt's id.
  const attemptIds = before.map(({ attempts }) => attempts.at(-1)?.id);
  if (attemptIds.some(Boolean)) {
    perTask.push(`${parameters.each("uuid", attemptIds)} as read_attempt`);
    conditions.push("s.attempt_id is not distinct from new.read_attempt");
  }
  // After a restore, the same attempt can also reach the same version in another way, such as by an expired lease in
  // place of an answer. Comparing the reason tells the two apart.
  const reasonOf = ({ reason }: Task): string => reason;
  const sharedReason = sharedValue({ of: reasonOf }, before);
  const readReason = sharedReason
    ? parameters.shared("text", sharedReason)
    : parameters.each("text", before.map(reasonOf));
  perTask.push(`${readReason} as read_reason`);
  // Given a plain `=`, Postgres may start from the index by reason, and go through the page for each task of a backlog.
  conditions.push("s.reason is not distinct from new.read_reason");
  const assignments: string[] = [];
  for (const column of STATE_COLUMNS) {
    const { name, type } = column;
    if (!hasChanged(column, ordered)) continue;
    const shared = sharedValue(column, after);
    if (shared === undefined) perTask.push(`${parameters.each(type, valuesOf(column, after))} as ${name}`);
    assignments.push(`${name} = ${shared === undefined ? `new.${name}` : parameters.shared(type, shared)}`);
  }
  const update = `
    with updated as (
      update counterfoil.all_task_states s set ${assignments.join(", ")}
      from (select ${perTask.join(", ")}) new
      where ${conditions.join(" and ")}
      returning s.id)
    select coalesce(json_agg(id), '[]') as ids from updated`;
  const [updated] = await tx.query<{ ids: number[] }>(update, parameters.values);
  return new Set(updated?.ids);
}

/** Writes what goes with changed states: their history, their counts, and the provider ids that lead back to them. */
export async function appendEvidence(tx: Transaction, changes: Change[], worker: string): Promise<void> {
  const lines: HistoryLine[] = [];
  const deltas = new TallyDeltas();
  for (const { before, after, decisions } of changes) {
    deltas.move(before, after);
    for (const decision of decisions) if (decision.entry) lines.push(decision as HistoryLine);
  }
  await together([appendHistory(tx, lines, worker), rememberProviderIds(tx, lines), deltas.write(tx)]);
}
