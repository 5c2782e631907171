import type { ChannelRules } from "../channel.js";
import { normalizeEmail } from "./address.js";
import { emailMessageRules } from "./message.js";
import { emailSenderRules } from "./sender.js";

export const email: ChannelRules = {
  nouns: { message: "email", address: "email address" },
  defaults: { maxAttempts: 10, horizon: "72h", requireOptIn: false },

  addressField: "email",
  normalizeAddress: normalizeEmail,
  normalizeReportedAddress: normalizeEmail,
  invalidAddressAdvice: "Check what the caller puts in recipients[].email.",
  allowsCopies: true,

  ...emailSenderRules,
  ...emailMessageRules,

  keepsTimeZone: false,
  countryObjection: () => undefined,
  // The renderer stops by itself at the size limit of an email.
  sizeObjection: () => undefined,
  quietHours: () => undefined,
  caps: () => undefined,

  // A mail server can take a message, and find only later that the mailbox does not exist.
  canBounceAfterDelivery: true,
  isLookedUpByText: false,
  hasComplaints: true,
  hasStopReplies: false,
};
