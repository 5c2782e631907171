import { z } from "zod";
import { approval, channel, identifier, listQuery, reason, time } from "../../http/common/schemas.js";
import { previewSchema } from "../../templates/check.js";
import { type TemplateDefinition, templateDefinitionSchema } from "../../templates/definition.js";
import { PARTS } from "../../templates/parse.js";
import { REVISION_SOURCES } from "../../templates/revisions.js";
import { sampleSchema } from "../../templates/sample-schema.js";
import { VALUE_TYPES } from "../../templates/shape.js";

export const DEFAULT_BACKTEST_EVENTS = 1_000;
const MAX_BACKTEST_EVENTS = 10_000;
const MAX_REVISION = 2 ** 31 - 1;

const revision = z.int().min(1).max(MAX_REVISION);
const revisionInQuery = z.coerce.number().int().min(1).max(MAX_REVISION);
const flag = z.stringbool({ truthy: ["true"], falsy: ["false"] }).optional();

// Not checked on the way out: a revision stays readable even if a later version would refuse it.
const storedDefinition = z.record(z.string(), z.unknown()).describe("As PUT takes it");

type WithDefinition<Shape> = Omit<Shape, "definition"> & { definition: TemplateDefinition };

export const templateParams = z.object({ type: identifier });

export const templateListQuery = listQuery.extend({ cursor: identifier.optional() });

