import { isMailboxBusy, withoutAddresses } from "../bounce-status.js";
import { type Failure, failure, SENDER_REFUSED, SENDER_SUSPECTED, UNKNOWN_REFUSAL } from "../outcomes.js";
import { knownServiceReply } from "./services.js";

export type Stage = "connect" | "auth" | "mail" | "rcpt" | "data";

interface Reply {
  stage: Stage;
  code: number;
  /** The enhanced status code less its class, such as `1.1`; empty when there is none. */
  status: string;
  /** The text less any address, so that `sender@example.com` does not read as a word about the sender. */
  words: string;
}

/** Sorts a 4xx or 5xx reply: as a hosted relay's known wording, or else by its stage, enhanced code and words. */
export function classifyReply(stage: Stage, text: string): Failure {
  const [, code = "", enhanced, status = ""] = /^(\d{3})(?:[ -]#?([45]\.(\d{1,3}\.\d{1,3}))\b)?/.exec(text) ?? [];
  // Each line of a long reply repeats the codes, which would otherwise cut a phrase in two.
  const oneLine = text.replace(/^(\d{3})-/, "$1 ").replace(/\n\d{3}[ -](?:[45]\.\d+\.\d+)?/g, " ");
  const words = withoutAddresses(oneLine);
  const reply = { stage, code: Number(code), status, words };
  const meaning = knownServiceReply(words) ?? (reply.code < 500 ? temporary(reply) : permanent(reply));
  return { ...meaning, code: enhanced ?? code, detail: text };
}

function temporary({ stage, code, status, words }: Reply): Failure {
  const isAboutMessage = stage === "rcpt" || stage === "data";
  const isAboutMailbox = status.startsWith("2.") || /gr[ae]y-?list/i.test(words);
  if (isAboutMessage && isAboutMailbox && code !== 421) return failure("transient_message", "deferred");
  if (code === 452) return failure("transient_provider", "provider_over_quota");
  if (/throttl|too many|rate limit/i.test(words)) return failure("transient_provider", "provider_throttled");
  if (!isAboutMessage || code === 421 || status.startsWith("3.")) {
    return failure("transient_provider", "provider_unavailable");
  }
  return blamesSender(status, words) ? SENDER_SUSPECTED : failure("transient_message", "deferred");
}

function permanent(reply: Reply): Failure {
  const { stage, code, status, words } = reply;
  if (stage === "auth" || code === 530 || code === 535) return failure("account", "bad_credentials");
  if (stage === "connect") return failure("account", "account_blocked");
  // No recipient has been named yet at MAIL FROM, so the mailbox that is full is ours.
  if (status === "2.2" && stage === "mail") return failure("account", "provider_over_quota");
  if (status === "2.2" || isMailboxBusy(words)) return failure("soft_bounce", "soft_bounce");
  const speaksOfSize = code === 552 && stage !== "rcpt" && /size|large|big|long|storage/i.test(words);
  if (status === "3.4" || status === "2.3" || (speaksOfSize && !status.startsWith("7."))) {
    return failure("message", "message_too_large");
  }
  if (status.startsWith("6.")) return failure("message", "message_rejected");
  if (stage === "mail" || ["1.7", "1.8", "7.26", "7.27", "7.30"].includes(status)) return SENDER_REFUSED;
  if (status === "4.5") return failure("transient_provider", "provider_over_quota");
  // Many servers hold back their refusal of a sender until RCPT TO, and some then use a recipient's code for it.
  if (blamesSender(status, words)) return SENDER_SUSPECTED;
  if (/\b(spam|virus|content|phishing|policy)\b/i.test(words)) return failure("message", "blocked");
  // A block that gives no cause may be about this recipient, or about us and so about every recipient.
  if (status.startsWith("7.") || /spam|block|blacklist|reputation/i.test(words)) {
    return failure("unknown", "blocked");
  }
  return stage === "rcpt" ? refusedRecipient(reply) : UNKNOWN_REFUSAL;
}

function refusedRecipient({ code, status, words }: Reply): Failure {
  if (status === "1.3") return failure("recipient", "invalid_address");
  if (["1.1", "1.2", "1.6", "1.10", "2.1"].includes(status)) return failure("recipient", "hard_bounce");
  if (status === "5.3" || /too many recipients/i.test(words)) return failure("transient_message", "deferred");
  // Without an enhanced code, only the words show that the refusal is about the recipient.
  const speaksOfRecipient = /user|mailbox|recipient|address/i.test(words) && !/sender|sending|from/i.test(words);
  return status === "" && code >= 550 && code <= 553 && speaksOfRecipient
    ? failure("soft_bounce", "soft_bounce")
    : UNKNOWN_REFUSAL;
}

function blamesSender(status: string, words: string): boolean {
  return (
    status === "1.7" ||
    status === "1.8" ||
    /sender (address|verif|domain)|not verified|relay(ing)? (access )?(denied|not )|unable to relay/i.test(words)
  );
}
