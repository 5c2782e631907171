import { IANAZone } from "luxon";
import { z } from "zod";

/** The name of the sample that a folder keeps in `sample.json`. */
export const DEFAULT_SAMPLE = "default";

const text = z.string().optional();
const data = z.record(z.string(), z.unknown()).optional();

/** What a template is checked and previewed with, in place of a real event and recipient. */
export const sampleSchema = z.strictObject({
  data,
  earlier: z
    .array(z.strictObject({ id: text, occurredAt: text, data }))
    .max(100)
    .optional()
    .describe("For a digest: the events that come before this one"),
  recipient: z.strictObject({ id: text, name: text, email: text, phone: text, data }).optional(),
  event: z.strictObject({ id: text, occurredAt: text }).optional(),
  brand: z.strictObject({ name: text, logoUrl: text, color: text, supportEmail: text, legal: text }).optional(),
  links: z.strictObject({ unsubscribe: text, preferences: text }).optional(),
  timeZone: z
    .string()
    .refine((zone) => IANAZone.isValidZone(zone), "must be an IANA time zone such as Europe/Vienna")
    .optional(),
});

export type Sample = z.infer<typeof sampleSchema>;

/** The one that a preview uses unless it is given another. */
export function firstSample(samples: Record<string, Sample>): Sample {
  return samples[DEFAULT_SAMPLE] ?? Object.values(samples)[0] ?? {};
}
