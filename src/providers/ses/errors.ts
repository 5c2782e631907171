import { verdictOfStatus, withRetryAfter } from "../answers.js";
import type { Exchange } from "../http.js";
import { byCode, type Failure, failure } from "../outcomes.js";
import { SENDER_SUSPECTED } from "../suspicion.js";
import type { Verdict } from "../verdict.js";

const THROTTLED = failure("transient_provider", "provider_throttled");
const OVER_QUOTA = failure("transient_provider", "provider_over_quota");

const EXCEPTIONS = byCode<Failure>([
  [["TooManyRequestsException", "ThrottlingException", "Throttling"], THROTTLED],
  [["LimitExceededException"], OVER_QUOTA],
  [["AccountSuspendedException", "SendingPausedException", "NotFoundException"], failure("account", "account_blocked")],
  [["MailFromDomainNotVerifiedException"], failure("account", "sender_rejected")],
  [
    ["UnrecognizedClientException", "InvalidSignatureException", "ExpiredTokenException"],
    failure("account", "bad_credentials"),
  ],
]);

/** Reads what the SDK threw for a send, beside what happened on the wire. */
export function verdictOfException({ name, message }: Error, exchange: Exchange | undefined): Verdict {
  const evidence = { code: name, detail: message };
  // No request was made, which leaves finding credentials and signing with them.
  if (!exchange) return { ...failure("account", "bad_credentials"), ...evidence };
  const { response } = exchange;
  if (!response) return exchange.verdict;
  const refusal = response.status >= 400 && response.status < 500 ? refusalOf(name, message) : undefined;
  return { ...(refusal ? withRetryAfter(refusal, response) : verdictOfStatus(response)), ...evidence };
}

function refusalOf(name: string, message: string): Failure | undefined {
  // In SES's sandbox the identity that is not verified may be the recipient.
  if (name === "MessageRejected" && /not verified/i.test(message)) return SENDER_SUSPECTED;
  const refusal = EXCEPTIONS.get(name);
  return refusal === THROTTLED && /daily/i.test(message) ? OVER_QUOTA : refusal;
}
