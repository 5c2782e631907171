import { z } from "zod";
import { channel, identifier, MAX_BULK_ITEMS, time } from "../../http/common/schemas.js";

const MAX_DATA_BYTES = 16_384;
const MAX_CATEGORIES = 100;

const text = z.string().max(500).nullish();

export const profile = z.strictObject({
  name: text,
  email: text,
  phone: text,
  locale: text.describe("A language tag, such as de-AT"),
  timeZone: text.describe("An IANA zone, such as Europe/Vienna"),
  optIn: z.array(channel).max(2).nullish().describe("The channels that the recipient has agreed to"),
  data: z
    .record(z.string(), z.unknown())
    .refine((data) => new TextEncoder().encode(JSON.stringify(data)).length <= MAX_DATA_BYTES, "must be at most 16 KB")
    .nullish(),
});
export type ProfileInput = z.input<typeof profile>;

export const recipientInput = z.strictObject({ id: identifier, ...profile.shape });
export type RecipientInput = z.input<typeof recipientInput>;

export const preferences = z.strictObject({
  email: z.boolean().optional(),
  sms: z.boolean().optional().describe("True also counts as an opt-in"),
  categories: z
    .record(z.string().min(1).max(64), z.boolean())
    .refine((all) => Object.keys(all).length <= MAX_CATEGORIES, `must have at most ${MAX_CATEGORIES} entries`)
    .optional(),
});
export type Preferences = z.infer<typeof preferences>;

const storedPreferences = z.object({ ...preferences.shape, categories: z.record(z.string(), z.boolean()).optional() });

export const recipient = z.object({ id: z.string(), ...profile.shape, preferences: storedPreferences });
export type Recipient = z.infer<typeof recipient>;

export const changedRecipient = recipient.extend({
  warnings: z
    .array(z.string())
    .optional()
    .describe("What was stored but will have no effect, such as an unknown category"),
});
export type ChangedRecipient = z.infer<typeof changedRecipient>;

export const consentChange = z.object({
  at: time,
  source: z.string().describe("one_click, unsubscribe_page, preference_page, erasure, or key:NAME for the API"),
  change: storedPreferences.extend({ optIn: z.array(channel).optional() }),
});
export type ConsentChange = z.infer<typeof consentChange>;

export const recipientDetail = recipient.extend({
  updatedAt: time,
  erasedAt: time.nullable().describe("The latest erasure. Whatever is stored here was given since"),
  consentChanges: z.array(consentChange).describe("The latest 100, newest first"),
});
export type RecipientDetail = z.infer<typeof recipientDetail>;

export const recipientMerge = recipientInput.extend({
  optOut: z.array(channel).max(2).optional().describe("Channels to turn off in the recipient's preferences"),
});
export type RecipientMerge = z.input<typeof recipientMerge>;

export const bulkRecipients = z.strictObject({ recipients: z.array(z.unknown()).max(MAX_BULK_ITEMS) });

/** How one item of a bulk request fared. */
export const itemResult = z.object({
  status: z.enum(["created", "updated", "unchanged", "invalid"]),
  field: z.string().optional(),
  problem: z.string().optional(),
});
export type ItemResult = z.infer<typeof itemResult>;

export const itemResults = z.object({ items: z.array(itemResult) });
