import { z } from "zod";
import {
  approval,
  channel,
  identifier,
  type ListQuery,
  listQuery,
  MAX_BULK_ITEMS,
  note,
  time,
} from "../../http/common/schemas.js";
import { SUPPRESSION_REASONS } from "../../recipients/suppressions.js";

const address = z.string().min(1).max(500);
const suppressionReason = z.enum(SUPPRESSION_REASONS);

export const suppressionInput = z.strictObject({
  channel,
  address,
  reason: note
    .default("manual")
    .describe(`One of ${SUPPRESSION_REASONS.join(", ")}. Other words are kept as the note of a manual one`),
  note: note.optional(),
  stream: identifier
    .optional()
    .describe("Holds only for the email of categories with this stream. For all, unless set"),
  expiresAt: z.iso.datetime({ offset: true }).optional(),
});
export type SuppressionInput = z.input<typeof suppressionInput>;

export const bulkSuppressions = z.strictObject({ suppressions: z.array(z.unknown()).max(MAX_BULK_ITEMS) });

export const liftRequest = approval.extend({
  channel,
  address,
  only: suppressionReason.optional().describe("Lifts the suppression with this reason, and leaves any others"),
  stream: z
    .string()
    .max(200)
    .optional()
    .describe("Lifts only this stream's suppression. The empty string means the one that holds for every stream"),
  retryProviders: z
    .union([z.boolean(), z.stringbool()])
    .optional()
    .describe("Asks the providers even when nothing is suppressed here: to lift a bounce, unless `only` names another"),
});
export type LiftRequest = z.input<typeof liftRequest>;

const providerLift = z.object({
  provider: z.string(),
  status: z.enum(["lifted", "not_lifted"]).describe("`lifted` also covers an address that it did not list"),
  message: z.string().describe("For the person who asked"),
});
export type ProviderLift = z.infer<typeof providerLift>;

export const liftResult = z.object({
  lifted: z.array(suppressionReason),
  providers: z.array(providerLift).describe("What became of the address on each provider's own list"),
  stillShared: z
    .array(suppressionReason)
    .optional()
    .describe("Suppressions of every tenant that still hold, since a key that is bound to a tenant cannot lift them"),
});
export type LiftResult = z.infer<typeof liftResult>;

export const suppressionQuery = listQuery.extend({
  channel: channel.optional(),
  address: address.optional(),
  reason: suppressionReason.optional(),
});
export type SuppressionQuery = Omit<z.infer<typeof suppressionQuery>, "limit"> & ListQuery;

export const suppression = z.object({
  id: z.int(),
  channel,
  address: z.string().nullable().describe("Null once erased. The suppression still holds"),
  reason: suppressionReason,
  stream: z.string().nullable().describe("Set when it holds for one of the provider's streams only"),
  note: z.string().nullable(),
  source: z.string(),
  createdAt: time,
  expiresAt: time.nullable(),
  tenant: z.string().nullable().describe("Whose it is. Null when it holds for every tenant"),
});
export type Suppression = z.infer<typeof suppression>;
