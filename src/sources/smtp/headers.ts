// Sorts a submitted message's headers: some become fields of the event, some travel on, and the rest are left behind.
import { type Address, addressParser, decodeWords } from "postal-mime";
import type { EventEmail } from "../../messages/event-recipients.js";
import { oneLine } from "../../providers/email.js";
import { headerValues, type MimePart } from "../mime-tree.js";
import { SmtpRefusal, unsupported } from "./refusal.js";

const OPTIONS = ["Id", "Type", "Category", "Order", "Tenant"] as const;
const optionHeader = (option: string): string => `X-Counterfoil-${option}`;

export interface SubmittedHeaders {
  subject: string;
  email: EventEmail & { from: string };
  /** The values of `X-Counterfoil-Id` and its kin. */
  options: Partial<Record<(typeof OPTIONS)[number], string>>;
  /** What tells this message from another with the same content: its Message-ID, or else its Date. */
  identity: string | undefined;
}

const READ_HERE = /^(from|reply-to|to|cc|subject|references|list-unsubscribe(-post)?)$/;
/** These are written afresh for each recipient's message, or only describe how the message reached this server. */
const REWRITTEN =
  /^(date|message-id|mime-version|content-.*|sender|return-path|received|authentication-results|arc-.*)$/;
/** Each can name a hidden recipient. */
const REVEALING = /^((x-|resent-)?bcc|(x-)?(envelope|original|delivered|apparently|rcpt)-to|x-receiver)$/;
const MAX_HEADER_BYTES = 900;

function single(root: MimePart, name: string): string | undefined {
  const [value, ...others] = headerValues(root, name.toLowerCase());
  if (others.some((other) => other !== value)) throw unsupported(name, "is given more than once");
  return (value && oneLine(value).trim()) || undefined;
}

/** In a form that reads back as the same addresses, whatever a name holds. */
function formatAddress({ name, address, group }: Address): string {
  const quoted = `"${oneLine(name).replace(/["\\]/g, "\\$&")}"`;
  if (group) return `${/^[\w -]+$/.test(name) ? name : quoted}: ${group.map(formatAddress).join(", ")};`;
  return name ? `${quoted} <${oneLine(address)}>` : oneLine(address);
}

function addressesIn(root: MimePart, name: string): Address[] {
  const values = headerValues(root, name.toLowerCase());
  return values.flatMap((value) => addressParser(value)).filter(({ address, group }) => address || group);
}

function oneAddress(root: MimePart, name: string): string | undefined {
  const [first, ...others] = addressesIn(root, name);
  if (first?.group || others.length > 0) throw unsupported(name, "must be one address");
  return first && formatAddress(first);
}

/** Keeps the first id, which names the thread, and as many of the latest as fit in a header. */
function trimReferences(references: string): string {
  if (Buffer.byteLength(references) <= MAX_HEADER_BYTES) return references;
  const [first = "", ...later] = references.split(/(?<=>)\s*/);
  let room = MAX_HEADER_BYTES - Buffer.byteLength(first);
  const kept: string[] = [];
  for (const id of later.reverse()) {
    room -= Buffer.byteLength(id) + 1;
    if (room < 0) break;
    kept.unshift(id);
  }
  return [first, ...kept].join(" ");
}

/**
 * Each recipient's message gets a Message-ID of its own. The submitted one is kept as the start of the thread, so that
 * replies quote it and later messages that refer to it are threaded with this one.
 */
function referencesOf(root: MimePart, ownId: string | undefined): string | undefined {
  const given = single(root, "References");
  if (given) return trimReferences(given);
  return ownId && !single(root, "In-Reply-To") && /^<[!-~]{1,250}>$/.test(ownId) ? ownId : undefined;
}

function withoutBlanks(entries: [name: string, value: string | undefined][]): Record<string, string> {
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => Boolean(entry[1])));
}

function otherHeaders(root: MimePart): [string, string | undefined][] {
  const names = new Map(root.headers.map(({ key, originalKey }) => [key, originalKey]));
  for (const option of OPTIONS) names.delete(optionHeader(option).toLowerCase());
  return [...names]
    .filter(([key]) => !READ_HERE.test(key) && !REWRITTEN.test(key) && !REVEALING.test(key))
    .map(([key, name]) => {
      // A line with no colon is read as a name. It may be the message's text, so the refusal does not quote it.
      if (!/^[a-z0-9][\w-]{0,75}$/.test(key)) throw unsupported("A header", "has a name that cannot be sent on");
      if (key === "dkim-signature") throw new SmtpRefusal("signed", "Sending on would break its DKIM signature", name);
      // A misspelt X-Counterfoil-Category would leave a password reset readable, so an unknown option is refused.
      if (key.startsWith("x-counterfoil-")) throw unsupported(name, `is not one of -${OPTIONS.join(", -")}`);
      return [name, single(root, name)];
    });
}

/** The address in `MAIL FROM` stands in for a missing From header, as mail servers have it. */
export function readHeaders(root: MimePart, envelopeSender: string): SubmittedHeaders {
  const from = oneAddress(root, "From") ?? envelopeSender;
  if (!from) throw unsupported("From", "must be one address");
  const options: SubmittedHeaders["options"] = withoutBlanks(
    OPTIONS.map((option) => [option, decodeWords(single(root, optionHeader(option)) ?? "")]),
  );
  const messageId = single(root, "Message-ID");
  // A program that repeats a message under its own id makes a new Message-ID, which must not count as other content.
  const references = referencesOf(root, options.Id ? undefined : messageId);
  const listed = (name: string): string => addressesIn(root, name).map(formatAddress).join(", ");
  return {
    subject: decodeWords(single(root, "Subject") ?? ""),
    email: {
      from,
      replyTo: oneAddress(root, "Reply-To"),
      headers: withoutBlanks([...otherHeaders(root), ["References", references]]),
      displayHeaders: withoutBlanks([
        ["To", listed("To")],
        ["Cc", listed("Cc")],
        // Python encodes a long link, and mail programs do not decode this header.
        ["List-Unsubscribe", oneLine(decodeWords(single(root, "List-Unsubscribe") ?? ""))],
        ["List-Unsubscribe-Post", single(root, "List-Unsubscribe-Post")],
      ]),
    },
    options,
    identity: messageId ?? single(root, "Date"),
  };
}
