import { z } from "zod";
import type { AddressNotice, CallbackRequest, CallbackResult } from "../adapter.js";
import { readJson } from "../answers.js";
import { classifyBounce } from "../bounce-status.js";
import { ATTEMPT_KEY, asAttemptId, malformed, read, UNAUTHENTICATED } from "../callbacks.js";
import { type Failure, failure } from "../outcomes.js";
import type { Verdict } from "../verdict.js";
import type { Topic } from "./sns.js";

const recipientSchema = z.object({
  emailAddress: z.string(),
  status: z.string().nullish(),
  diagnosticCode: z.string().nullish(),
});

const eventSchema = z.object({
  eventType: z.string().optional(),
  /** What an identity's own notifications have in place of `eventType`. */
  notificationType: z.string().optional(),
  mail: z.object({ messageId: z.string(), tags: z.record(z.string(), z.array(z.string())).nullish() }),
  delivery: z.object({ smtpResponse: z.string().nullish() }).optional(),
  reject: z.object({ reason: z.string().nullish() }).optional(),
  bounce: z
    .object({ bounceType: z.string(), bounceSubType: z.string(), bouncedRecipients: z.array(recipientSchema) })
    .optional(),
  complaint: z
    .object({
      complainedRecipients: z.array(recipientSchema),
      complaintFeedbackType: z.string().nullish(),
      complaintSubType: z.string().nullish(),
    })
    .optional(),
});
type Event = z.infer<typeof eventSchema>;
type Bounce = NonNullable<Event["bounce"]>;

/** Feedback that is no complaint: the reader says that it is not spam, or a server reports on our SPF or DKIM. */
const HARMLESS_FEEDBACK = ["not-spam", "auth-failure"];

export async function readNotification(topic: Topic, request: CallbackRequest): Promise<CallbackResult> {
  const envelope = await topic.authenticate(request.body);
  if (!envelope) return UNAUTHENTICATED;
  if (envelope.Type === "SubscriptionConfirmation" && !(await topic.confirmSubscription(envelope.SubscribeURL ?? ""))) {
    return malformed("SubscribeURL does not belong to the topic's SNS");
  }
  // The topic also carries plain text, such as SES's test of a new destination.
  const event = envelope.Type === "Notification" ? readJson(envelope.Message, eventSchema) : undefined;
  const verdict = event && verdictOf(event);
  if (!verdict) return read([]);
  const attemptId = asAttemptId(event.mail.tags?.[ATTEMPT_KEY]?.[0]);
  return read(
    [{ attemptId, verdict: { ...verdict, providerId: event.mail.messageId } }],
    noticesOf(event, verdict).map((notice, index) => ({ ...notice, noticeId: `${envelope.MessageId}:${index}` })),
  );
}

function verdictOf({ eventType, notificationType, delivery, reject, bounce, complaint }: Event): Verdict | undefined {
  const code = eventType ?? notificationType;
  if (code === "Send" || code === "DeliveryDelay") return { status: "accepted", code };
  if (code === "Delivery") return { status: "delivered", code, detail: delivery?.smtpResponse ?? undefined };
  if (code === "Reject" || code === "Rendering Failure") {
    return { ...failure("message", "message_rejected"), code, detail: reject?.reason ?? undefined };
  }
  if (code === "Bounce" && bounce) {
    const detail = bounce.bouncedRecipients[0]?.diagnosticCode ?? undefined;
    const meaning = isAutomaticReply(bounce) ? ({ status: "noted" } as const) : failureOfBounce(bounce);
    return { ...meaning, code: `${bounce.bounceType}/${bounce.bounceSubType}`, detail };
  }
  if (code !== "Complaint" || !complaint) return undefined;
  // An earlier complaint kept this message from being sent at all.
  if (complaint.complaintSubType?.endsWith("SuppressionList")) {
    return { ...failure("recipient", "provider_suppressed"), code: complaint.complaintSubType };
  }
  const feedback = complaint.complaintFeedbackType ?? "abuse";
  return HARMLESS_FEEDBACK.includes(feedback) ? { status: "noted", code: feedback } : { status: "complained", code };
}

/** SES files an out-of-office reply as a bounce. No server refused that message, so it has no failure's status. */
function isAutomaticReply({ bounceType, bounceSubType, bouncedRecipients: [recipient] }: Bounce): boolean {
  const wasRefused = /^[45]/.test(recipient?.status ?? "") || /\b[45]\d\d\b/.test(recipient?.diagnosticCode ?? "");
  return bounceType === "Transient" && bounceSubType === "General" && !wasRefused;
}

/** Every real bounce is final, a "Transient" one too: SES has stopped trying. */
function failureOfBounce({ bounceType, bounceSubType, bouncedRecipients: [recipient] }: Bounce): Failure {
  // For these SES asked no server, and made up the status.
  if (bounceSubType === "Suppressed" || bounceSubType.endsWith("SuppressionList")) {
    return failure("recipient", "provider_suppressed");
  }
  // SES only guessed that the address is bad.
  if (bounceSubType === "EmailValidationSuppressed") return failure("message", "provider_suppressed");
  const byStatus = classifyBounce({ status: recipient?.status, diagnostic: recipient?.diagnosticCode });
  if (byStatus) return byStatus;
  if (bounceType === "Permanent" && (bounceSubType === "General" || bounceSubType === "NoEmail")) {
    return failure("recipient", "hard_bounce");
  }
  if (bounceSubType === "MailboxFull") return failure("soft_bounce", "soft_bounce");
  if (bounceSubType === "MessageTooLarge") return failure("message", "message_too_large");
  return failure("message", bounceSubType.endsWith("Rejected") ? "blocked" : "undelivered");
}

function noticesOf({ bounce, complaint }: Event, verdict: Verdict): AddressNotice[] {
  const isHardBounce = verdict.status === "failed" && verdict.reason === "hard_bounce";
  if (!isHardBounce && verdict.status !== "complained") return [];
  const recipients = (isHardBounce ? bounce?.bouncedRecipients : complaint?.complainedRecipients) ?? [];
  const reason = isHardBounce ? "hard_bounce" : "complaint";
  return recipients.map(({ emailAddress }) => ({
    channel: "email",
    address: emailAddress,
    action: "suppress",
    reason,
  }));
}
