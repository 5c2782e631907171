import type { Config } from "../config/config.js";
import type { Transaction } from "../db/database.js";
import type { NewAttempt } from "../ledger/model/commands.js";
import type { Refusal } from "../ledger/model/reasons.js";
import type { Attachment, Channel, Message } from "../providers/adapter.js";
import type { NormalizedAddress } from "../recipients/address.js";
import type { QuietHours } from "../recipients/quiet-hours.js";
import type { AttachmentSummary, Content, Payload } from "../templates/payload.js";
import type { LoadedTemplate } from "../templates/store.js";
import type { RenderContext, Template } from "../templates/template.js";

/** A reason not to send, with the words that go into the task's history. */
export interface Objection {
  reason: Refusal;
  detail?: string;
}

export type SenderIdentity = Pick<NewAttempt, "from" | "replyTo" | "stream">;

export type CapRefusal = "recipient_cap" | "prefix_cap" | "segment_cap";

export interface CappedMessage {
  tenant: string;
  recipientId: string;
  address: string;
  segments: number;
}

/** Limits on how much may be sent in a time. Both methods give, in order, the refusal of each message that exceeds one. */
export interface Caps {
  /** Whether `segments` is looked at. Finding it for a stored message means reading that message. */
  countsSegments: boolean;
  /** Judges each message as if it alone were sent now. It charges and locks nothing. */
  check(tx: Transaction, messages: CappedMessage[]): Promise<(CapRefusal | undefined)[]>;
  charge(tx: Transaction, messages: CappedMessage[]): Promise<(CapRefusal | undefined)[]>;
}

/** All that differs between email and SMS, for the pipeline and the policy. */
export interface ChannelRules {
  /** The field of a recipient that holds the address. */
  addressField: "email" | "phone";
  /** Whether a link in the message says which address it was sent to. */
  tagsLinks: boolean;
  /** Whether a task keeps its recipient's time zone, so that quiet hours which are set later apply to it. */
  keepsTimeZone: boolean;
  parseAddress(written: string, config: Config): NormalizedAddress;
  /** The channel on whose outcome this one waits, if the template says so. */
  fallbackFor(template: Template): Channel | undefined;
  render(loaded: LoadedTemplate, context: RenderContext, attachments: AttachmentSummary[] | undefined): Payload;
  /** It is read from the settings at each attempt, so that correcting it also corrects what is waiting. */
  sender(config: Config, category?: string): SenderIdentity;
  /** What an adapter is given. The content is one that this channel rendered. */
  message(content: Content, to: string, attempt: NewAttempt, attachments: Attachment[]): Message;
  countryObjection(country: string | undefined, config: Config): Objection | undefined;
  sizeObjection(content: Content, config: Config): Objection | undefined;
  quietHours(config: Config): QuietHours | undefined;
  caps(config: Config): Caps | undefined;
}
