import type { Queryable } from "../db/database.js";
import type { Command } from "./model/commands.js";
import { isRefusal } from "./model/reasons.js";
import { isOpen } from "./model/states.js";
import { type Attempt, mayHaveArrived, type Task } from "./model/task.js";

const SCHEDULED = `
  select t.id, counterfoil.to_ms(e.send_at) as "sendAt"
  from counterfoil.tasks t join counterfoil.events e on e.id = t.event_id
  where t.id = any($1::bigint[]) and e.send_at > counterfoil.now()`;

// The new version makes any worker that holds the email read it again, and see the link.
const LINK = `
  update counterfoil.task_states s set fallback_task_id = link.text_id, version = version + 1
  from unnest($1::bigint[], $2::bigint[]) as link (email_id, text_id)
  where s.id = link.email_id and s.fallback_task_id is null`;

/** Look-ups that found no trace of a copy are evidence enough to send another, and so also to send the text. */
function isUnaccountedFor(attempt: Attempt): boolean {
  return mayHaveArrived(attempt) && attempt.reason !== "not_found";
}

function commandFor(email: Task, sendAt: number | undefined): Command {
  if (isOpen(email.state)) return { kind: "await_email" };
  if (email.state === "cancelled" && isRefusal(email.reason)) return { kind: "withdraw", reason: email.reason };
  // A shadowed email is the old sender's, and may well have arrived.
  if (email.state === "shadowed" || email.attempts.some(isUnaccountedFor)) {
    return { kind: "withdraw", reason: "fallback_not_needed" };
  }
  return { kind: "release", reason: "fallback_needed", notBefore: sendAt };
}

/** What the state of each email means for the text that is its fallback, by that text's id. */
export async function fallbackCommands(tx: Queryable, emails: Task[], now: number): Promise<Map<number, Command>> {
  // An email can be skipped at expansion, long before its event is to be sent.
  const early = emails.filter(({ dueAt }) => dueAt !== null && dueAt > now).map(({ id }) => id);
  const scheduled = early.length > 0 ? await tx.query<{ id: number; sendAt: number }>(SCHEDULED, [early]) : [];
  const sendAt = new Map(scheduled.map((row) => [row.id, row.sendAt]));
  return new Map(emails.map((email) => [email.fallbackTaskId as number, commandFor(email, sendAt.get(email.id))]));
}

/** For texts that become fallbacks only when they are decided again. */
export async function linkFallbacks(tx: Queryable, links: { emailId: number; textId: number }[]): Promise<void> {
  await tx.query(LINK, [links.map(({ emailId }) => emailId), links.map(({ textId }) => textId)]);
}
