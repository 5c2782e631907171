// Providers file very different refusals under "hard bounce". The receiving server's own status code is more
// reliable, so every adapter and importer classifies a bounce by that code first.
import { type Failure, failure } from "./outcomes.js";

/** What a provider passes on from the receiving server. Either part may be missing. */
export interface BounceEvidence {
  /** An enhanced status code such as `5.1.1`, or a bare reply code such as `550`. */
  status?: string | null;
  /** The server's reply, such as `smtp; 550 5.1.1 No such user`. */
  diagnostic?: string | null;
}

/** The look-arounds keep part of an IP address or of a version number from reading as a code. */
const ENHANCED_CODE = /(?<![\w.])[45]\.\d{1,3}\.\d{1,3}(?!\.?\w)/g;
const REPLY_CODE = /^(?:smtp; *)?([45]\d\d)\b/i;
const DEAD_ADDRESS_CODES = ["5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1"];

const HARD_BOUNCE = failure("recipient", "hard_bounce");
const SOFT_BOUNCE = failure("soft_bounce", "soft_bounce");
const BLOCKED = failure("message", "blocked");
const UNDELIVERED = failure("message", "undelivered");

/**
 * What a bounce means, by its status code. Only the class `recipient` justifies suppressing the address. Undefined
 * means that the evidence does not say, and the provider's own label for the bounce is then all there is to go by.
 */
export function classifyBounce({ status, diagnostic }: BounceEvidence): Failure | undefined {
  const words = withoutAddresses(diagnostic ?? "");
  const codes = `${status ?? ""} ${words}`.match(ENHANCED_CODE) ?? [];
  // X.0.0 and X.1.0 mean "other", and a relay often wraps the real code in one of them.
  const code = codes.find((one) => !/^.\.[01]\.0$/.test(one)) ?? codes[0];
  // Some servers refuse a sender with the code for an unknown recipient.
  if (/sender (address|verif|domain)/i.test(words)) return BLOCKED;
  const replyCode = REPLY_CODE.exec(status?.trim() ?? "")?.[1] ?? REPLY_CODE.exec(words)?.[1];
  return (code ? meaningOfCode(code, words) : undefined) ?? meaningOfWords(words, replyCode);
}

/** Whether an entry on a provider's list of bounces shows a dead address. One that gives no cause is believed. */
export function isDeadAddress(evidence: BounceEvidence): boolean {
  return (classifyBounce(evidence) ?? HARD_BOUNCE).class === "recipient";
}

/** A reply less any address in it, so that `sender@example.com` does not read as a word about the sender. */
export function withoutAddresses(reply: string): string {
  return reply
    .split(/\s+/)
    .filter((word) => word !== "" && !word.includes("@"))
    .join(" ");
}

/** Gmail gives 5.2.1, the code for a disabled mailbox, also for one that is only getting too much mail. */
export function isMailboxBusy(words: string): boolean {
  return /receiving mail (at a rate|too quickly)/i.test(words);
}

function meaningOfCode(code: string, words: string): Failure | undefined {
  const detail = code.slice(2);
  if (detail === "2.2" || isMailboxBusy(words)) return SOFT_BOUNCE;
  if (DEAD_ADDRESS_CODES.includes(code)) return HARD_BOUNCE;
  if (detail === "2.3" || detail === "3.4") return failure("message", "message_too_large");
  // Content, policy and authentication, or the sender's own address.
  if (/^([67]\.\d+|1\.[78])$/.test(detail)) return BLOCKED;
  // A temporary fault that outlasted the provider's retries, a full system, congestion, a loop, or a rate limit.
  if (code.startsWith("4.") || /^(3\.[12]|4\.([5-7]|14)|2\.\d{3})$/.test(detail)) return UNDELIVERED;
  return undefined;
}

function meaningOfWords(words: string, replyCode: string | undefined): Failure | undefined {
  if (/(mail|in)box (is )?full|over ?quota|quota exceeded|out of storage/i.test(words)) return SOFT_BOUNCE;
  if (/\b(spam\w*|(black|block) ?list\w*|reputation|dmarc|spf|dkim)\b/i.test(words)) return BLOCKED;
  return replyCode?.startsWith("4") ? UNDELIVERED : undefined;
}
