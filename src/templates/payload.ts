import { randomBytes } from "node:crypto";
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
  contentId?: string;
}

/** Headers that readers see as they were written. They never decide who gets the message. */
export type DisplayHeaders = Partial<Record<"To" | "Cc" | "List-Unsubscribe" | "List-Unsubscribe-Post", string>>;

export interface EmailContent {
  subject: string;
  text: string;
  html?: string;
  attachments?: AttachmentSummary[];
  /** The one-click link for the List-Unsubscribe header. */
  unsubscribe?: string;
  /** From the event or its brand. It is kept here because it may be a customer's address, which erasure must remove. */
  replyTo?: string;
  /** The event's own. */
  headers?: Record<string, string>;
  displayHeaders?: DisplayHeaders;
}

/** A message as it is sent, on every attempt. */
export type Content = EmailContent | RenderedSms;

/** Content as the task stores it, in JSON: the HTML is in pieces, and names the set that has the rest. */
export type Payload = RenderedSms | (Omit<EmailContent, "html"> & { html?: Piece[]; fragmentSet?: string });

interface StoredPayload {
  payload: string | null;
  payloadHash: Buffer | null;
}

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

/**
 * A sensitive payload holds a random salt, which is part of its hash. The hash of a short code thus gives nothing away
 * to someone who cannot read the payload.
 */
export function storePayload(payload: Payload, content: Content, sensitive: boolean): StoredPayload {
  if (!sensitive) return { payload: JSON.stringify(payload), payloadHash: hashContent(content) };
  const salt = randomBytes(16).toString("hex");
  return { payload: JSON.stringify({ ...payload, salt }), payloadHash: saltedHash(content, salt) };
}

function saltedHash(content: Content, salt: string): Buffer {
  return sha256(salt + hashContent(content).toString("hex"));
}

export function contentOf(payload: Payload, fragments: readonly string[]): Content {
  if (!("subject" in payload)) return payload;
  const { subject, text, html, attachments, unsubscribe, replyTo, headers, displayHeaders } = payload;
  const whole = html && joinPieces(html, fragments);
  return { subject, text, html: whole, attachments, unsubscribe, replyTo, headers, displayHeaders };
}

async function read(
  db: Queryable,
  templates: TemplateStore,
  stored: StoredPayload,
): Promise<{ content: Content; sensitive: boolean } | undefined> {
  const parsed = whenIntact(
    () => JSON.parse(stored.payload ?? "") as Payload & { fragmentSet?: string; salt?: string },
  );
  const fragments = parsed?.fragmentSet ? await templates.fragments(db, parsed.fragmentSet) : [];
  if (!parsed || !fragments) return undefined;
  return whenIntact(() => {
    const { salt } = parsed;
    const content = contentOf(parsed, fragments);
    const hash = salt === undefined ? hashContent(content) : saltedHash(content, salt);
    return stored.payloadHash?.equals(hash) ? { content, sensitive: salt !== undefined } : undefined;
  });
}

/** For showing. Gives nothing for a payload that is sensitive, cannot be read, or does not match its hash. */
export async function readContent(
  db: Queryable,
  templates: TemplateStore,
  stored: StoredPayload,
): Promise<Content | undefined> {
  const found = await read(db, templates, stored);
  return found?.sensitive ? undefined : found?.content;
}

/** The same, but it reads a sensitive payload too. What it gives may go to a provider, and to nobody else. */
export async function readContentToSend(
  db: Queryable,
  templates: TemplateStore,
  stored: StoredPayload,
): Promise<Content | undefined> {
  return (await read(db, templates, stored))?.content;
}

function whenIntact<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
