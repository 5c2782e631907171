// The tasks whose time has come, a page at a time, for the sweeps and for polling. These span tenants.
import type { Queryable, Transaction } from "../../db/database.js";
import type { Lane } from "../model/states.js";
import type { Task } from "../model/task.js";
import { queryTasks } from "./reader.js";
import type { RecentTasks, TaskVersion } from "./recent-tasks.js";
import { TASK_COLUMNS } from "./state-row.js";

const EXPIRED_LEASES = `
  select ${TASK_COLUMNS} from counterfoil.all_task_states s
  where state = 'in_flight' and next_at between counterfoil.queue_floor() and counterfoil.now()
  order by next_at limit $1 for update skip locked`;

const OF_EXPIRED_EVENTS = `
  select ${TASK_COLUMNS} from counterfoil.all_task_states s
  where state in ('queued', 'retry_wait') and expires_at <= counterfoil.now()
  order by expires_at limit $1 for update skip locked`;

const UNSENT_AT_HORIZON = `
  select ${TASK_COLUMNS} from counterfoil.all_task_states s
  where state in ('queued', 'retry_wait') and channel = $2 and lane = $3
    and waiting_since <= counterfoil.now() - $4 * interval '1 millisecond'
  order by waiting_since limit $1 for update skip locked`;

const UNCONFIRMED_AT_HORIZON = `
  select ${TASK_COLUMNS} from counterfoil.all_task_states s
  where state in ('accepted', 'uncertain') and channel = $2 and lane = $3
    and waiting_since <= counterfoil.now() - $4 * interval '1 millisecond'
  order by waiting_since limit $1 for update skip locked`;

const IN_RESUMED_BATCH = `
  select ${TASK_COLUMNS} from counterfoil.all_task_states s
  where reason = 'batch_paused' and (tenant, batch) = (select tenant, batch from counterfoil.resumed_batches limit 1)
  limit $1 for update skip locked`;

// It takes no lock: only one worker polls a provider, and the ledger checks each task's version when it writes.
const DUE_FOR_CHECK = `
  select to_json(array(
    select json_build_array(id, version, attempt_id) from counterfoil.all_task_states
    where state in ('accepted', 'uncertain') and provider = $1 and lane = $2
      and next_at between counterfoil.queue_floor() and counterfoil.now()
    order by next_at limit $3)) as due`;

const BY_ID = `select ${TASK_COLUMNS} from counterfoil.all_task_states s where id = any($1::bigint[])`;

export function lockExpiredLeases(tx: Transaction, limit: number): Promise<Task[]> {
  return queryTasks(tx, EXPIRED_LEASES, [limit]);
}

export function lockTasksOfExpiredEvents(tx: Transaction, limit: number): Promise<Task[]> {
  return queryTasks(tx, OF_EXPIRED_EVENTS, [limit]);
}

/** The unsent first, and then those that wait for a provider's word. */
export async function lockTasksPastHorizon(
  tx: Transaction,
  { channel, lane, horizonMs }: Pick<Task, "channel" | "lane"> & { horizonMs: number },
  limit: number,
): Promise<Task[]> {
  const unsent = await queryTasks(tx, UNSENT_AT_HORIZON, [limit, channel, lane, horizonMs]);
  return unsent.concat(await queryTasks(tx, UNCONFIRMED_AT_HORIZON, [limit - unsent.length, channel, lane, horizonMs]));
}

/** Tasks that still wait for a batch whose pause has been lifted. */
export function lockTasksOfResumedBatch(tx: Transaction, limit: number): Promise<Task[]> {
  return queryTasks(tx, IN_RESUMED_BATCH, [limit]);
}

/** The accepted and uncertain tasks that a provider should now be asked about, most overdue first. */
export async function readDueForCheck(
  db: Queryable,
  { provider, lane, limit }: { provider: string; lane: Lane; limit: number },
  recent: RecentTasks,
): Promise<Task[]> {
  const [{ due = [] } = {}] = await db.query<{ due: TaskVersion[] }>(DUE_FOR_CHECK, [provider, lane, limit]);
  const known = due.map((wanted) => recent.take(wanted));
  const missing = due.filter((_, index) => !known[index]).map(([id]) => id);
  const read = new Map(
    (missing.length > 0 ? await queryTasks(db, BY_ID, [missing]) : []).map((task) => [task.id, task]),
  );
  // One that has changed between the two reads may no longer be due, and if it is, the next pass finds it.
  return due.flatMap(
    ([id, version], index) => known[index] ?? (read.get(id)?.version === version ? (read.get(id) as Task) : []),
  );
}
