// History is stored in groups: one row holds the same line for up to 64 tasks with neighbouring ids, which is a "block".
// A page of tasks thus writes a few rows and index entries. The view `counterfoil.history` has a row for each line.
import type { Queryable, Transaction } from "../../db/database.js";
import { storableText } from "../../db/text.js";
import { type Decision, MAX_DETAIL_LENGTH } from "../model/commands.js";

export type HistoryLine = Required<Pick<Decision, "task" | "entry">>;

/** The migration that made `history_groups` has this number too. */
export const BLOCK_SIZE = 64;

interface Group {
  block: number;
  /** The first of its lines. The others differ only in their task. */
  line: HistoryLine;
  taskIds: number[];
}

const APPEND = `
  insert into counterfoil.history_groups
    (at, worker, block, version, state, reason, attempt, learned_provider_id, source, code, detail, actor, task_ids)
  select counterfoil.from_ms($1), $2, * from json_to_recordset($3::text::json) as line (
    block bigint, version int, state text, reason text, attempt int, "learnedProviderId" boolean, source text, code text,
    detail text, actor text, "taskIds" bigint[])`;

// A group also holds other tasks' lines, so it goes only with the last of them.
const REMOVE = `
  with removed as (
    select id / ${BLOCK_SIZE} as block, array_agg(id) as ids from unnest($1::bigint[]) id group by 1
  ), emptied as (
    delete from counterfoil.history_groups g using removed where g.block = removed.block and g.task_ids <@ removed.ids)
  update counterfoil.history_groups g set task_ids = array(select id from unnest(g.task_ids) id where id <> all(removed.ids))
  from removed where g.block = removed.block and g.task_ids && removed.ids and not g.task_ids <@ removed.ids`;

// Two removals that each saw the other's tasks still in a group would leave that group behind, so they take turns.
const LOCK_FOR_REMOVAL = "select pg_advisory_xact_lock('counterfoil.history_groups'::regclass::oid::int, 0)";

/** A line with free text in it is never grouped, so that erasure can change it for one task alone. */
function isSameLine({ task, entry }: HistoryLine, other: HistoryLine): boolean {
  return (
    task.version === other.task.version &&
    task.state === other.task.state &&
    entry.reason === other.entry.reason &&
    entry.attempt === other.entry.attempt &&
    entry.source === other.entry.source &&
    entry.code === other.entry.code &&
    (entry.providerId === undefined) === (other.entry.providerId === undefined) &&
    !(entry.detail || entry.actor || other.entry.detail || other.entry.actor)
  );
}

/** A loop, because `find` would make a closure for every line of history. */
function groupOf(groups: Group[], line: HistoryLine): Group | undefined {
  for (const group of groups) if (isSameLine(group.line, line)) return group;
  return undefined;
}

function grouped(lines: HistoryLine[]): Group[] {
  const byBlock = new Map<number, Group[]>();
  for (const line of lines) {
    const block = Math.floor(line.task.id / BLOCK_SIZE);
    const groups = byBlock.get(block) ?? [];
    if (groups.length === 0) byBlock.set(block, groups);
    const group = groupOf(groups, line);
    if (group) group.taskIds.push(line.task.id);
    else groups.push({ block, line, taskIds: [line.task.id] });
  }
  return [...byBlock.values()].flat();
}

export async function appendHistory(tx: Transaction, lines: HistoryLine[], worker: string): Promise<void> {
  if (lines.length === 0) return;
  const rows = grouped(lines).map(({ block, line: { task, entry }, taskIds }) => ({
    block,
    version: task.version,
    state: task.state,
    reason: entry.reason,
    attempt: entry.attempt,
    learnedProviderId: entry.providerId !== undefined,
    source: entry.source,
    code: entry.code?.toWellFormed(),
    detail: entry.detail ? storableText(entry.detail, MAX_DETAIL_LENGTH) : undefined,
    actor: entry.actor?.toWellFormed(),
    taskIds,
  }));
  await tx.query(APPEND, [tx.now, worker, JSON.stringify(rows)]);
}

/** For tasks that are being deleted. */
export async function removeHistory(tx: Queryable, taskIds: readonly number[]): Promise<void> {
  await tx.query(LOCK_FOR_REMOVAL);
  await tx.query(REMOVE, [taskIds]);
}
