import type { ZodType } from "zod";
import type { ProviderRecords } from "./records.js";
import type { SegmentTally } from "./segment-tally.js";
import type { Verdict } from "./verdict.js";

export const CHANNELS = ["email", "sms"] as const;
export type Channel = (typeof CHANNELS)[number];

export interface Attachment {
  filename: string;
  contentType: string;
  content: Buffer;
  /** Set for an image that the HTML shows as `cid:` and this id. */
  contentId?: string;
}

interface Envelope {
  /** A lower-case UUID, attached to the message so that the provider's reports can name it. */
  attemptId: string;
  /** An email address, with or without a display name; or a phone number or sender id. */
  from: string;
  /** One bare email address, or an E.164 number. */
  to: string;
}

export interface EmailMessage extends Envelope {
  channel: "email";
  replyTo?: string;
  /** The provider's stream, for providers that have them. */
  stream?: string;
  subject: string;
  text: string;
  html?: string;
  headers: Record<string, string>;
  /** The To and Cc headers to show, for a provider that can keep them apart from `to`. They are never recipients. */
  shown?: { to?: string; cc?: string };
  attachments: Attachment[];
}

export interface SmsMessage extends Envelope {
  channel: "sms";
  text: string;
  encoding: "gsm7" | "ucs2";
}

export type Message = EmailMessage | SmsMessage;

export interface SendContext {
  /** False once the worker's lease has run out: what has not left must then fail as `lease_lapsed`. */
  stillLeased(): boolean;
}

export interface AcceptedMessage {
  attemptId: string;
  providerId: string;
}

export interface LookUpQuery {
  attemptId: string;
  from: string;
  to: string;
  stream?: string;
  /** The text of an SMS, for providers that cannot search by attempt id. */
  text?: string;
  startedAt: Date;
}

/** A message that the provider holds. */
export type Sighting = Verdict & { providerId: string };

export interface CallbackRequest {
  method: "GET" | "POST";
  /** The public URL that the provider called, with its query string. */
  url: string;
  /** Names in lower case. */
  headers: Record<string, string | undefined>;
  body: Buffer;
}

/** A verdict that arrived by callback. It names its message by attempt id, provider id, or both. */
export interface CallbackReport {
  attemptId?: string;
  verdict: Verdict;
}

export type ProviderSuppressionReason = "hard_bounce" | "complaint" | "opted_out" | "provider_list";

/** News about an address, whether or not it can be tied to a message. */
export interface AddressNotice {
  channel: Channel;
  address: string;
  action: "suppress" | "lift";
  /** A lift removes only a suppression with this reason. */
  reason: ProviderSuppressionReason;
  /** The provider's id for the notice, so that a repeated STOP cannot undo a later START. */
  noticeId?: string;
  /** Set when the notice holds for one of the provider's streams only. */
  stream?: string;
  /** For a reply: our number that it was sent to. It decides which tenants a STOP holds for. */
  sender?: string;
}

/** An entry of a provider's own list, as `listSuppressions` would give it. */
export type ListEntry = Pick<AddressNotice, "reason" | "stream">;

export interface ProviderLiftRequest {
  address: string;
  /** The kinds of entry to take off. Any other, such as a complaint beside a bounce, must stay. */
  entries: ListEntry[];
  /** The streams in use, beside the provider's default one. */
  streams: string[];
}

/** `lifted` also covers an address that was not listed. `problem` is shown to the person who asked. */
export type ProviderLiftResult = { status: "lifted" } | { status: "not_lifted"; problem: string };

export type CallbackResult =
  | { kind: "unauthenticated" }
  | { kind: "malformed"; problem: string }
  | { kind: "read"; reports: CallbackReport[]; notices: AddressNotice[] };

export type RepeatResult =
  /** The provider's answer to exactly these messages, whether it took them now or before. One verdict each, in order. */
  | { kind: "answered"; verdicts: Verdict[] }
  /** The provider has taken a request with other messages under this key, and has sent nothing now. */
  | { kind: "key_used" }
  /** Nothing was sent, and trying again will not help. */
  | { kind: "not_repeatable" };

