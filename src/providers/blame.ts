// The rules for whose fault a refusal is, where an adapter's own class does not settle it.
import type { Failure } from "./outcomes.js";
import type { FailureClass, Verdict } from "./verdict.js";

/** Whether the provider took the message. */
export function wasTaken({ status }: Verdict): boolean {
  return status === "accepted" || status === "handed_off" || status === "delivered";
}

/**
 * The class that dispatch acts on. An adapter need not use the classes `sender` and `unknown`, so they are also
 * inferred from the reason: `sender_rejected` counts as `sender` under the class `account`, and as `unknown` under
 * `transient_message`. A `custom` adapter's plain `message_rejected` counts as `unknown` too.
 */
export function classOf({ class: given, reason }: Pick<Failure, "class" | "reason">, custom: boolean): FailureClass {
  if (reason === "sender_rejected" && given === "account") return "sender";
  if (reason === "sender_rejected" && given === "transient_message") return "unknown";
  return custom && reason === "message_rejected" && given === "message" ? "unknown" : given;
}

/**
 * The class of an unknown refusal once it has proved to concern only this message. A refusal that names the sender may
 * be temporary, so that message is retried, and any other fails.
 */
export function classAsMessagesOwn({ reason }: { reason: string }): FailureClass {
  return reason === "sender_rejected" ? "transient_message" : "message";
}
