// Turns a message's tree of parts into what an event holds: one text, one HTML body, and files.
import { isAscii } from "node:buffer";
import { detectExtension } from "nodemailer/lib/mime-funcs";
import { decodeWords } from "postal-mime";
import { oneLine } from "../../providers/email.js";
import { escapeHtml } from "../../templates/escape.js";
import { TEMPLATE_LIMITS } from "../../templates/limits.js";
import { textFromHtml } from "../../templates/text-from-html.js";
import { bytesOf, type MimePart, typeOf } from "../mime-tree.js";
import { SmtpRefusal, unsupported } from "./refusal.js";

export interface SubmittedFile {
  filename: string;
  contentType: string;
  /** In base64. */
  content: string;
  contentId?: string;
}

/** One stretch of the body, in one or both of its forms. */
interface Section {
  text?: string;
  html?: string;
}

export interface SubmittedBody extends Section {
  attachments: SubmittedFile[];
}

const SIGNED = /^(multipart\/(signed|encrypted)|application\/(x-)?pkcs7-mime)$/;
const MEDIA_TYPE = /^[a-z0-9.+_-]{1,60}\/[a-z0-9.+_-]{1,100}$/;
const ENCODINGS = ["", "7bit", "8bit", "binary", "base64", "quoted-printable"];
const CONTENT_ID = /^[\w.@+=-]{1,127}$/;
const CID_LINK = /\bcid:([^\s"'<>)]+)/gi;
const BODY_FORMS: Record<string, keyof Section | undefined> = { "text/plain": "text", "text/html": "html" };

const isCalendar = (part: MimePart): boolean => /^(text\/calendar|application\/ics)$/.test(typeOf(part));

function nameOf({ contentDisposition, contentType }: MimePart): string | undefined {
  const written = contentDisposition.parsed.params.filename ?? contentType.parsed.params.name ?? "";
  // Some programs give the file's whole path, of which mail programs show only the end.
  return oneLine(decodeWords(written)).split(/[/\\]/).at(-1)?.trim() || undefined;
}

/** The parser guesses at a charset that it does not know and replaces bad bytes, which would send garbled text. */
function textOf(part: MimePart): string {
  const { charset } = part.contentType.parsed.params;
  const bytes = bytesOf(part);
  // UTF-7 and ISO-2022 write other scripts with ASCII bytes.
  if (charset && (!isAscii(bytes) || /utf-?7|2022|^hz/i.test(charset))) {
    try {
      new TextDecoder(charset, { fatal: true }).decode(bytes);
    } catch {
      throw unsupported("The text", "is not in the charset that it names, or that charset is not known");
    }
  }
  return part.getTextContent();
}

function alternativesOf(part: MimePart, files: MimePart[]): Section {
  const merged: Section = {};
  for (const child of part.childNodes) {
    const isReadable = child.contentType.multipart || BODY_FORMS[typeOf(child)] || isCalendar(child);
    // Some programs put an attachment among the alternatives, and it is kept as a file. Another form of the body, such
    // as AMP, has no file name and cannot be sent on, so it is refused.
    if (!isReadable && typeOf(child).startsWith("text/") && !nameOf(child)) {
      throw unsupported("An alternative", "is not plain text, HTML or a calendar");
    }
    // Of two alternatives in one form, mail programs show the later.
    const { text = merged.text, html = merged.html } = sectionOf(child, files);
    Object.assign(merged, { text, html });
  }
  return merged;
}

/** Parts that follow each other are shown one under the other, so each form of the body has to hold them all. */
function joined(all: Section[]): Section {
  const sections = all.filter(({ text, html }) => text?.trim() || html?.trim());
  if (sections.length <= 1) return sections[0] ?? {};
  const asHtml = ({ text = "", html }: Section): string =>
    html ?? `<div style="white-space: pre-wrap">${escapeHtml(text)}</div>`;
  const hasHtml = sections.some(({ html }) => html);
  const html = hasHtml ? withinLimit(sections.map(asHtml).join("\n")) : undefined;
  return { text: sections.map(({ text, html = "" }) => text ?? textFromHtml(html)).join("\n"), html };
}

/** Gives the part's share of the body, and adds the rest to `files`. */
function sectionOf(part: MimePart, files: MimePart[]): Section {
  const { multipart } = part.contentType;
  if (SIGNED.test(typeOf(part))) {
    throw new SmtpRefusal("signed", "A signed or encrypted message cannot be sent on unchanged", typeOf(part));
  }
  if (multipart) {
    if (part.childNodes.length === 0) throw unsupported("A multipart", "has no parts, or its boundary is wrong");
    if (multipart === "alternative") return alternativesOf(part, files);
    if (multipart !== "mixed" && multipart !== "related") {
      throw unsupported("A multipart", "is not mixed, alternative or related");
    }
    return joined(part.childNodes.map((child) => sectionOf(child, files)));
  }
  if (!ENCODINGS.includes(part.contentTransferEncoding.encoding)) {
    throw unsupported("Content-Transfer-Encoding", "is not one that MIME defines");
  }
  const form = BODY_FORMS[typeOf(part)];
  if (form && part.contentDisposition.parsed.value !== "attachment" && !nameOf(part)) return { [form]: textOf(part) };
  files.push(part);
  return {};
}

function withinLimit(body: string): string {
  if (body.length <= TEMPLATE_LIMITS.bodyLength) return body;
  throw new SmtpRefusal("too_large", "The text and HTML may be 1 MB in all", "body");
}

function fileOf(part: MimePart, index: number): SubmittedFile {
  const bytes = bytesOf(part);
  if (bytes.length === 0) throw unsupported("An attachment", "is empty");
  const type = MEDIA_TYPE.test(typeOf(part)) ? typeOf(part) : "application/octet-stream";
  const parameters = ["charset", "method"].flatMap((name) => {
    const value = part.contentType.parsed.params[name] ?? "";
    return /^[\w.-]{1,30}$/.test(value) ? `; ${name}=${value}` : [];
  });
  const fallbackName = isCalendar(part) ? "invite.ics" : `attachment-${index + 1}.${detectExtension(type)}`;
  return {
    filename: nameOf(part) ?? fallbackName,
    contentType: type + parameters.join(""),
    content: bytes.toString("base64"),
  };
}

/**
 * Programs send an invitation twice, as a form of the body and as a file. One copy is kept, from which `composeMime`
 * writes both again.
 */
function withoutRepeatedInvitation(files: MimePart[]): MimePart[] {
  const invitation = files.find((part) => isCalendar(part) && part.contentType.parsed.params.method);
  const words = invitation?.getTextContent().trim();
  return files.filter((part) => part === invitation || !isCalendar(part) || part.getTextContent().trim() !== words);
}

/** Some programs give every part an id. Only one that the HTML shows is inline, and the others stay attachments. */
function linkImages(html: string, parts: MimePart[]): { html: string; contentIds: Map<number, string> } {
  const indexOfLink = new Map<string, number>();
  const ids = parts.map(({ contentId = "" }) => contentId.replace(/^<|>$/g, "").toWellFormed());
  for (const [index, id] of ids.entries()) indexOfLink.set(id, index).set(encodeURIComponent(id), index);
  const contentIds = new Map<number, string>();
  const linked = html.replace(CID_LINK, (whole, link: string) => {
    const index = indexOfLink.get(link);
    if (index === undefined) return whole;
    // MIME allows characters in a content id that an event does not, so such an id is replaced.
    const id = CONTENT_ID.test(ids[index] ?? "") ? (ids[index] as string) : `inline-${index + 1}@counterfoil`;
    contentIds.set(index, id);
    return `cid:${id}`;
  });
  return { html: linked, contentIds };
}

export function readBody(root: MimePart): SubmittedBody {
  const found: MimePart[] = [];
  const { text, html: written = "" } = sectionOf(root, found);
  const files = withoutRepeatedInvitation(found);
  const { html, contentIds } = linkImages(withinLimit(written), files);
  return {
    // An event needs a body, and a message may be only a subject or a file.
    text: withinLimit(text || (html ? "" : "\n")) || undefined,
    html: withinLimit(html) || undefined,
    attachments: files.map((part, index) => ({ ...fileOf(part, index), contentId: contentIds.get(index) })),
  };
}
