import type { Queryable, Transaction } from "../../db/database.js";
import type { Task } from "../model/task.js";
import { fromStored, type StoredAttempt } from "./attempt-format.js";

/** The select list that `queryTasks` reads as a `Task`, from `counterfoil.task_states s`. */
export const TASK_COLUMNS = `
  s.id, s.version, s.channel, s.lane, s.batch, s.tallied_event as "talliedEvent", s.state, s.reason, s.provider,
  counterfoil.to_ms(s.next_at) as "nextAt", counterfoil.to_ms(s.due_at) as "dueAt",
  counterfoil.to_ms(s.waiting_since) as "waitingSince", counterfoil.to_ms(s.expires_at) as "expiresAt",
  counterfoil.to_ms(s.closed_at) as "closedAt", s.met_objective as "metObjective",
  s.possible_duplicate as "possibleDuplicate", s.withdrawn, s.fallback_task_id as "fallbackTaskId",
  s.round_start as "roundStart", s.attempts`;

const LOCK_TASKS = `
  select ${TASK_COLUMNS} from counterfoil.task_states s where s.id = any($1::bigint[]) order by s.id for update`;

/** Runs a statement that selects `TASK_COLUMNS`, and perhaps more. */
export async function queryTasks<Row extends Task = Task>(
  db: Queryable,
  sql: string,
  parameters: unknown[],
): Promise<Row[]> {
  const rows = await db.query<Row>(sql, parameters);
  for (const row of rows) row.attempts = (row.attempts as unknown as StoredAttempt[]).map(fromStored);
  return rows;
}

/** In id order: overlapping writers deadlock otherwise. */
export function lockTasks(tx: Transaction, ids: readonly number[]): Promise<Task[]> {
  return queryTasks(tx, LOCK_TASKS, [ids]);
}
