// All that differs between email and SMS. Code that serves both asks `CHANNEL_RULES`, and never tests a channel's name.
import type { ZodString } from "zod";
import type { CategoryConfig, Config } from "../config/config.js";
import type { Transaction } from "../db/database.js";
import type { NewAttempt } from "../ledger/model/commands.js";
import type { Refusal } from "../ledger/model/reasons.js";
import type { EventEmail } from "../messages/event-recipients.js";
import type { Attachment, Channel, Message, SenderToCheck } from "../providers/adapter.js";
import type { QuietHours } from "../recipients/quiet-hours.js";
import type { AttachmentSummary, Content, EmailContent, Payload } from "../templates/payload.js";
import type { LoadedTemplate } from "../templates/store.js";
import type { RenderContext, Template } from "../templates/template.js";
import type { Brand, Tenant } from "../tenants/tenants.js";
import type { NormalizedAddress } from "./address.js";

export interface ChannelRules extends AddressRules, SenderRules, MessageRules, LimitRules, ReportRules {
  /** What one message and one address are called in a sentence. */
  nouns: { message: string; address: string };
  /** The defaults of the settings that both channels have. */
  defaults: { maxAttempts: number; horizon: string; requireOptIn: boolean };
}

/** Whom a message goes to. */
interface AddressRules {
  /** The field of a recipient that holds the address. */
  addressField: "email" | "phone";
  normalizeAddress(written: string, defaultRegion?: string): NormalizedAddress;
  /** For an address in a provider's notice. */
  normalizeReportedAddress(written: string, defaultRegion?: string): NormalizedAddress;
  /** What `doctor` advises when many addresses cannot be read. */
  invalidAddressAdvice: string;
  /** Whether an event's cc and bcc get a copy of the message. */
  allowsCopies: boolean;
}

export type SenderSettings = Pick<Config, "channels" | "categories">;

export type SenderIdentity = Pick<NewAttempt, "from" | "replyTo" | "stream">;

/** What an email carries besides its subject, bodies and attachments. */
export type Envelope = Pick<EmailContent, "replyTo" | "headers" | "displayHeaders">;

export interface OwnSender {
  /** Null when the settings decide. */
  ownFrom: string | null;
  envelope: Envelope | undefined;
}

/** Whom a message is from. */
export interface SenderRules {
  senderSchema: ZodString;
  /** Whether a sender can have a stream, which keeps suppressions of its own. */
  hasStreams: boolean;
  /** The sender that the settings name. */
  sender(settings: SenderSettings, category: CategoryConfig | undefined): SenderIdentity;
  /** The sender that an event or its brand names in place of the `configured` one. */
  ownSender(event: { email: EventEmail | null }, brand: Brand, configured: SenderIdentity): OwnSender;
  /** What a tenant must have been given in order to send as `from`. Undefined if that is not one sender. */
  grantNeededFor(from: string): string | undefined;
  isGranted(grant: string, tenant: Tenant, settings: SenderSettings): boolean;
}

export type MessagePart = "subject" | "text" | "html";

/** What a message holds. Each `content` is one that this channel rendered. */
export interface MessageRules {
  parts: readonly MessagePart[];
  /** Whether a link in the message says which address it was sent to. */
  tagsLinks: boolean;
  /** The channel on whose outcome this one waits, if the template says so. */
  fallbackFor(template: Template): Channel | undefined;
  render(loaded: LoadedTemplate, context: RenderContext, attachments: AttachmentSummary[] | undefined): Payload;
  /** Roughly, in bytes. */
  sizeOf(content: Content): number;
  /** Zero on a channel whose messages are not split. */
  segmentsOf(content: Content): number;
  /** What an adapter is given. */
  message(content: Content, to: string, attempt: NewAttempt, attachments: Attachment[]): Message;
  /** What `counterfoil providers check --to` sends. */
  testMessage(sender: SenderToCheck, to: string): Message;
}

/** A reason not to send, with the words that go into the task's history. */
export interface Objection {
  reason: Refusal;
  detail?: string;
}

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

/** Where, when and how much may be sent. */
interface LimitRules {
  /** Whether a task keeps its recipient's time zone, so that quiet hours which are set later apply to it. */
  keepsTimeZone: boolean;
  countryObjection(country: string | undefined, config: Config): Objection | undefined;
  sizeObjection(content: Content, config: Config): Objection | undefined;
  quietHours(config: Config): QuietHours | undefined;
  caps(config: Config): Caps | undefined;
}

/** What a provider can say afterwards. */
interface ReportRules {
  /** Whether a hard bounce outranks a report of delivery. */
  canBounceAfterDelivery: boolean;
  /** Whether a look-up needs the message's text, because providers cannot search by our attempt id. */
  isLookedUpByText: boolean;
  /** Whether a recipient can report a message as spam. */
  hasComplaints: boolean;
  /** Whether an opt-out that a provider reports is a reply of STOP, which holds for all who share the sender. */
  hasStopReplies: boolean;
}
