// The rules for whose fault a refusal is, where an adapter's own class does not settle it.
import type { Failure } from "./outcomes.js";
import type { FailureClass, Verdict } from "./verdict.js";

/** Whether the provider took the message. */
export function wasTaken({ status }: Verdict): boolean {
  return status === "accepted" || status === "handed_off" || status === "delivered";
}

/**
 * The class to act on. An adapter need not use the classes `sender` and `unknown`, so they are also inferred: such an
 * adapter reports a refused sender as `account`, and a custom one reports an unknown code as `message_rejected`.
 */
export function classOf({ class: given, reason }: Pick<Failure, "class" | "reason">, custom: boolean): FailureClass {
  if (reason === "sender_rejected" && given === "account") return "sender";
  if (reason === "sender_rejected" && given === "transient_message") return "unknown";
  return custom && reason === "message_rejected" && given === "message" ? "unknown" : given;
}

/** For an unknown refusal that proved to be about one message. One that names the sender may be temporary: retry it. */
export function classAsMessagesOwn({ reason }: { reason: string }): FailureClass {
  return reason === "sender_rejected" ? "transient_message" : "message";
}
