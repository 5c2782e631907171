// Hosted relays report faults of our own account in replies that look like a recipient's or a message's: Microsoft 365
// says "5.2.2 mailbox full" of the mailbox that we send from. They come at any stage, so they are tested for first.
import { type Failure, failure, SENDER_REFUSED } from "../outcomes.js";

const BLOCKED = failure("account", "account_blocked");
const OVER_QUOTA = failure("account", "provider_over_quota");
const THROTTLED = failure("transient_provider", "provider_throttled");

/** The first pattern that matches decides. */
const KNOWN_REPLIES: [RegExp, Failure][] = [
  // Microsoft 365. STOREDRV.Submission is our side, and STOREDRV.Deliver the recipient's.
  [/^4\d\d .*(concurrent connections limit|sender thread limit)/i, THROTTLED],
  [/^5\d\d 5\.2\.25[1-5]\b.*sender throttled/i, BLOCKED],
  [/^5\d\d .*(SendAsDenied|permissions to send as this sender)/i, SENDER_REFUSED],
  [/^5\d\d 5\.2\.25[1-5]\b/, BLOCKED],
  [/^5\d\d .*STOREDRV\.Submission.*InvalidRecipients/i, failure("unknown", "message_rejected")],
  [/^5\d\d .*STOREDRV\.Submission.*(MessageTooBig|SubmissionExceeded)/i, failure("unknown", "message_too_large")],
  [/^5\d\d .*(STOREDRV\.Submission.*QuotaExceeded|submission quota exceeded)/i, OVER_QUOTA],
  [/^5\d\d .*STOREDRV\.Submission/i, BLOCKED],
  [/^5\d\d .*tenant has exceeded threshold/i, BLOCKED],
  // Gmail, Google Workspace's relay, and Amazon SES.
  [/daily (user sending|sending|smtp relay( sending)?|message) (limit|quota) exceeded/i, OVER_QUOTA],
  [/peak smtp relay limit exceeded/i, THROTTLED],
  // Amazon SES. Further into a reply, "Access denied" is a common way to refuse one recipient.
  [/^554 Access denied/i, BLOCKED],
  [/sending (is )?(paused|suspended)|account is paused/i, BLOCKED],
  // SendGrid.
  [/does not match a verified sender identity|not authorized to send from/i, SENDER_REFUSED],
  [/maximum credits exceeded/i, OVER_QUOTA],
  // Mailgun.
  [/^\d{3} Domain (\S+ )?is not allowed to send/i, BLOCKED],
];

/** `reply` is on one line, starts with its three-digit code, and holds no address. */
export function knownServiceReply(reply: string): Failure | undefined {
  return KNOWN_REPLIES.find(([pattern]) => pattern.test(reply))?.[1];
}
