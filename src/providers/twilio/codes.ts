import { byCode, failure, SENDER_REFUSED, SENDER_SUSPECTED } from "../outcomes.js";
import type { Verdict } from "../verdict.js";

/** A code means the same in the answer to a send, in a poll and in a callback. */
export const ERRORS = byCode<Verdict>([
  [[21610], failure("recipient", "recipient_opted_out")],
  [[21211, 21614, 21635, 21265, 21268], failure("recipient", "invalid_address")],
  // Carriers also give these for a handset that is merely out of reach.
  [[30005, 30006], failure("soft_bounce", "soft_bounce")],
  [[30003, 30008, 30036], failure("message", "undelivered")],
  [[30004, 30007, 30450, 30453, 30485], failure("message", "blocked")],
  [[21617, 30019], failure("message", "message_too_large")],
  [[21602, 21604, 21266], failure("message", "message_rejected")],
  // These concern one country or carrier. Others still work, so the provider must not pause.
  [[21408, 21612, 30032, 30033, 30034, 30035], failure("message", "destination_not_allowed")],
  // The Messaging Service has no sender that suits this recipient. One may be added.
  [[21703], failure("transient_message", "destination_not_allowed")],
  [[30023, 30027], failure("transient_message", "provider_over_quota")],
  [[20429, 21611, 30001, 30022], failure("transient_provider", "provider_throttled")],
  [[30017], failure("transient_message", "deferred")],
  [[20503, 21702], failure("transient_provider", "provider_unavailable")],
  [[20500, 30410], { status: "uncertain", reason: "provider_error" }],
  [[20003, 20008], failure("account", "bad_credentials")],
  [[20005, 20010, 10001, 21472, 30002, 30037], failure("account", "account_blocked")],
  [[30454, 63038], failure("account", "provider_over_quota")],
  // The account's SID, the Messaging Service and the callback's URL are the same for every message.
  [[20404], failure("account", "bad_credentials")],
  [[21609, 21701, 21704, 21705], failure("account", "account_blocked")],
  [[21603, 21660, 21661], SENDER_REFUSED],
  // These name the sender, but also depend on the recipient's country or on a trial account's list of numbers.
  [[21212, 21606, 21608, 21659], SENDER_SUSPECTED],
]);

const PENDING = ["accepted", "scheduled", "queued", "sending", "sent"];

export interface MessageStatus {
  sid: string;
  status: string;
  error_code?: number | string | null;
  error_message?: string | null;
}

export function verdictOfMessage(message: MessageStatus): Verdict & { providerId: string } {
  const { sid: providerId, status, error_code: errorCode } = message;
  if (status === "delivered" || status === "read") return { status: "delivered", providerId, code: status };
  if (PENDING.includes(status)) return { status: "accepted", providerId, code: status };
  if (!["failed", "undelivered", "canceled"].includes(status)) return { status: "noted", providerId, code: status };
  const meaning = ERRORS.get(String(errorCode)) ?? failure("message", "undelivered");
  return { ...meaning, providerId, code: String(errorCode || status), detail: message.error_message ?? undefined };
}
