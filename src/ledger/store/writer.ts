import type { Queryable, Transaction } from "../../db/database.js";
import { storableText } from "../../db/text.js";
import { together } from "../../db/together.js";
import { sparse } from "../../db/values.js";
import { type Decision, MAX_DETAIL_LENGTH } from "../model/commands.js";
import type { Task } from "../model/task.js";
import { toStored } from "./attempt-format.js";
import { TallyDeltas } from "./tallies.js";

/** One task's decisions in one write. */
export interface Change {
  /** Null for a new task. */
  before: Task | null;
  after: Task;
  decisions: Decision[];
}

// Here and below, `unnest` is in the select list: in `from`, each column would first be copied to a temporary store.
const INSERT_STATES = `
  insert into counterfoil.task_states (id, version, channel, lane, batch, tallied_event, state, reason, provider, next_at,
    due_at, waiting_since, expires_at, closed_at, met_objective, fallback_task_id, attempts, possible_duplicate, round_start)
  select unnest($1::bigint[]), unnest($2::int[]), unnest($3::text[]), unnest($4::text[]), unnest($5::text[]),
    unnest($6::text[]), unnest($7::text[]), unnest($8::text[]), unnest($9::text[]),
    counterfoil.from_ms(unnest($10::bigint[])), counterfoil.from_ms(unnest($11::bigint[])),
    counterfoil.from_ms(unnest($12::bigint[])), counterfoil.from_ms(unnest($13::bigint[])),
    counterfoil.from_ms(unnest($14::bigint[])), unnest($15::boolean[]), unnest($16::bigint[]),
    unnest(string_to_array($17, E'\\n'))::json, false, 0`;

// The version proves that the decision was made on the task as it still is.
const UPDATE_STATES = `
  with updated as (
    update counterfoil.task_states s
    set version = new.version, state = new.state, reason = new.reason, provider = new.provider,
      next_at = counterfoil.from_ms(new.next_at), due_at = counterfoil.from_ms(new.due_at),
      waiting_since = counterfoil.from_ms(new.waiting_since), expires_at = counterfoil.from_ms(new.expires_at),
      closed_at = counterfoil.from_ms(new.closed_at), met_objective = new.met_objective,
      possible_duplicate = new.possible_duplicate, withdrawn = new.withdrawn, round_start = new.round_start,
      attempts = new.attempts::json
    from (
      select unnest($1::bigint[]) as id, unnest($2::int[]) as old_version, unnest($3::int[]) as version,
        unnest($4::text[]) as state, unnest($5::text[]) as reason, unnest($6::text[]) as provider,
        unnest($7::bigint[]) as next_at, unnest($8::bigint[]) as due_at, unnest($9::bigint[]) as waiting_since,
        unnest($10::bigint[]) as expires_at, unnest($11::bigint[]) as closed_at, unnest($12::boolean[]) as met_objective,
        unnest($13::boolean[]) as possible_duplicate, unnest($14::text[]) as withdrawn, unnest($15::int[]) as round_start,
        unnest(string_to_array($16, E'\\n')) as attempts) new
    where s.id = new.id and s.version = new.old_version
    returning s.id)
  select coalesce(json_agg(id), '[]') as ids from updated`;

const APPEND_HISTORY = `
  insert into counterfoil.history (at, worker, task_id, version, state, reason, attempt, attempt_id, provider_id,
    source, code, detail, actor)
  select counterfoil.from_ms($1), $2, unnest($3::bigint[]), unnest($4::int[]), unnest($5::text[]), unnest($6::text[]),
    unnest($7::int[]), unnest($8::uuid[]), unnest($9::text[]), unnest($10::text[]), unnest($11::text[]),
    unnest($12::text[]), unnest($13::text[])`;

function columns<Key extends keyof Task>(tasks: Task[], keys: Key[]): Task[Key][][] {
  return keys.map((key) => sparse(tasks.map((task) => task[key])));
}

/** A line each: JSON has no raw line breaks, and this spares escaping every quote in it. */
function attemptLines(tasks: Task[]): string {
  return tasks.map(({ attempts }) => JSON.stringify(attempts.map(toStored))).join("\n");
}

export async function insertStates(tx: Queryable, changes: Change[]): Promise<void> {
  const tasks = changes.map(({ after }) => after);
  await tx.query(INSERT_STATES, [
    ...columns(tasks, ["id", "version", "channel", "lane", "batch", "talliedEvent", "state", "reason", "provider"]),
    ...columns(tasks, ["nextAt", "dueAt", "waitingSince", "expiresAt", "closedAt", "metObjective", "fallbackTaskId"]),
    attemptLines(tasks),
  ]);
}

/** Gives the ids of the tasks that had not changed since they were read. */
export async function updateStates(tx: Queryable, changes: Change[]): Promise<Set<number>> {
  const ordered = changes.toSorted((a, b) => a.after.id - b.after.id);
  const tasks = ordered.map(({ after }) => after);
  const [updated] = await tx.query<{ ids: number[] }>(UPDATE_STATES, [
    tasks.map(({ id }) => id),
    ordered.map(({ before }) => before?.version),
    ...columns(tasks, ["version", "state", "reason", "provider", "nextAt", "dueAt", "waitingSince", "expiresAt"]),
    ...columns(tasks, ["closedAt", "metObjective", "possibleDuplicate", "withdrawn", "roundStart"]),
    attemptLines(tasks),
  ]);
  return new Set(updated?.ids);
}

type Line = Required<Pick<Decision, "task" | "entry">>;

function linesOf(changes: Change[]): Line[] {
  const lines: Line[] = [];
  for (const { decisions } of changes)
    for (const decision of decisions) if (decision.entry) lines.push(decision as Line);
  return lines;
}

function deltasOf(changes: Change[]): TallyDeltas {
  const deltas = new TallyDeltas();
  for (const { before, after } of changes) deltas.move(before, after);
  return deltas;
}

/** Writes the history and the counts that go with changed states. */
export async function appendEvidence(tx: Transaction, changes: Change[], worker: string): Promise<void> {
  await together([appendHistory(tx, linesOf(changes), worker), deltasOf(changes).write(tx)]);
}

async function appendHistory(tx: Transaction, rows: Line[], worker: string): Promise<void> {
  if (rows.length === 0) return;
  await tx.query(APPEND_HISTORY, [
    tx.now,
    worker,
    rows.map(({ task }) => task.id),
    rows.map(({ task }) => task.version),
    rows.map(({ task }) => task.state),
    rows.map(({ entry }) => entry.reason),
    sparse(rows.map(({ entry }) => entry.attempt)),
    sparse(rows.map(({ entry }) => entry.attemptId)),
    sparse(rows.map(({ entry }) => entry.providerId)),
    sparse(rows.map(({ entry }) => entry.source)),
    sparse(rows.map(({ entry }) => entry.code)),
    sparse(rows.map(({ entry }) => (entry.detail ? storableText(entry.detail, MAX_DETAIL_LENGTH) : null))),
    sparse(rows.map(({ entry }) => entry.actor)),
  ]);
}
