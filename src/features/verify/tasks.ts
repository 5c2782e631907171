import type { Transaction } from "../../db/database.js";
import { isUnsent } from "../../ledger/model/states.js";
import type { Task } from "../../ledger/model/task.js";
import { queryTasks, TASK_COLUMNS } from "../../ledger/store/reader.js";
import { hashAddress } from "../../recipients/address.js";
import { readContent } from "../../templates/payload.js";
import type { TemplateStore } from "../../templates/store.js";
import type { Part } from "./part.js";
import { historyProblem, type Line, stateProblem } from "./rules.js";
import type { Imbalance } from "./schema.js";

const PAGE_SIZE = 1_000;
const PAGE_BYTES = 16 * 1024 * 1024;

// A page is a range of ids, so that it also holds the rows whose task has gone. The last page has no end.
const PAGE_END = `
  select min(id) as id from (
    select id, count(*) over (order by id) as tasks, sum(bytes) over (order by id) as bytes
    from (select id, octet_length(payload) as bytes from counterfoil.tasks where id > $1 order by id limit $2) head
  ) page where tasks = $2 or bytes >= $3`;

const READ_TASKS = `
  select t.id, t.event_id as "eventId", t.recipient_id as "recipientId", t.address, t.address_hash as "addressHash",
    t.payload, t.payload_hash as "payloadHash", t.erased_at is not null as erased,
    (select true from counterfoil.event_recipients r
      where r.event_id = t.event_id and r.recipient_id = t.recipient_id) as "inAudience",
    (select json_agg(json_build_array(version, state, reason, attempt_id) order by version)
      from counterfoil.history where task_id = t.id) as history
  from counterfoil.tasks t where t.id > $1 and t.id <= $2 order by t.id`;

const READ_STATES = `select ${TASK_COLUMNS} from counterfoil.task_states s where s.id > $1 and s.id <= $2`;

const READ_SUPERSEDED = `
  select task_id as id, version, address, address_hash as "addressHash", payload, payload_hash as "payloadHash"
  from counterfoil.superseded_messages where task_id > $1 and task_id <= $2`;

const TASKS_WITH_HISTORY =
  "select distinct task_id as id from counterfoil.history where task_id > $1 and task_id <= $2";

interface Stored {
  id: number;
  address: string | null;
  addressHash: Buffer | null;
  payload: string | null;
  payloadHash: Buffer | null;
}

interface Decided extends Stored {
  eventId: string;
  recipientId: string;
  erased: boolean;
  inAudience: boolean | null;
  history: Line[] | null;
}

/** What erasure or retention has removed has nothing left to match. */
async function hashProblem(tx: Transaction, templates: TemplateStore, stored: Stored): Promise<string | undefined> {
  const { address, addressHash, payload } = stored;
  if (address !== null && addressHash && !addressHash.equals(hashAddress(address))) {
    return "address does not match its hash";
  }
  return payload === null || (await readContent(tx, templates, stored)) ? undefined : "message does not match its hash";
}

function problemsOf(decided: Decided, task: Task | undefined): [Imbalance["kind"], string | undefined][] {
  if (!task) return [["outcomes", "the task has no state"]];
  const unsendable = isUnsent(task.state) && !decided.erased && (decided.payload === null || decided.address === null);
  return [
    ["orphan", decided.inAudience ? undefined : "the task's recipient is not in its event's audience"],
    ["state", unsendable ? `it is ${task.state}, and has no message or no address` : stateProblem(task)],
    ["history", historyProblem(task, decided.history ?? [])],
  ];
}

export const checkTasks: Part = async (tx, [after = "0"], templates) => {
  const [end] = await tx.query<{ id: number | null }>(PAGE_END, [after, PAGE_SIZE, PAGE_BYTES]);
  const range = [after, end?.id ?? Number.MAX_SAFE_INTEGER];
  const tasks = new Map((await tx.query<Decided>(READ_TASKS, range)).map((task) => [task.id, task]));
  const states = new Map((await queryTasks(tx, READ_STATES, range)).map((task) => [task.id, task]));
  const superseded = await tx.query<Stored & { version: number }>(READ_SUPERSEDED, range);
  const withHistory = await tx.query<{ id: number }>(TASKS_WITH_HISTORY, range);

  const imbalances: Imbalance[] = [];
  const note = (taskId: number, kind: Imbalance["kind"], problem: string | undefined): void => {
    const { eventId, recipientId } = tasks.get(taskId) ?? {};
    if (problem) imbalances.push({ kind, taskId, eventId, recipientId, problem });
  };
  for (const [id, decided] of tasks) {
    for (const [kind, problem] of problemsOf(decided, states.get(id))) note(id, kind, problem);
    const problem = await hashProblem(tx, templates, decided);
    note(id, "hash", problem && `its ${problem}`);
  }
  for (const old of superseded) {
    const problem = await hashProblem(tx, templates, old);
    note(old.id, "hash", problem && `before its replay at version ${old.version}, its ${problem}`);
  }
  for (const id of new Set([...states.values(), ...withHistory, ...superseded].map(({ id }) => id))) {
    if (!tasks.has(id)) note(id, "orphan", "it has a state or a history, and the task itself is missing");
  }
  return { checked: tasks.size, imbalances, next: end?.id ? [String(end.id)] : undefined };
};
