import { type KeyObject, verify } from "node:crypto";
import { z } from "zod";
import type {
  AddressNotice,
  CallbackReport,
  CallbackRequest,
  CallbackResult,
  ProviderSuppressionReason,
} from "../adapter.js";
import { readJson } from "../answers.js";
import { type BounceEvidence, classifyBounce } from "../bounce-status.js";
import { ATTEMPT_KEY, asAttemptId, malformed, read, UNAUTHENTICATED } from "../callbacks.js";
import { excuseInternational } from "../email.js";
import { byCode, type Failure, failure } from "../outcomes.js";
import type { Verdict } from "../verdict.js";

const text = z.string().optional().catch(undefined);
const eventSchema = z.object({
  event: text,
  email: text,
  type: text,
  status: text,
  reason: text,
  response: text,
  sg_event_id: text,
  sg_message_id: text,
  [ATTEMPT_KEY]: text,
});
type Event = z.infer<typeof eventSchema>;

/** Events are parsed one by one, so that a malformed one does not lose the others in its array. */
const eventsSchema = z.array(eventSchema.catch({}));

const DROPS = byCode<Failure>([
  // SendGrid's list of bounces also holds full mailboxes, so this does not show that the address is dead.
  [["Bounced Address"], failure("soft_bounce", "provider_suppressed")],
  [["Spam Reporting Address"], failure("recipient", "provider_suppressed")],
  [["Unsubscribed Address"], failure("recipient", "recipient_opted_out")],
  [["Invalid"], failure("recipient", "invalid_address")],
  [["Recipient List over Package Quota"], failure("account", "provider_over_quota")],
]);

export function readEvents({ headers, body }: CallbackRequest, key: KeyObject): CallbackResult {
  const timestamp = Buffer.from(headers["x-twilio-email-event-webhook-timestamp"] ?? "");
  const signature = Buffer.from(headers["x-twilio-email-event-webhook-signature"] ?? "", "base64");
  if (!verify("sha256", Buffer.concat([timestamp, body]), key, signature)) return UNAUTHENTICATED;
  const events = readJson(body.toString(), eventsSchema);
  if (!events) return malformed("The body is not an array of SendGrid events");

  const reports: CallbackReport[] = [];
  const notices: AddressNotice[] = [];
  for (const event of events) {
    const verdict = verdictOf(event);
    const attemptId = asAttemptId(event[ATTEMPT_KEY]);
    const providerId = event.sg_message_id?.split(".")[0];
    if (verdict && (attemptId || providerId)) reports.push({ attemptId, verdict: { ...verdict, providerId } });
    // A late bounce may name nothing but its address.
    const reason = suppressionOf(event, verdict);
    if (reason && event.email) {
      notices.push({ channel: "email", address: event.email, action: "suppress", reason, noticeId: event.sg_event_id });
    }
  }
  return read(reports, notices);
}

function verdictOf({ event: code, email = "", type, status, reason, response }: Event): Verdict | undefined {
  switch (code) {
    case "processed":
    case "deferred":
      return { status: "accepted", code, detail: response };
    case "delivered":
      return { status: "delivered", code, detail: response };
    case "bounce":
      return { ...failureOfBounce(type, { status, diagnostic: reason }), code: status ?? code, detail: reason };
    case "dropped": {
      const meaning = DROPS.get(reason ?? "") ?? failure("message", "undelivered");
      return excuseInternational(email, { ...meaning, code, detail: reason });
    }
    case "spamreport":
      return { status: "complained", code };
    default:
      return undefined;
  }
}

function failureOfBounce(type: string | undefined, evidence: BounceEvidence): Failure {
  const byStatus = classifyBounce(evidence);
  // SendGrid goes on sending to an address that was only blocked, whatever code the server chose.
  if (type === "blocked" && (!byStatus || byStatus.class === "recipient")) return failure("message", "blocked");
  if (byStatus) return byStatus;
  return type === "bounce" ? failure("recipient", "hard_bounce") : failure("message", "undelivered");
}

function suppressionOf({ event }: Event, verdict: Verdict | undefined): ProviderSuppressionReason | undefined {
  if (event === "unsubscribe") return "opted_out";
  if (verdict?.status === "complained") return "complaint";
  return verdict?.status === "failed" && verdict.reason === "hard_bounce" ? "hard_bounce" : undefined;
}
