import { verdictOfUnexplained, withRetryAfter } from "../answers.js";
import { withoutAddresses } from "../bounce-status.js";
import type { Exchange } from "../http.js";
import { byCode, type Failure, failure, SENDER_REFUSED, SENDER_SUSPECTED, UNKNOWN_REFUSAL } from "../outcomes.js";
import type { Verdict } from "../verdict.js";

const THROTTLED = failure("transient_provider", "provider_throttled");
const OVER_QUOTA = failure("transient_provider", "provider_over_quota");

const EXCEPTIONS = byCode<Failure>([
  [["TooManyRequestsException", "ThrottlingException", "Throttling"], THROTTLED],
  [["LimitExceededException"], OVER_QUOTA],
  [["AccountSuspendedException", "SendingPausedException", "NotFoundException"], failure("account", "account_blocked")],
  [["MailFromDomainNotVerifiedException"], SENDER_REFUSED],
  [
    ["UnrecognizedClientException", "InvalidSignatureException", "ExpiredTokenException"],
    failure("account", "bad_credentials"),
  ],
]);

/** Reads what the SDK threw for a send, beside what happened on the wire. */
export function verdictOfException({ name, message }: Error, exchange: Exchange | undefined): Verdict {
  const evidence = { code: name, detail: message };
  // The SDK failed before it made a request, so it could not find credentials or could not sign with them.
  if (!exchange) return { ...failure("account", "bad_credentials"), ...evidence };
  const { response } = exchange;
  if (!response) return exchange.verdict;
  const refusal = response.status >= 400 && response.status < 500 ? refusalOf(name, message) : undefined;
  return { ...(refusal ? withRetryAfter(refusal, response) : verdictOfUnexplained(response)), ...evidence };
}

function refusalOf(name: string, message: string): Failure | undefined {
  if (name === "MessageRejected") return meaningOfRejection(withoutAddresses(message));
  const refusal = EXCEPTIONS.get(name);
  return refusal === THROTTLED && /daily/i.test(message) ? OVER_QUOTA : refusal;
}

/** SES uses this one exception for faults of the message, the sender and the account. */
function meaningOfRejection(words: string): Failure {
  // In SES's sandbox the identity that is not verified may be the recipient.
  if (/not verified/i.test(words)) return SENDER_SUSPECTED;
  if (/paused|suspended/i.test(words)) return failure("account", "account_blocked");
  return /virus|content/i.test(words) ? failure("message", "message_rejected") : UNKNOWN_REFUSAL;
}
