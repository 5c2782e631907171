// Removes one person from tasks and their history.
import type { Queryable } from "../../db/database.js";
import { BLOCK_SIZE } from "./history.js";

const LOCK_PENDING = "select from counterfoil.pending where recipient_id = $1 for update";

// The address's hash stays, so that a late bounce or complaint still suppresses it.
const ERASE_TASKS = `
  with replaced as (
    update counterfoil.superseded_messages set address = null, payload = null where task_id = any($1::bigint[]))
  update counterfoil.tasks set address = null, payload = null, time_zone = null, order_id = null,
    erased_at = counterfoil.now()
  where id = any($1::bigint[]) and erased_at is null`;

// A line with a detail or an actor is stored for its task alone, so changing it touches no other task's history.
const LINES_OF_TASKS = `
  block = any(array(select distinct id / ${BLOCK_SIZE} from unnest($1::bigint[]) id)) and task_ids[1] = any($1::bigint[])`;

const ERASE_DETAILS = `update counterfoil.history_groups set detail = null where detail is not null and ${LINES_OF_TASKS}`;

const ERASE_ACTORS_OF_TASKS = `
  update counterfoil.history_groups set actor = regexp_replace(actor, $2, $3, 'g') where actor ~ $2 and ${LINES_OF_TASKS}`;

const ERASE_OPERATORS_WORDS = `
  update counterfoil.history_groups
  set actor = regexp_replace(actor, $1, $2, 'g'), detail = regexp_replace(detail, $1, $2, 'g')
  where actor is not null and concat_ws(' ', actor, detail) ~ $1
    and exists (select from counterfoil.task_states where id = task_ids[1])`;

const RENAME = `
  with pending as (update counterfoil.pending set recipient_id = $3 where event_id = any($1::text[]) and recipient_id = $2),
    copies as (update counterfoil.tasks set copy_of = $3 where event_id = any($1::text[]) and copy_of = $2)
  update counterfoil.tasks set recipient_id = $3 where event_id = any($1::text[]) and recipient_id = $2`;

/** Waits for a page that is expanding this recipient, so that its tasks are seen, and keeps any other page from starting. */
export async function lockPendingOf(tx: Queryable, recipientId: string): Promise<void> {
  await tx.query(LOCK_PENDING, [recipientId]);
}

export async function eraseTasks(tx: Queryable, taskIds: number[]): Promise<void> {
  await tx.query(ERASE_TASKS, [taskIds]);
  await tx.query(ERASE_DETAILS, [taskIds]);
}

export async function renameRecipientInTasks(
  tx: Queryable,
  eventIds: string[],
  from: string,
  to: string,
): Promise<void> {
  await tx.query(RENAME, [eventIds, from, to]);
}

export async function eraseActors(tx: Queryable, taskIds: number[], pattern: string, mark: string): Promise<void> {
  await tx.query(ERASE_ACTORS_OF_TASKS, [taskIds, pattern, mark]);
}

/** Covers every task. It reads the whole history, so call it only when there is something to find. */
export async function eraseOperatorsWords(tx: Queryable, pattern: string, mark: string): Promise<void> {
  await tx.query(ERASE_OPERATORS_WORDS, [pattern, mark]);
}
