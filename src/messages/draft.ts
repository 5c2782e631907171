import type { Refusal } from "../ledger/model/reasons.js";
import type { Channel } from "../providers/adapter.js";
import type { Content } from "../templates/payload.js";
import type { EventRecipient } from "./event-recipients.js";

/** What was decided for one recipient and channel, before it is a task. */
export interface Draft<Of extends EventRecipient = EventRecipient> {
  recipient: Of;
  channel: Channel;
  category: string;
  templateRevision: number | null;
  /** Normalised; or, when it is unusable, as it was given, so that support can find it. */
  address: string | null;
  addressHash: Buffer | null;
  /** A phone number's. */
  country: string | undefined;
  timeZone: string | null;
  needsStoredOptIn: boolean;
  /** The text waits on the email's outcome. */
  isFallback: boolean;
  content: Content | undefined;
  /** The content as it is stored. */
  payload: string | null;
  payloadHash: Buffer | null;
  sizeBytes: number;
  segments: number;
  /** Undefined while nothing has been found against sending it. */
  refusal: { reason: Refusal; detail?: string } | undefined;
}
