import type { Queryable } from "../db/database.js";
import type { Command } from "./model/commands.js";
import { isRefusal } from "./model/reasons.js";
import { isOpen } from "./model/states.js";
import { type Attempt, mayHaveArrived, type Task } from "./model/task.js";
import { readScheduledTimes } from "./store/fallbacks.js";

/**
 * Whether the email may have arrived. One that look-ups could not find counts as not sent: that is enough evidence to
 * send the email again, and so also to send the text.
 */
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
  const sendAt = await readScheduledTimes(tx, early);
  return new Map(emails.map((email) => [email.fallbackTaskId as number, commandFor(email, sendAt.get(email.id))]));
}
