// What a replay or a re-decision reads before it changes a task, and the messages that such changes have replaced.
import type { Queryable } from "../../db/database.js";
import type { StoredMessage } from "./tasks-table.js";

const EMAILS_OF = `
  select email.id as "emailId", sms.id as "textId"
  from counterfoil.tasks sms join counterfoil.tasks email using (event_id, recipient_id)
  where sms.id = any($1::bigint[]) and email.channel = 'email'`;

const REPLAYED_FROM = `
  select actor from counterfoil.history where task_id = $1 and version = $2::bigint + 1 and reason = 'replayed'`;

const SUPERSEDED = `
  select task_id as "taskId", version, last_attempt as "lastAttempt", address, template_revision as "templateRevision",
    payload, payload_hash as "payloadHash"
  from counterfoil.superseded_messages where task_id = any($1::bigint[]) order by task_id, version`;

export interface SupersededMessage
  extends Pick<StoredMessage, "address" | "templateRevision" | "payload" | "payloadHash"> {
  taskId: number;
  version: number;
  lastAttempt: number;
}

/** For each of these texts, the email of the same event to the same recipient. */
export function readEmailsOfTexts(db: Queryable, textIds: number[]): Promise<{ emailId: number; textId: number }[]> {
  return db.query(EMAILS_OF, [textIds]);
}

/** The replay that was made from this version of the task, if there was one. */
export async function findReplay(
  db: Queryable,
  taskId: number,
  version: number,
): Promise<{ actor: string } | undefined> {
  return (await db.query<{ actor: string }>(REPLAYED_FROM, [taskId, version]))[0];
}

/** Each task's earlier messages, oldest first. */
export function readSupersededMessages(db: Queryable, taskIds: number[]): Promise<SupersededMessage[]> {
  return db.query(SUPERSEDED, [taskIds]);
}
