import { isSupportedCountry } from "libphonenumber-js";
import { z } from "zod";
import { emailSender } from "../channels/email/sender.js";
import { CHANNEL_RULES } from "../channels/index.js";
import { smsSender } from "../channels/sms/sender.js";
import type { Channel } from "../providers/adapter.js";
import { cap, duration, positiveDuration } from "./duration-schema.js";

const country = z
  .string()
  .transform((code) => code.toUpperCase())
  .refine((code): boolean => isSupportedCountry(code), "must be a two-letter country code, such as US");

const clockTime = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, "must be a time of day, such as 21:00");

function commonSettings(channel: Channel) {
  const { defaults } = CHANNEL_RULES[channel];
  return {
    providers: z.array(z.string()).min(1).describe("In order of failover"),
    requireOptIn: z.boolean().default(defaults.requireOptIn).describe("Send only to recipients who have opted in"),
    retry: z
      .strictObject({
        maxAttempts: z
          .int()
          .min(1)
          .max(100)
          .default(defaults.maxAttempts)
          .describe("For faults of the message. A provider's own faults use up none"),
        base: positiveDuration.prefault("2s").describe("The first wait, which doubles, with jitter"),
        cap: positiveDuration.prefault("15m").describe("The longest wait"),
      })
      .prefault({}),
    poll: z
      .strictObject({
        first: duration
          .prefault("30s")
          .describe("Until the first poll. With callbacks, polls are four times further apart"),
        cap: positiveDuration.prefault("15m").describe("The longest wait between polls"),
      })
      .prefault({}),
    horizon: positiveDuration
      .prefault(defaults.horizon)
      .describe("When an open task is closed, from when it is due and again from acceptance"),
    settleTime: positiveDuration.prefault("15m").describe("How long an uncertain send is looked for"),
    onUncertain: z
      .enum(["hold", "resend_if_absent", "resend"])
      .default("resend_if_absent")
      .describe("hold, resend_if_absent or resend"),
    softBounces: z
      .strictObject({
        limit: cap.prefault("3/30d").describe("So many soft bounces suppress an address"),
        suppressFor: positiveDuration.prefault("7d").describe("For this long"),
      })
      .prefault({}),
    slo: z
      .strictObject({
        window: positiveDuration.optional().describe("In place of slo.window"),
        bulkWindow: positiveDuration.optional().describe("In place of slo.bulkWindow"),
        countAccepted: z
          .boolean()
          .default(false)
          .describe("Acceptance meets the objective, for routes with no delivery receipts"),
      })
      .prefault({}),
  };
}

export const emailChannel = z.strictObject({
  ...commonSettings("email"),
  from: emailSender.describe("The sender"),
  replyTo: emailSender.optional().describe("Where replies go"),
});

const smsLimits = z.strictObject({
  perRecipient: z
    .union([z.literal(false), cap])
    .prefault("10/1h")
    .describe("Texts to one number or recipient, or false"),
  perPrefix: z
    .union([z.literal(false), cap])
    .prefault("100/1h")
    .describe("Texts to numbers that differ only in their last three digits, or false"),
  segments: z
    .union([z.literal(false), cap])
    .prefault(false)
    .describe("Segments in all, such as 50000/24h"),
});

export const smsChannel = z.strictObject({
  ...commonSettings("sms"),
  from: smsSender.describe("A phone number or sender id"),
  defaultRegion: country.optional().describe("The country of numbers without a country code"),
  allowCountries: z.array(country).min(1).optional().describe("Required with a real provider"),
  maxSegments: z.int().min(1).max(10).default(4).describe("A longer text fails"),
  limits: z
    .preprocess((value) => (value === false ? { perRecipient: false, perPrefix: false } : value), smsLimits)
    .prefault({}),
  quietHours: z
    .strictObject({
      from: clockTime.describe("When they start, in the recipient's time zone"),
      to: clockTime.describe("When they end"),
    })
    .refine(({ from, to }) => from !== to, "must end at another time than they start")
    .optional(),
});

export type EmailChannelConfig = z.output<typeof emailChannel>;
export type SmsChannelConfig = z.output<typeof smsChannel>;
export type ChannelConfig = EmailChannelConfig | SmsChannelConfig;
