// The rules for whose fault a refusal is, where an adapter's own class does not settle it.
import type { Failure } from "./outcomes.js";
import type { FailureClass, Verdict } from "./verdict.js";

/** Whether the provider took the message. */
export function wasTaken({ status }: Verdict): boolean {
  return status === "accepted" || status === "handed_off" || status === "delivered";
}

/**
 * The class to act on. An adapter that does not use `sender` and `unknown` says the same things in other words:
 * it blames the account for a refused sender, and a custom one calls any code that it does not know `message_rejected`.
 */
export function classOf({ class: given, reason }: Pick<Failure, "class" | "reason">, custom: boolean): FailureClass {
  if (reason === "sender_rejected" && given === "account") return "sender";
  if (reason === "sender_rejected" && given === "transient_message") return "unknown";
  return custom && reason === "message_rejected" && given === "message" ? "unknown" : given;
}

/** The class of an unknown refusal that is the message's own. One that names the sender may pass, so it is retried. */
export function classAsMessagesOwn({ reason }: { reason: string }): FailureClass {
  return reason === "sender_rejected" ? "transient_message" : "message";
}