export const templateQuery = z.strictObject({
  revision: revisionInQuery.optional().describe("The latest unless given"),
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

export const templateSummary = templateRevision.extend({
  failing: z.boolean().describe("It fails one of its samples, or has failed to render a message in the last 24 hours"),
  failedTasks: z.int().describe("Tasks that this revision could not render, and that have not been decided again"),
  conflict: z.boolean().describe("The server's folder has changed files that were not installed over an edit"),
});
export type TemplateSummary = z.infer<typeof templateSummary>;

export const templateDetail = templateRevision.extend({
  definition: storedDefinition,
  sample: sampleSchema.describe("What a preview uses unless it is given a sample"),
  samples: z.record(z.string(), sampleSchema).describe("The definition's, or else those in the type's files"),
  edited: z.boolean().describe("It was written in the console or by the API, and no folder is known to have it"),
  conflict: z
    .object({ foundAt: time, definition: storedDefinition })
    .nullable()
    .describe("The changed files of the server's folder, which were not installed over an edit. PUT them to take them"),
});
export type TemplateDetail = Omit<WithDefinition<z.infer<typeof templateDetail>>, "conflict"> & {
  conflict: { foundAt: string; definition: TemplateDefinition } | null;
};

// Unknown query parameters are ignored, to stay compatible with 0.1.
export const restoreQuery = z.object({
  check: flag.describe("Refuse with 422 if a sample or a recent event would fail"),
  ifRevision: z.coerce
    .number()
    .int()
    .min(0)
    .max(MAX_REVISION)
    .optional()
    .describe("Refuse with 409 unless this is the latest revision; 0 for a type that has none"),
});
export type SaveOptions = z.infer<typeof restoreQuery>;

export const saveQuery = restoreQuery.extend({
  fromFiles: flag.describe("The definition was read from a folder, so later files may replace it without a conflict"),
});
export type PutOptions = z.infer<typeof saveQuery>;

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

const revisionOrDraft = {
  revision: revision.optional().describe("A stored revision; the latest unless this or `definition` is given"),
  definition: templateDefinitionSchema.optional().describe("A draft, which is not stored"),
};
const isOneOrOther = (asked: { revision?: number; definition?: object }): boolean =>
  !(asked.revision && asked.definition);
const NOT_BOTH = "takes a revision or a definition, not both";

export const previewRequest = z
  .strictObject({
    ...revisionOrDraft,
    sample: sampleSchema.optional(),
    locale: z.string().min(1).max(100).optional().describe("The recipient's; the configured locale unless given"),
  })
  .refine(isOneOrOther, NOT_BOTH);
export type PreviewRequest = z.infer<typeof previewRequest>;

export const templatePreview = previewSchema.extend({
  revision: z.int().nullable().describe("Null for a draft"),
  locales: z.array(z.string()).describe("Those that the template has, the default first"),
});
export type TemplatePreview = z.infer<typeof templatePreview>;

export const rollbackRequest = approval.extend({ revision: revision.describe("The revision to copy") });
export type RollbackRequest = z.infer<typeof rollbackRequest>;

export const templateProblem = z.object({
  severity: z.enum(["error", "warning"]).describe("An error stops a save that asks for a check"),
  reason: z.enum([
    "invalid",
    "missing_variable",
    "render_failed",
    "message_too_large",
    "invalid_data",
    "unknown_name",
    "needs_default",
    "needs_category",
  ]),
  message: z.string(),
  field: z.string().describe("Where in the definition, such as email.html or locales.de.phrases.intro"),
  line: z.int().optional().describe("Within the text at `field`, from 1"),
  part: z.enum(PARTS).optional().describe("The part of the message that it spoils"),
  sample: z.string().optional().describe("The first sample that meets it"),
  locales: z.array(z.string()).optional(),
});
export type TemplateProblem = z.infer<typeof templateProblem>;

export const inspectRequest = z
  .strictObject({
    ...revisionOrDraft,
    definition: z.record(z.string(), z.unknown()).optional().describe("A draft, however broken"),
  })
  .refine(isOneOrOther, NOT_BOTH);
export interface InspectRequest {
  revision?: number;
  definition?: object;
}

export const templateInspection = z.object({
  problems: z.array(templateProblem),
  variables: z
    .array(
      z.object({
        name: z.string().describe("Like data.items[].name, which is written {{name}} inside {{#data.items}}"),
        type: z.enum(VALUE_TYPES),
        required: z.boolean(),
        description: z.string().optional(),
      }),
    )
    .describe("From the schema and the samples"),
  formats: z.array(z.string()).describe("What may follow a name, after |"),
  locales: z.array(z.string()).describe("The default first"),
  phrases: z.array(
    z.object({
      name: z.string(),
      texts: z.record(z.string(), z.string()).describe("By locale, as written"),
      missing: z.array(z.string()).describe("The locales that show it in another language, or not at all"),
    }),
  ),
});
export type TemplateInspection = z.infer<typeof templateInspection>;

export const backtestRequest = z
  .strictObject({
    ...revisionOrDraft,
    limit: z.int().min(1).max(MAX_BACKTEST_EVENTS).optional().describe("How many events; 1,000 unless given"),
  })
  .refine(isOneOrOther, NOT_BOTH);
export type BacktestRequest = z.infer<typeof backtestRequest>;

export const backtest = z.object({
  ok: z.boolean().describe("A save with check=true would be accepted"),
  comparedWith: z.int().nullable().describe("The revision in use"),
  warnings: z.array(z.string()).optional().describe("What else a save would change, such as a rollout's share"),
  tried: z.int().describe("Events, each rendered for one of its recipients"),
  failed: z.int(),
  changed: z.int().describe("Events whose message would differ from that of the revision in use"),
  skipped: z.int().describe("Events that are sensitive or erased, or that have no recipient to render for"),
  complete: z.boolean().describe("False when it ran out of time before it had tried them all"),
  failures: z
    .array(
      templateProblem.extend({
        count: z.int(),
        eventIds: z.array(z.string()).describe("The newest few"),
        failsAlready: z.boolean().describe("The revision in use fails the same events in the same way"),
      }),
    )
    .describe("By cause"),
  differences: z
    .array(
      z.object({
        eventId: z.string(),
        recipientId: z.string(),
        locale: z.string(),
        parts: z.array(z.object({ part: z.enum(PARTS), before: z.string().nullable(), after: z.string().nullable() })),
      }),
    )
    .describe("A few of the changed events, with the parts that differ"),
  problems: z.array(templateProblem).describe("What the samples and the template's own text show"),
});
export type Backtest = z.infer<typeof backtest>;

export const testSendRequest = z
  .strictObject({
    email: z.string().min(1).max(320).optional(),
    phone: z.string().min(1).max(64).optional(),
    ...revisionOrDraft,
    sample: sampleSchema.optional(),
    locale: z.string().max(64).optional(),
  })
  .refine(isOneOrOther, NOT_BOTH)
  .refine(({ email, phone }) => email ?? phone, "needs an email, a phone or both");
export type TestSendRequest = z.infer<typeof testSendRequest>;

export const testSend = z.object({
  eventId: z.string().describe("Follow it like any other event: the guard or a suppression may still skip it"),
  recipientId: z.string(),
  channels: z.array(channel),
});
export type TestSend = z.infer<typeof testSend>;

export const diffQuery = z.strictObject({
  from: revisionInQuery,
  to: revisionInQuery.optional().describe("The latest unless given"),
});

export const templateDiff = z.object({
  from: z.int(),
  to: z.int(),
  changes: z
    .array(z.object({ field: z.string(), before: z.string().nullable(), after: z.string().nullable() }))
    .describe("Each text that differs, whole. A schema, a sample or a setting is given as JSON"),
});
export type TemplateDiff = z.infer<typeof templateDiff>;

export const templateFailures = z.object({
  total: z.int(),
  atLeast: z.boolean().describe("There are more failed tasks than were counted"),
  items: z
    .array(z.object({ revision: z.int().nullable(), reason, count: z.int(), lastAt: time }))
    .describe("The newest revision first; null for tasks that had no template. Redecide them by type and reason"),
});
export type TemplateFailures = z.infer<typeof templateFailures>;

export const starter = z.object({
  type: z.string(),
  description: z.string().nullable(),
  category: z.string(),
  channels: z.array(channel),
  locales: z.array(z.string()),
  added: z.boolean().describe("A template of this type is already in use"),
  needs: z.string().nullable().describe("What the settings must have before it is added"),
});
export type Starter = z.infer<typeof starter>;

export const starterDetail = starter.extend({ definition: storedDefinition });
export type StarterDetail = WithDefinition<z.infer<typeof starterDetail>>;