/** For a provider that acts on at most one request for each key. `send` gives each key to `records.keepRequest`. */
export interface Idempotency {
  /** For how long after an attempt began the provider is sure to remember its key. */
  readonly repeatWithinMs: number;
  /**
   * Makes the request again under its key. It has the same messages in the same order, less any that may no longer be
   * sent. Throws when the answer leaves it open whether the first request was taken.
   */
  repeat(key: string, messages: Message[], context: SendContext): Promise<RepeatResult>;
}

/** What a check found. `unproved` means that nothing was seen to be wrong, and nothing showed it to be right. */
export interface Proof {
  status: "proved" | "unproved" | "failed";
  /** For a person: what was seen, or what to put right. */
  detail: string;
}

export interface SenderToCheck {
  channel: Channel;
  from: string;
  replyTo?: string;
  stream?: string;
}

export interface Adapter {
  readonly channels: readonly Channel[];
  /** The most messages that one call of `send` takes. */
  readonly maxBatchSize: number;
  /** False when this provider reports nothing after `handed_off`. */
  readonly confirmsDelivery: boolean;
  /** True when callbacks are set up, so that polling can slow down. */
  readonly expectsCallbacks: boolean;
  /** Gives one verdict a message, in order. It never throws for a provider's fault, and never repeats a request. */
  send(messages: Message[], context: SendContext): Promise<Verdict[]>;
  /** The most messages that one call of `poll` takes; 1 unless stated. Each call spends one unit of the poll budget. */
  readonly maxPollSize?: number;
  /** Gives the present status of each, or undefined where the provider has none yet. Throws when it cannot be asked. */
  poll?(messages: AcceptedMessage[]): Promise<(Verdict | undefined)[]>;
  /**
   * Finds the messages that could be this attempt. Empty means that a complete search succeeded and
   * found nothing; a search that failed or was cut short throws. If asking again would not help, it throws an
   * `InconclusiveSearchError`.
   */
  lookUp?(query: LookUpQuery): Promise<Sighting[]>;
  /** True when `lookUp` matches on recipient and text, so that a match may belong to another attempt. */
  readonly lookUpIsInexact?: boolean;
  /** How long a message may stay out of `lookUp`'s search. An empty result counts for nothing before then. */
  readonly lookUpLagMs?: number;
  readonly idempotency?: Idempotency;
  readCallback?(request: CallbackRequest): Promise<CallbackResult>;
  /** What a stored callback is answered with, for a provider that needs more than an empty 200. */
  readonly callbackAnswer?: { contentType: string; body: string };
  /** The provider's own suppression list: for its default stream, and for each of `streams`. */
  listSuppressions?(streams: string[]): AsyncIterable<AddressNotice>;
  /**
   * True when `listSuppressions` gives the whole list every time, and throws if it is cut short. Only then is a copied
   * suppression lifted once the listing no longer has it.
   */
  readonly suppressionListIsComplete?: boolean;
  /** Takes an address off the provider's own list. Throws when the provider cannot be asked. */
  liftSuppression?(request: ProviderLiftRequest): Promise<ProviderLiftResult>;
  /** For `counterfoil providers check`. Neither may send anything to a person. Both throw when there is no answer. */
  checkCredentials?(): Promise<Proof>;
  checkSender?(sender: SenderToCheck): Promise<Proof>;
  close(): Promise<void>;
}

/** What every adapter is given beside its own settings. */
export interface AdapterContext {
  /** The provider's name in the configuration. */
  name: string;
  timeoutMs: number;
  /** The most calls of `send` at once. An adapter must not queue below this. */
  concurrency: number;
  /** Where the provider can reach `POST /callbacks/{name}`, when the server has a public URL. */
  callbackUrl?: string;
  /** Shared by all processes, for a provider that reports each segment of a text apart. A server always gives it. */
  segmentTally?: SegmentTally;
  /** Shared by all processes. A server always gives it. */
  records?: ProviderRecords;
}

/** A kind of provider: the `type` in the configuration. */
export interface ProviderType<Settings = unknown> {
  /** Its own settings, as a strict object, without those that every provider has. */
  settings: ZodType<Settings>;
  defaults: { concurrency: number; pollsPerSecond: number; ratePerSecond?: number };
  create(settings: Settings, context: AdapterContext): Adapter | Promise<Adapter>;
}
