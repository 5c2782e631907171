import { z } from "zod";
import { approval, channel, identifier, listQuery, time } from "../../http/shared/schemas.js";
import { previewSchema } from "../../templates/check.js";
import { templateDefinitionSchema } from "../../templates/definition.js";
import { REVISION_SOURCES } from "../../templates/revisions.js";
import { sampleSchema } from "../../templates/sample-schema.js";

const MAX_REVISION = 2 ** 31 - 1;
const revision = z.int().min(1).max(MAX_REVISION);

export const templateParams = z.object({ type: identifier });

export const templateListQuery = listQuery.extend({ cursor: identifier.optional() });

export const templateQuery = z.strictObject({
  revision: z.coerce.number().int().min(1).max(MAX_REVISION).optional().describe("The latest unless given"),
});

export const templateRevision = z.object({
  type: z.string(),
  revision: z.int(),
  source: z.enum(REVISION_SOURCES),
  createdAt: time,
  createdBy: z.string().nullable().describe("Who stored it; null for one that a server installed at its start"),
  restoredFrom: z.int().nullable().describe("The revision that a rollback copied"),
  inherited: z.boolean().describe("It is the default tenant's, which another tenant uses until it stores its own"),
  category: z.string(),
  channels: z.array(channel),
  locales: z.array(z.string()).describe("The default first"),
  smsFallback: z.boolean(),
});
export type TemplateRevision = z.infer<typeof templateRevision>;

export const templateDetail = templateRevision.extend({
  // Not checked on the way out: a revision stays readable even if a later version would refuse it.
  definition: z.record(z.string(), z.unknown()).describe("As PUT takes it"),
  sample: sampleSchema.describe("What a preview uses unless it is given a sample: the type's sample.json, or nothing"),
});
export type TemplateDetail = Omit<z.infer<typeof templateDetail>, "definition"> & {
  definition: z.infer<typeof templateDefinitionSchema>;
};

export const savedTemplate = z.object({
  type: z.string(),
  revision: z.int(),
  created: z.boolean().describe("False when the latest revision was already the same"),
  warnings: z
    .array(z.string())
    .optional()
    .describe("What was stored but may be a mistake, such as an unknown category"),
});
export type SavedTemplate = z.infer<typeof savedTemplate>;

export const previewRequest = z
  .strictObject({
    revision: revision.optional().describe("A stored revision; the latest unless this or `definition` is given"),
    definition: templateDefinitionSchema.optional().describe("A draft, which is not stored"),
    sample: sampleSchema.optional(),
    locale: z.string().min(1).max(100).optional().describe("The recipient's; the configured locale unless given"),
  })
  .refine(({ revision, definition }) => !(revision && definition), "takes a revision or a definition, not both");
export type PreviewRequest = z.infer<typeof previewRequest>;

export const templatePreview = previewSchema.extend({
  revision: z.int().nullable().describe("Null for a draft"),
  locales: z.array(z.string()).describe("Those that the template has, the default first"),
});
export type TemplatePreview = z.infer<typeof templatePreview>;

export const rollbackRequest = approval.extend({ revision: revision.describe("The revision to copy") });
export type RollbackRequest = z.infer<typeof rollbackRequest>;
