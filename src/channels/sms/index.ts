import { categoryConfig } from "../../config/config.js";
import { normalizePhone } from "../../recipients/address.js";
import type { RenderedSms } from "../../templates/template.js";
import type { ChannelRules } from "../channel.js";
import { chargeSmsCaps, checkSmsCaps } from "./caps.js";

export const sms: ChannelRules = {
  addressField: "phone",
  // A longer link could cost another segment.
  tagsLinks: false,
  keepsTimeZone: true,
  parseAddress: (written, config) => normalizePhone(written, config.channels.sms?.defaultRegion),
  fallbackFor: (template) => (template.smsIsFallback ? "email" : undefined),
  render: ({ template }, context) => template.renderSms(context),

  sender(config, category) {
    const own = category === undefined ? undefined : categoryConfig(config, category);
    return { from: own?.smsFrom ?? config.channels.sms?.from ?? "" };
  },

  message(content, to, { id: attemptId, from }) {
    const { text, encoding } = content as RenderedSms;
    return { channel: "sms", attemptId, from, to, text, encoding };
  },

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
};
