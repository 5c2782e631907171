// Everything that is stored of a page of tasks, of every tenant, for `verify` to check.

import type { Queryable } from "../../db/database.js";
import type { Reason } from "../model/reasons.js";
import type { State } from "../model/states.js";
import type { Task } from "../model/task.js";
import { BLOCK_SIZE } from "./history.js";
import { queryTasks } from "./reader.js";
import { TASK_COLUMNS } from "./state-row.js";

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
      where (r.tenant, r.event_id, r.recipient_id) = (t.tenant, t.event_id, coalesce(t.copy_of, t.recipient_id))) as "inAudience"
  from counterfoil.all_tasks t where t.id > $1 and t.id <= $2 order by t.id`;

const READ_STATES = `select ${TASK_COLUMNS} from counterfoil.all_task_states s where s.id > $1 and s.id <= $2`;

const READ_SUPERSEDED = `
  select task_id as id, version, address, address_hash as "addressHash", payload, payload_hash as "payloadHash"
  from counterfoil.superseded_messages where task_id > $1 and task_id <= $2`;

// It reads the groups themselves, because the view shows only the lines of tasks that have a state.
const READ_HISTORY = `
  select id, json_agg(json_build_array(version, state, reason, attempt) order by version) as lines
  from counterfoil.history_groups, unnest(task_ids) id
  where block between $1::bigint / ${BLOCK_SIZE} and $2::bigint / ${BLOCK_SIZE} and id > $1 and id <= $2 group by id`;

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
}

export type Line = [version: number, state: State, reason: Reason, attempt: number | null];

export interface TaskPage {
  tasks: Map<number, Decided>;
  states: Map<number, Task>;
  superseded: (Stored & { version: number })[];
  histories: Map<number, Line[]>;
  /** Null on the last page. */
  lastId: number | null;
}

export async function readTaskPage(db: Queryable, afterId: string): Promise<TaskPage> {
  const [end] = await db.query<{ id: number | null }>(PAGE_END, [afterId, PAGE_SIZE, PAGE_BYTES]);
  const range = [afterId, end?.id ?? Number.MAX_SAFE_INTEGER];
  const histories = await db.query<{ id: number; lines: Line[] }>(READ_HISTORY, range);
  return {
    tasks: new Map((await db.query<Decided>(READ_TASKS, range)).map((task) => [task.id, task])),
    states: new Map((await queryTasks(db, READ_STATES, range)).map((task) => [task.id, task])),
    superseded: await db.query(READ_SUPERSEDED, range),
    histories: new Map(histories.map(({ id, lines }) => [id, lines])),
    lastId: end?.id ?? null,
  };
}
