import type { RenderedSms } from "../../templates/template.js";
import type { ChannelRules } from "../channel.js";
import { normalizePhone, normalizeReportedPhone } from "./address.js";
import { chargeSmsCaps, checkSmsCaps } from "./caps.js";
import { smsMessageRules } from "./message.js";
import { smsSenderRules } from "./sender.js";

export const sms: ChannelRules = {
  nouns: { message: "text", address: "phone number" },
  defaults: { maxAttempts: 5, horizon: "24h", requireOptIn: true },

  addressField: "phone",
  normalizeAddress: normalizePhone,
  normalizeReportedAddress: normalizeReportedPhone,
  invalidAddressAdvice:
    "Check what the caller puts in recipients[].phone, and set channels.sms.defaultRegion for numbers with no country code.",
  allowsCopies: false,

  ...smsSenderRules,
  ...smsMessageRules,

  keepsTimeZone: true,

  countryObjection(country, config) {
    const allowed = config.channels.sms?.allowCountries;
    if (!allowed || allowed.includes(country ?? "")) return undefined;
    return { reason: "country_not_allowed", detail: `The number's country is ${country ?? "unknown"}` };
  },

  sizeObjection(content, config) {
    const { segments } = content as RenderedSms;
    const limit = config.channels.sms?.maxSegments ?? 0;
    if (segments <= limit) return undefined;
    return { reason: "too_many_segments", detail: `It takes ${segments}, and the limit is ${limit}` };
  },

  quietHours: (config) => config.channels.sms?.quietHours,

  caps(config) {
    const limits = config.channels.sms?.limits;
    return (
      limits && {
        countsSegments: limits.segments !== false,
        check: (tx, texts) => checkSmsCaps(tx, limits, texts),
        charge: (tx, texts) => chargeSmsCaps(tx, limits, texts),
      }
    );
  },

  // A text that has reached the handset stays delivered.
  canBounceAfterDelivery: false,
  isLookedUpByText: true,
  hasComplaints: false,
  hasStopReplies: true,
};
