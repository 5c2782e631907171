import { z } from "zod";
import { classifyBounce } from "../bounce-status.js";
import { byCode, type Failure, failure, SENDER_REFUSED, UNKNOWN_REFUSAL } from "../outcomes.js";
import type { Verdict } from "../verdict.js";

const ERRORS = byCode<Failure>([
  [[406], failure("recipient", "provider_suppressed")],
  [[10], failure("account", "bad_credentials")],
  // A From without a confirmed signature, or a stream that is unknown or may not send.
  [[400, 401, 1235, 1236], SENDER_REFUSED],
  [[300, 402, 403, 410, 411], failure("message", "message_rejected")],
  [[405], failure("account", "provider_over_quota")],
  [[412, 413, 422, 1480], failure("account", "account_blocked")],
  [[100], failure("transient_provider", "provider_unavailable")],
]);

const INTERNAL_ERROR = 101;
const INVALID_FIELD = 300;

/** Reads an `ErrorCode`. */
export function verdictOfError(code: number, text: string): Verdict {
  const evidence = { code: String(code), detail: text };
  if (code === INTERNAL_ERROR) return { status: "uncertain", reason: "provider_error", ...evidence };
  return { ...refusalOf(code, text), ...evidence };
}

function refusalOf(code: number, text: string): Failure {
  if (code === INVALID_FIELD) {
    // Only the text says which field is at fault.
    const [, field] = /^(?:Invalid|Error parsing) '([\w-]+)'/.exec(text) ?? [];
    if (field === "To") return failure("recipient", "invalid_address");
    if (field === "From") return SENDER_REFUSED;
    // The reply-to is a setting, so every message may have the same fault.
    if (field?.startsWith("Reply")) return UNKNOWN_REFUSAL;
  }
  return ERRORS.get(String(code)) ?? UNKNOWN_REFUSAL;
}

export const bounceSchema = z.object({
  Type: z.string(),
  Inactive: z.boolean().nullish(),
  Details: z.string().nullish(),
  Description: z.string().nullish(),
  MessageStream: z.string().nullish(),
});

const BOUNCES = byCode<Verdict>([
  [["HardBounce"], failure("recipient", "hard_bounce")],
  [["BadEmailAddress"], failure("recipient", "invalid_address")],
  [["ManuallyDeactivated"], failure("recipient", "provider_suppressed")],
  [["Unsubscribe"], failure("recipient", "recipient_opted_out")],
  [["SpamComplaint"], { status: "complained" }],
  [["SoftBounce", "DnsError"], failure("soft_bounce", "soft_bounce")],
  [["SpamNotification", "VirusNotification", "Blocked", "DMARCPolicy"], failure("message", "blocked")],
  [["SMTPApiError", "TemplateRenderingFailed", "Unconfirmed"], failure("message", "undelivered")],
]);

/** These types are only Postmark's reading of a server's refusal, so the refusal's own status code is tried first. */
const REFUSALS = ["HardBounce", "SoftBounce"];

export function verdictOfBounce(bounce: z.infer<typeof bounceSchema>, mainStream: string): Verdict {
  const evidence = { code: bounce.Type, detail: bounce.Details || bounce.Description || undefined };
  const byStatus = REFUSALS.includes(bounce.Type) ? classifyBounce({ diagnostic: bounce.Details }) : undefined;
  if (byStatus) return { ...byStatus, ...evidence };
  const known = BOUNCES.get(bounce.Type);
  const isSoft = known?.status === "failed" && known.class === "soft_bounce";
  const verdict = isSoft && bounce.Inactive ? failure("recipient", "provider_suppressed") : known;
  if (!verdict) return { status: "noted", ...evidence };
  // A block or an opt-out on another stream fails this message, but must not suppress the address on every stream.
  const isLimitedToStream =
    verdict.status === "failed" &&
    (verdict.reason === "provider_suppressed" || verdict.reason === "recipient_opted_out") &&
    (bounce.MessageStream ?? mainStream) !== mainStream;
  return isLimitedToStream ? { ...verdict, class: "message", ...evidence } : { ...verdict, ...evidence };
}
