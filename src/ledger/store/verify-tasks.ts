// Everything that is stored of a page of tasks, of every tenant, for `verify` to check.

import type { Queryable } from "../../db/database.js";
import type { Reason } from "../model/reasons.js";
import type { State } from "../model/states.js";
import type { Task } from "../model/task.js";
import { queryTasks, TASK_COLUMNS } from "./reader.js";

const PAGE_SIZE = 1_000;
const PAGE_BYTES = 16 * 1024 * 1024;

// A page is a range of ids, so that it also holds the rows whose task has gone. The last page has no end.
const PAGE_END = `
  select min(id) as id from (
    select id, count(*) over (order by id) as tasks, sum(bytes) over (order by id) as bytes
    from (select id, octet_length(payload) as bytes from counterfoil.all_tasks where id > $1 order by id limit $2) head
  ) page where tasks = $2 or bytes >= $3`;

const READ_TASKS = `
  select t.tenant, t.id, t.event_id as "eventId", t.recipient_id as "recipientId", t.address, t.address_hash as "addressHash",
    t.payload, t.payload_hash as "payloadHash", t.erased_at is not null as erased,
    (select true from counterfoil.all_event_recipients r
      where (r.tenant, r.event_id, r.recipient_id) = (t.tenant, t.event_id, t.recipient_id)) as "inAudience",
    (select json_agg(json_build_array(version, state, reason, attempt_id) order by version)
      from counterfoil.history where task_id = t.id) as history
  from counterfoil.all_tasks t where t.id > $1 and t.id <= $2 order by t.id`;

const READ_STATES = `select ${TASK_COLUMNS} from counterfoil.all_task_states s where s.id > $1 and s.id <= $2`;

const READ_SUPERSEDED = `
  select task_id as id, version, address, address_hash as "addressHash", payload, payload_hash as "payloadHash"
  from counterfoil.superseded_messages where task_id > $1 and task_id <= $2`;

const TASKS_WITH_HISTORY =
  "select distinct task_id as id from counterfoil.history where task_id > $1 and task_id <= $2";

export interface Stored {
  id: number;
  address: string | null;
  addressHash: Buffer | null;
  payload: string | null;
  payloadHash: Buffer | null;
}

export interface Decided extends Stored {
  tenant: string;
  eventId: string;
  recipientId: string;
  erased: boolean;
  inAudience: boolean | null;
  history: Line[] | null;
}

export type Line = [version: number, state: State, reason: Reason, attemptId: string | null];

export interface TaskPage {
  tasks: Map<number, Decided>;
  states: Map<number, Task>;
  superseded: (Stored & { version: number })[];
  withHistory: { id: number }[];
  /** Null on the last page. */
  lastId: number | null;
}

export async function readTaskPage(db: Queryable, afterId: string): Promise<TaskPage> {
  const [end] = await db.query<{ id: number | null }>(PAGE_END, [afterId, PAGE_SIZE, PAGE_BYTES]);
  const range = [afterId, end?.id ?? Number.MAX_SAFE_INTEGER];
  return {
    tasks: new Map((await db.query<Decided>(READ_TASKS, range)).map((task) => [task.id, task])),
    states: new Map((await queryTasks(db, READ_STATES, range)).map((task) => [task.id, task])),
    superseded: await db.query(READ_SUPERSEDED, range),
    withHistory: await db.query(TASKS_WITH_HISTORY, range),
    lastId: end?.id ?? null,
  };
}
