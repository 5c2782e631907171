import type { Queryable, Transaction } from "../../db/database.js";
import type { Lane } from "../../ledger/model/states.js";
import type { Task } from "../../ledger/model/task.js";
import type { HeldQueue } from "../../ledger/store/held-tasks.js";
import { queryTasks, TASK_COLUMNS } from "../../ledger/store/reader.js";
import type { Attachment, Channel } from "../../providers/adapter.js";
import { NEWS_COLUMNS, type Standing } from "./standing.js";

/** Larger payloads are fetched only for the tasks that fit the lease. */
const INLINE_PAYLOAD_BYTES = 16_384;

/** A due task, with everything that could have changed since it was decided. */
export interface DueTask extends Task, Standing {
  eventId: string;
  recipientId: string;
  templateRevision: number | null;
  payload: string | null;
  payloadHash: Buffer | null;
  sizeBytes: number;
  /** An earlier version charged it to the SMS caps when it was queued. */
  precharged: boolean;
}

/** The lanes that have due tasks, and the queues of the tasks whose senders are held, or were. */
export interface Backlog {
  due: Lane[];
  held: HeldQueue[];
}

const READ_BACKLOG = "select counterfoil.due_lanes($1) as due, counterfoil.held_queues($1) as held";

const readLocked = (locking: string): string => `
  select ${TASK_COLUMNS}, ${NEWS_COLUMNS},
    t.event_id as "eventId", t.recipient_id as "recipientId", t.category, t.address, t.time_zone as "timeZone",
    case when octet_length(t.payload) <= ${INLINE_PAYLOAD_BYTES} then t.payload end as payload, t.payload_hash as "payloadHash",
    t.size_bytes as "sizeBytes", t.erased_at is not null as erased, t.template_revision as "templateRevision",
    s.channel = 'sms' and exists (
      select from counterfoil.precharged_texts where task_id = s.id and round_start = s.round_start) as precharged
  from (${locking}) s
  join counterfoil.tasks t on t.id = s.id
  left join counterfoil.recipients r on r.id = t.recipient_id`;

const LOCK_DUE = readLocked(`
  select * from counterfoil.task_states
  where state in ('queued', 'retry_wait') and channel = $1 and lane = $2 and next_at <= counterfoil.now()
  order by next_at limit $3 for update skip locked`);

const LOCK_HELD = readLocked(`
  select * from counterfoil.task_states
  where id = any($1::bigint[]) and reason = 'sender_held' order by id for update skip locked`);

const READ_PAYLOADS = "select id, payload from counterfoil.tasks where id = any($1::bigint[])";

const READ_ATTACHMENTS = `
  select filename, content_type as "contentType", content from counterfoil.attachments
  where event_id = $1 order by position`;

export async function readBacklog(db: Queryable, channel: Channel): Promise<Backlog> {
  return (await db.query<Backlog>(READ_BACKLOG, [channel]))[0] as Backlog;
}

/** Those of these tasks that still wait for their sender, in the order given. */
export async function lockHeldTasks(tx: Transaction, ids: number[]): Promise<DueTask[]> {
  const tasks = new Map((await queryTasks<DueTask>(tx, LOCK_HELD, [ids])).map((task) => [task.id, task]));
  return ids.flatMap((id) => tasks.get(id) ?? []);
}

/** Longest due first. */
export function lockDueTasks(tx: Transaction, channel: Channel, lane: Lane, limit: number): Promise<DueTask[]> {
  return queryTasks<DueTask>(tx, LOCK_DUE, [channel, lane, limit]);
}

export async function fetchLargePayloads(tx: Transaction, tasks: DueTask[]): Promise<void> {
  const large = new Map(tasks.filter(({ payload }) => payload === null).map((task) => [task.id, task]));
  if (large.size === 0) return;
  for (const { id, payload } of await tx.query<Pick<DueTask, "id" | "payload">>(READ_PAYLOADS, [[...large.keys()]])) {
    (large.get(id) as DueTask).payload = payload;
  }
}

export function readAttachments(tx: Transaction, eventId: string): Promise<Attachment[]> {
  return tx.query<Attachment>(READ_ATTACHMENTS, [eventId]);
}
