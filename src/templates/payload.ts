import type { Queryable } from "../db/database.js";
import { sha256 } from "../sha256.js";
import type { TemplateStore } from "./store.js";
import { joinPieces, type Piece, type RenderedSms } from "./template.js";

export interface AttachmentSummary {
  filename: string;
  contentType: string;
  /** In hex. */
  sha256: string;
  size: number;
}

export interface EmailContent {
  subject: string;
  text: string;
  html?: string;
  attachments?: AttachmentSummary[];
  /** The one-click link for the List-Unsubscribe header. */
  unsubscribe?: string;
}

/** A message as it is sent, on every attempt. */
export type Content = EmailContent | RenderedSms;

/** Content as the task stores it, in JSON: the HTML is in pieces, and names the set that has the rest. */
export type Payload = RenderedSms | (Omit<EmailContent, "html"> & { html?: Piece[]; fragmentSet?: string });

export function isEmail(content: Content): content is EmailContent {
  return "subject" in content;
}

/**
 * SHA-256 of a text's UTF-8; or of an email's subject, text and HTML, then each attachment's name and hex SHA-256,
 * joined by NUL, which none of them can hold.
 */
export function hashContent(content: Content): Buffer {
  if (!isEmail(content)) return sha256(content.text);
  let joined = `${content.subject}\0${content.text}\0${content.html ?? ""}`;
  for (const file of content.attachments ?? []) joined += `\0${file.filename}\0${file.sha256}`;
  return sha256(joined);
}

export function contentOf(payload: Payload, fragments: readonly string[]): Content {
  if (!("subject" in payload)) return payload;
  const { subject, text, html, attachments, unsubscribe } = payload;
  return { subject, text, html: html && joinPieces(html, fragments), attachments, unsubscribe };
}

export function sizeOf(content: Content): number {
  if (!isEmail(content)) return content.text.length;
  const attached = content.attachments?.reduce((sum, { size }) => sum + size, 0) ?? 0;
  return content.subject.length + content.text.length + (content.html?.length ?? 0) + attached;
}

/** Zero for an email. */
export function segmentsOf(content: Content | undefined): number {
  return content && "segments" in content ? content.segments : 0;
}

/** Gives nothing for a payload that cannot be read, or does not match its hash. */
export async function readContent(
  db: Queryable,
  templates: TemplateStore,
  stored: { payload: string | null; payloadHash: Buffer | null },
): Promise<Content | undefined> {
  const payload = whenIntact(() => JSON.parse(stored.payload ?? "") as Payload & { fragmentSet?: string });
  const fragments = payload?.fragmentSet ? await templates.fragments(db, payload.fragmentSet) : [];
  if (!payload || !fragments) return undefined;
  return whenIntact(() => {
    const content = contentOf(payload, fragments);
    return stored.payloadHash?.equals(hashContent(content)) ? content : undefined;
  });
}

function whenIntact<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
