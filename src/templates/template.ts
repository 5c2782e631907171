import type { Channel } from "../providers/adapter.js";
import type { SmsSize } from "../providers/sms.js";

export interface Brand {
  name?: string;
  logoUrl?: string;
  color?: string;
  supportEmail?: string;
  legal?: string;
}

/** All that a template can see. */
export interface RenderContext {
  data: Record<string, unknown>;
  recipient: { id: string; name?: string; email?: string; phone?: string; data?: Record<string, unknown> };
  event: { id: string; type: string; occurredAt: string };
  /** For a template with `digest`. Its events are in order of occurrence, and `data` is that of the last. */
  digest?: { count: number; events: { id: string; occurredAt: string; data: Record<string, unknown> }[] };
  brand: Brand;
  /** `unsubscribe` is set for optional categories; both need a public URL. */
  links: { unsubscribe?: string; preferences?: string };
  /** A BCP 47 tag as the caller wrote it, which may be malformed. */
  locale: string;
  /** A valid IANA zone. */
  timeZone: string;
}

/** A run of output: text, or the index of one of the template's fixed `fragments`. */
export type Piece = string | number;

export interface RenderedEmail {
  subject: string;
  text: string;
  /** In pieces, so that the markup that every message shares is stored once. */
  html?: Piece[];
}

export interface RenderedSms extends SmsSize {
  text: string;
}

/** Why an event's data does not fit its template's schema. It quotes no value from the data. */
export interface DataProblem {
  /** Like `data.items[0].amount`. */
  field: string;
  problem: string;
}

/** Where a tag is written: `field` is a path into the definition, such as `locales.de.phrases.intro`. */
export interface TagPlace {
  field: string;
  line: number;
}

export interface DigestSettings {
  windowMs: number;
  maxEvents: number;
}

export interface Template {
  readonly channels: readonly Channel[];
  readonly category: string;
  /** The text goes only when the email is skipped or finally fails. */
  readonly smsIsFallback: boolean;
  readonly digest?: DigestSettings;
  readonly fragments: readonly string[];
  /** Undefined unless the template has a schema that it enforces. */
  readonly checkData: ((data: Record<string, unknown>) => DataProblem | undefined) | undefined;
  renderEmail(context: RenderContext): RenderedEmail;
  renderSms(context: RenderContext): RenderedSms;
}

/** A template could not be filled from this data. The message names the cause, and holds no value from the data. */
export class RenderError extends Error {
  override readonly name: string = "RenderError";

  constructor(
    readonly reason: "missing_variable" | "render_failed" | "message_too_large",
    message: string,
  ) {
    super(message);
  }
}

export function joinPieces(pieces: readonly Piece[], fragments: readonly string[]): string {
  let joined = "";
  for (const piece of pieces) joined += typeof piece === "number" ? fragments[piece] : piece;
  return joined;
}
