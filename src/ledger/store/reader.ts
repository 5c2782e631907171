import type { Queryable, Transaction } from "../../db/database.js";
import type { Task } from "../model/task.js";
import { TASK_COLUMNS, withAttempts } from "./state-row.js";

// The `|| ''` keeps the planner on the primary key, and off the indexes that begin with the tenant.
const LOCK_TASKS = `
  select ${TASK_COLUMNS} from counterfoil.all_task_states s 
  where s.id = any($1::bigint[]) and ($2 = '*' or s.tenant || '' = $2) order by s.id for update`;

/** Runs a statement that selects `TASK_COLUMNS`, and perhaps more. */
export async function queryTasks<Row extends Task = Task>(
  db: Queryable,
  sql: string,
  parameters: unknown[],
): Promise<Row[]> {
  return (await db.query<Row>(sql, parameters)).map(withAttempts);
}

/** Finds only those of the transaction's tenant. It locks in id order, or writers whose pages overlap would deadlock. */
export function lockTasks(tx: Transaction, ids: readonly number[]): Promise<Task[]> {
  return queryTasks(tx, LOCK_TASKS, [ids, tx.tenant]);
}
