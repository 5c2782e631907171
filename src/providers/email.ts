import { domainToASCII } from "node:url";
import parseAddresses from "nodemailer/lib/addressparser";
import type { EmailMessage, Message } from "./adapter.js";
import { type Failure, failure, SENDER_REFUSED } from "./outcomes.js";
import type { Verdict } from "./verdict.js";

export interface Mailbox {
  name: string;
  address: string;
}

/** An email in which no value can add a header or a recipient. */
export interface SafeEmail extends EmailMessage {
  sender: Mailbox;
  replyMailbox?: Mailbox;
}

const BARE_ADDRESS = /^[^\s\p{Cc}@<>(),;:"\\[\]]+@[^\s\p{Cc}@<>(),;:"\\[\]]+$/u;
const HEADER_NAME = /^[!-9;-~]+$/;
const RESERVED_HEADER = /^(to|cc|bcc|from|sender|reply-to|subject|date|message-id|mime-version|(content|resent)-.*)$/i;
/** MIME forbids base64 for these, and reads their bytes as parts of the message itself. */
const COMPOSITE_TYPE = /^[\s\p{Cc}]*(multipart|message)\//iu;

export const oneLine = (text: string): string => text.toWellFormed().replace(/[\p{Cc}\u2028\u2029]+/gu, " ");

/** Providers take an international domain only in its ASCII form. */
export function withAsciiDomain(address: string): string {
  return address.replace(/(?<=@).*\P{ASCII}.*/u, (domain) => domainToASCII(domain) || domain);
}

export function readMailbox(text: string): Mailbox | undefined {
  if (/\p{Cc}/u.test(text)) return undefined;
  // People write "Teapots, Inc. <shop@…>" without the quotes that a header needs. All before the address is the name.
  const [, bareName, address = ""] = /^([^"<>@]*)<([^<>]*)>\s*$/.exec(text) ?? [];
  if (bareName !== undefined && BARE_ADDRESS.test(address)) {
    return { name: bareName.trim(), address: withAsciiDomain(address) };
  }
  const [first, ...others] = parseAddresses(text, { flatten: true });
  if (!first || others.length > 0 || !BARE_ADDRESS.test(first.address)) return undefined;
  return { name: first.name, address: withAsciiDomain(first.address) };
}

/** For an API that takes a mailbox as text. Postmark cannot read a backslash even when it is escaped, so those go. */
export function formatMailbox({ name, address }: Mailbox): string {
  if (name === "") return address;
  const needsQuotes = /[()<>[\]:;@\\,."]/.test(name);
  return needsQuotes ? `"${name.replaceAll("\\", "").replaceAll('"', '\\"')}" <${address}>` : `${name} <${address}>`;
}

/** Flattens line breaks in header values, and refuses what cannot be made safe. A refusal never suppresses. */
export function makeSafe(message: Message): SafeEmail | Failure {
  const refuse = (detail: string): Failure => ({ ...failure("message", "message_rejected"), detail });
  if (message.channel !== "email") return refuse("This provider sends only email");
  if (!BARE_ADDRESS.test(message.to)) {
    return { ...failure("message", "invalid_address"), detail: "The recipient is not one bare address" };
  }
  const sender = readMailbox(message.from);
  if (!sender) return { ...SENDER_REFUSED, detail: "The sender is not one address" };
  const replyMailbox = message.replyTo ? readMailbox(message.replyTo) : undefined;
  if (message.replyTo && !replyMailbox) return refuse("The reply-to is not one address");
  const headers = Object.entries(message.headers);
  const badHeader = headers.find(([name]) => !HEADER_NAME.test(name) || RESERVED_HEADER.test(name));
  if (badHeader) return refuse(`A header may not be named ${JSON.stringify(badHeader[0])}`);
  return {
    ...message,
    sender,
    replyMailbox,
    to: withAsciiDomain(message.to),
    subject: oneLine(message.subject),
    headers: Object.fromEntries(headers.map(([name, value]) => [name, oneLine(value)])),
    attachments: message.attachments.map(({ filename, contentType, content, contentId }) => ({
      filename: oneLine(filename),
      contentType: COMPOSITE_TYPE.test(contentType) ? "application/octet-stream" : oneLine(contentType),
      content,
      ...(contentId && { contentId: oneLine(contentId) }),
    })),
  };
}

/**
 * Amazon SES refuses an identity that is not verified, and ends its reply with their list. In its sandbox that may be
 * the recipient, so the refusal is known to be the sender's only when the list names the sender.
 */
export function blameNamedSender({ address }: Mailbox, verdict: Verdict): Verdict {
  if (verdict.status !== "failed" || verdict.class !== "unknown") return verdict;
  const [, identities = ""] = /identities failed the check[^:]*:(.*)/is.exec(verdict.detail ?? "") ?? [];
  const named = identities.toLowerCase().split(/[\s,<>]+/);
  return named.includes(address.toLowerCase()) ? { ...verdict, ...SENDER_REFUSED } : verdict;
}

/**
 * A provider without SMTPUTF8 calls a good international address malformed. This makes such a refusal fail the message
 * without suppressing the address.
 */
export function excuseInternational(to: string, verdict: Verdict): Verdict {
  const isExcused = verdict.status === "failed" && verdict.reason === "invalid_address" && /\P{ASCII}/u.test(to);
  return isExcused ? { ...verdict, class: "message" } : verdict;
}
