// Reads mail that came to the return path: a delivery status notice (RFC 3464), a complaint (RFC 5965), or neither.
import type { CauseOf } from "../../pipeline/record/drops.js";
import { classifyBounce, withoutAddresses } from "../../providers/bounce-status.js";
import { type Failure, failure } from "../../providers/outcomes.js";
import type { Verdict } from "../../providers/verdict.js";
import { bytesOf, headerValues, type MimePart, parseMimeTree, typeOf } from "../mime-tree.js";

export type MailReading =
  | { ignored: CauseOf<"bounces"> }
  | { verdict: Verdict /** Those that it names, the most trustworthy first. */; attemptIds: string[] };

/** Names are in lower case. */
type Fields = Map<string, string>;

/** The status and the original's headers come first. What follows is the original's body, which says nothing. */
const READ_BYTES = 256 * 1024;
const MAX_FIELD_LENGTH = 1_000;
const UUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
const IN_ADDRESS = new RegExp(`\\+(${UUID})@`, "i");
const AS_ENVELOPE_ID = new RegExp(`^(${UUID})$`, "i");
const IN_MESSAGE_ID = new RegExp(`^<?(${UUID})@`, "i");
const STATUS_PART = /^message\/(global-)?delivery-status$/;
const ORIGINAL_PART = /^(message\/(rfc822|global)(-headers)?|text\/rfc822-headers?)$/;
const WORST_FIRST = ["recipient", "soft_bounce", "message"];

/** Blocks of header-like fields, with a blank line between them. The first of a repeated field counts. */
function blocksOf(part: MimePart): Fields[] {
  return bytesOf(part)
    .toString()
    .replaceAll("\r\n", "\n")
    .trimStart()
    .split(/\n[ \t]*\n/)
    .map((block) => {
      const fields: Fields = new Map();
      for (const line of block.replace(/\n[ \t]+/g, " ").split("\n")) {
        const colon = line.indexOf(":");
        const name = line.slice(0, Math.max(colon, 0)).trim().toLowerCase();
        if (name && !fields.has(name)) fields.set(name, line.slice(colon + 1, colon + MAX_FIELD_LENGTH).trim());
      }
      return fields;
    });
}

const wordOf = (fields: Fields | undefined, name: string): string | undefined =>
  /^[\w-]+/.exec(fields?.get(name) ?? "")?.[0].toLowerCase();

function failureOf(fields: Fields): Failure {
  const status = /^[245]\.\d{1,3}\.\d{1,3}/.exec(fields.get("status") ?? "")?.[0];
  const diagnostic = fields.get("diagnostic-code");
  // When the status code does not decide, words that blame the address make it a soft bounce, which suppresses only if
  // it repeats.
  const blamesAddress = /user|mailbox|recipient|address|domain/i.test(withoutAddresses(diagnostic ?? ""));
  const vague = blamesAddress ? failure("soft_bounce", "soft_bounce") : failure("message", "undelivered");
  return { ...(classifyBounce({ status, diagnostic }) ?? vague), code: status, detail: diagnostic };
}

/** Each message has one recipient, so several blocks mean an address that forwards to several mailboxes. */
function readStatus(blocks: Fields[]): Verdict | CauseOf<"bounces"> {
  const having = (action: string): Fields[] => blocks.filter((fields) => wordOf(fields, "action") === action);
  if (having("delivered").length > 0) return { status: "delivered", code: "delivered" };
  const failures = having("failed").map(failureOf);
  const [worst] = failures.sort((a, b) => WORST_FIRST.indexOf(a.class) - WORST_FIRST.indexOf(b.class));
  if (worst) return worst;
  if (having("delayed").length > 0) return "delayed";
  return having("relayed").length + having("expanded").length > 0 ? "relayed" : "unreadable";
}

function readFeedback([fields]: Fields[]): Verdict | CauseOf<"bounces"> {
  const type = wordOf(fields, "feedback-type") ?? "abuse";
  if (type === "auth-failure") return "auth_failure";
  return ["abuse", "fraud", "virus", "other"].includes(type) ? { status: "complained", code: type } : "not_a_complaint";
}

/**
 * The attempts that a report names. Its own Message-ID and In-Reply-To are not used. Nor is the recipient's address,
 * since anyone who knows a customer's address could then forge a bounce.
 */
function attemptIdsIn(root: MimePart, [report]: Fields[]): string[] {
  const enclosed = root.childNodes.find((part) => ORIGINAL_PART.test(typeOf(part)));
  const [original] = enclosed ? blocksOf(enclosed) : [];
  const sentTo = ["x-original-to", "delivered-to", "envelope-to", "to"].map((name) => headerValues(root, name)[0]);
  const returnPaths = [...sentTo, report?.get("original-mail-from"), original?.get("return-path")];
  const found = [
    ...returnPaths.map((address) => IN_ADDRESS.exec(address ?? "")),
    AS_ENVELOPE_ID.exec(report?.get("original-envelope-id") ?? ""),
    IN_MESSAGE_ID.exec(original?.get("message-id") ?? ""),
  ];
  return [...new Set(found.flatMap((match) => match?.[1]?.toLowerCase() ?? []))];
}

function kindOfOtherMail(root: MimePart): CauseOf<"bounces"> {
  const has = (name: string, pattern: RegExp): boolean => headerValues(root, name).some((value) => pattern.test(value));
  if (has("x-failed-recipients", /./) || has("from", /mailer-daemon/i)) return "plain_text_bounce";
  const isReadReceipt = root.childNodes.some((part) => typeOf(part).endsWith("disposition-notification"));
  return isReadReceipt || has("auto-submitted", /^(?!no\b)/i) ? "auto_reply" : "not_a_report";
}

export async function readReport(raw: Buffer): Promise<MailReading> {
  const root = await parseMimeTree(raw.subarray(0, READ_BYTES)).catch(() => undefined);
  if (!root) return { ignored: "unreadable" };
  // Only the mail's own parts count. A bounce that somebody forwards or quotes lies deeper.
  const status = root.childNodes.find((part) => STATUS_PART.test(typeOf(part)));
  const part = status ?? root.childNodes.find((child) => typeOf(child) === "message/feedback-report");
  if (!part) return { ignored: kindOfOtherMail(root) };
  const blocks = blocksOf(part);
  const verdict = status ? readStatus(blocks) : readFeedback(blocks);
  return typeof verdict === "string" ? { ignored: verdict } : { verdict, attemptIds: attemptIdsIn(root, blocks) };
}
