// From the ids that a provider knows a message by, back to its task. These span tenants, as providers do.
import type { Queryable } from "../../db/database.js";
import { taskIdIn } from "../model/attempt-id.js";
import type { HistoryLine } from "./history.js";

const REMEMBER_PROVIDER_IDS = `
  insert into counterfoil.provider_ids (provider_id, task_id) select unnest($1::text[]), unnest($2::bigint[])`;

const BY_PROVIDER_ID = `
  select provider_id as key, task_id as "taskId" from counterfoil.provider_ids where provider_id = any($1::text[])`;

const BY_OLDER_ATTEMPT_ID = `
  select attempt_id as key, task_id as "taskId" from counterfoil.older_attempt_ids where attempt_id = any($1::uuid[])`;

const FORGET = `
  with attempts as materialized (
    select id as task_id, attempt_id, attempt_provider_id as provider_id
    from counterfoil.all_task_states where id = any($1::bigint[])
    union all
    select id, (attempt ->> 'id')::uuid, attempt ->> 'providerId'
    from counterfoil.all_task_states, jsonb_array_elements(earlier_attempts) attempt where id = any($1::bigint[])
  ), older as (
    delete from counterfoil.older_attempt_ids where attempt_id = any(array(select attempt_id from attempts)))
  delete from counterfoil.provider_ids known using attempts
  where known.provider_id = attempts.provider_id and known.task_id = attempts.task_id`;

export interface TaskKey {
  /** The provider id or attempt id that was looked for. */
  key: string;
  taskId: number;
}

export async function rememberProviderIds(tx: Queryable, lines: HistoryLine[]): Promise<void> {
  const learned = lines.filter(({ entry }) => entry.providerId !== undefined);
  if (learned.length === 0) return;
  await tx.query(REMEMBER_PROVIDER_IDS, [
    learned.map(({ entry }) => entry.providerId),
    learned.map(({ task }) => task.id),
  ]);
}

/** Two providers may use the same id, so one id can give several tasks. */
export async function findByProviderIds(db: Queryable, providerIds: readonly string[]): Promise<TaskKey[]> {
  return providerIds.length > 0 ? db.query<TaskKey>(BY_PROVIDER_ID, [providerIds]) : [];
}

/** Takes UUIDs. Anyone can make up one that names a task, so the caller checks that the task has that attempt. */
export async function findByAttemptIds(db: Queryable, attemptIds: readonly string[]): Promise<TaskKey[]> {
  const found: TaskKey[] = [];
  const older: string[] = [];
  for (const key of attemptIds) {
    const taskId = taskIdIn(key);
    if (taskId === undefined) older.push(key);
    else found.push({ key, taskId });
  }
  return older.length > 0 ? found.concat(await db.query<TaskKey>(BY_OLDER_ATTEMPT_ID, [older])) : found;
}

/** Call it before the tasks' states are deleted, because it reads their attempts. */
export async function forgetAttemptKeys(tx: Queryable, taskIds: readonly number[]): Promise<void> {
  await tx.query(FORGET, [taskIds]);
}
