/** What an adapter's author needs. This is the package's `counterfoil/adapter`. */
export { z } from "zod";
export * from "./adapter.js";
export { expectJson, readJson, verdictOfStatus, withRetryAfter } from "./answers.js";
export { type BounceEvidence, classifyBounce, isDeadAddress } from "./bounce-status.js";
export { ATTEMPT_KEY, asAttemptId, malformed, read, sameSecret, UNAUTHENTICATED } from "./callbacks.js";
export { type Mailbox, makeSafe, type SafeEmail } from "./email.js";
export { basicAuthorization, type Exchange, HttpClient, type HttpRequest, type HttpResponse } from "./http.js";
export { InconclusiveSearchError } from "./inconclusive-search.js";
export { noticesOfReply } from "./keywords.js";
export { composeMime } from "./mime.js";
export {
  byCode,
  type Failure,
  failure,
  handedOff,
  LEASE_LAPSED,
  SENDER_REFUSED,
  SENDER_SUSPECTED,
  UNKNOWN_REFUSAL,
} from "./outcomes.js";
export type { ProviderRecords } from "./records.js";
export type { SegmentProgress, SegmentTally } from "./segment-tally.js";
export { httpUrl, secret } from "./settings.js";
export * from "./verdict.js";
