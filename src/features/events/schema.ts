import { z } from "zod";
import {
  channel,
  identifier,
  MAX_BULK_ITEMS,
  priority,
  reason,
  state,
  tenantId,
  time,
} from "../../http/common/schemas.js";
import { pauseInForce } from "../../monitoring/schema.js";
import { recipientInput } from "../recipients/schema.js";

const copies = z.union([z.string().max(500), z.array(z.string().max(500)).max(20)]).optional();

const displayHeaders = z
  .partialRecord(z.enum(["To", "Cc", "List-Unsubscribe", "List-Unsubscribe-Post"]), z.string())
  .optional()
  .describe("Shown to readers, and never a recipient. Only smtp and mailgun providers show To and Cc");

export const emailEnvelope = z.strictObject({
  from: z.string().max(500).optional().describe("On a domain that the tenant may send from"),
  replyTo: z.string().max(500).optional(),
  cc: copies,
  bcc: copies,
  headers: z
    .record(z.string().max(76), z.string().max(900))
    .optional()
    .describe("At most 20, with no line breaks, and none that Counterfoil or its provider sets"),
  displayHeaders,
});

export const eventContent = z.strictObject({
  email: z
    .strictObject({ subject: z.string().max(998), text: z.string().optional(), html: z.string().optional() })
    .optional(),
  sms: z.strictObject({ text: z.string().min(1) }).optional(),
});
export type EventContent = z.infer<typeof eventContent>;

/** A rendered message, as a dry run and a task show it. */
export const message = z.object({
  subject: z.string().optional(),
  text: z.string(),
  html: z.string().optional(),
  replyTo: z.string().optional().describe("The event's or the brand's"),
  headers: z.record(z.string(), z.string()).optional().describe("The event's own"),
  displayHeaders,
  attachments: z
    .array(
      z.object({
        filename: z.string(),
        contentType: z.string(),
        sha256: z.string(),
        size: z.int(),
        contentId: z.string().optional(),
      }),
    )
    .optional(),
  encoding: z.enum(["gsm7", "ucs2"]).optional(),
  segments: z.int().optional(),
});

/** For documentation and types. The function `record_events` is what checks an event. */
export const eventInput = z.strictObject({
  id: identifier.describe("The idempotency key"),
  type: identifier.describe("The template, or only a label when the event has content"),
  tenant: tenantId.optional().describe("It must agree with a bound key or the header Counterfoil-Tenant"),
  brand: identifier.optional().describe("The tenant's brand default, unless set"),
  email: emailEnvelope.optional(),
  content: eventContent.optional().describe("Rendered elsewhere, and never read as a template. At most 1 MB"),
  category: z.string().max(64).optional().describe("Only with content"),
  traceparent: z
    .string()
    .optional()
    .describe("The W3C trace to join, in place of that header. No part of its sameness"),
  occurredAt: time.optional(),
  recipients: z.array(recipientInput).max(10_000).optional(),
  data: z.record(z.string(), z.unknown()).optional().describe("At most 256 KB"),
  batch: identifier.optional(),
  channels: z.array(channel).min(1).optional(),
  sendAt: time.optional(),
  expiresAt: time.optional(),
  priority: priority.optional().describe("bulk for an open event or more than 100 recipients, unless set"),
  open: z.boolean().optional().describe("Its audience is added in parts, and then sealed"),
  attachments: z
    .array(
      z.strictObject({
        filename: identifier,
        contentType: z.string().optional(),
        content: z.base64().meta({ format: "byte" }),
        contentId: z.string().optional().describe("Makes it an inline image, which the HTML shows as cid: and this id"),
      }),
    )
    .max(10)
    .optional()
    .describe("At most 5 MB in all"),
});
export type EventInput = z.input<typeof eventInput>;

const sender = z.enum(["counterfoil", "legacy"]);

const senders = z.object({ email: sender, sms: sender }).describe("Who sends on each channel, during a rollout");

export const recordResult = z.object({
  id: z.string().nullable(),
  status: z.enum(["created", "duplicate", "conflict", "invalid"]),
  senders,
  field: z.string().optional(),
  problem: z.string().optional(),
});
export type RecordResult = z.infer<typeof recordResult>;

export const MAX_DRY_RUN_RECIPIENTS = 100;

// Unknown query parameters are ignored, to stay compatible with 0.1. A misspelt `dryRun` is refused, since ignoring it
// would really send.
const anyQuery = z.looseObject({});
const asksForDryRun = (name: string): boolean => /^dry[-_]?run$/i.test(name);

export const recordQuery = anyQuery
  .extend({
    dryRun: z
      .stringbool({ truthy: ["true"], falsy: ["false"] })
      .optional()
      .describe("Answer with each recipient's decisions and messages, and store nothing"),
  })
  .refine((query) => Object.keys(query).every((name) => name === "dryRun" || !asksForDryRun(name)), {
    path: ["dryRun"],
    error: "must be written in just this way",
  });

export const bulkQuery = anyQuery.refine((query) => !Object.keys(query).some(asksForDryRun), {
  path: ["dryRun"],
  error: "works only for one event at a time, at POST /v1/events",
});

const dryRunFields = z.object({
  dryRun: z.literal(true),
  recipients: z
    .array(
      z.object({
        id: z.string(),
        decisions: z.array(
          z.object({
            channel,
            copy: z
              .object({ as: z.enum(["cc", "bcc"]), to: z.string().nullable() })
              .optional()
              .describe("Only on a cc or bcc of the recipient's email"),
            from: z.string().optional().describe("Only on a message that could be sent"),
            category: z.string(),
            templateRevision: z.int().nullable(),
            state,
            reason,
            detail: z.string().nullable(),
            sendAt: time.nullable(),
            sensitive: z.boolean().describe("Its category is sensitive, so its message is not shown"),
            message: message.nullable().describe("Its preference and unsubscribe links do not work"),
          }),
        ),
      }),
    )
    .describe("Up to 100, by id. None for a repeat, which would send nothing"),
  hasMore: z.boolean().describe("The event has more recipients than are shown"),
});
export type DryRun = RecordResult & z.infer<typeof dryRunFields>;

export const recordOrDryRun = recordResult.extend(dryRunFields.partial().shape);

export const bulkEvents = z.strictObject({ events: z.array(z.unknown()).max(MAX_BULK_ITEMS) });

export const missingEventsRequest = z.strictObject({ ids: z.array(identifier).max(MAX_BULK_ITEMS) });

export const audienceResult = z.object({
  id: z.string(),
  added: z.int(),
  duplicates: z.int(),
  conflicts: z.array(z.string()).describe("Ids that were added before with other fields. The first version stands"),
});
export type AudienceResult = z.infer<typeof audienceResult>;

export const progress = z.object({
  id: z.string(),
  status: z
    .enum(["cancelled", "done", "paused", "scheduled", "open", "in_progress"])
    .describe("The first of these that holds. `scheduled`: all that is left waits for a later time"),
  pause: pauseInForce
    .pick({ scope: true, at: true })
    .nullable()
    .describe("The pause of its batch or else, while it has messages to send, of its tenant or of all dispatch"),
  scheduledFor: time.nullable().describe("While it is `scheduled`: when its next message is due"),
  snapshotAt: time,
  unexpanded: z.int().describe("Recipients that have no tasks yet"),
  open: z.boolean().describe("More recipients may still be added"),
  done: z.boolean(),
  cancelledAt: time.nullable(),
  counts: z.partialRecord(channel, z.partialRecord(state, z.int())),
  reasons: z
    .array(z.object({ channel, state, reason, count: z.int() }))
    .describe("The same counts by reason, the largest first"),
  tasksUrl: z.string().describe("The first page of the tasks behind the counts"),
});
export type Progress = z.infer<typeof progress>;

export const eventStatus = progress.extend({
  type: z.string(),
  batch: z.string().nullable(),
  priority,
  senders,
  templateRevision: z.int().nullable(),
  occurredAt: time,
  recordedAt: time,
  sendAt: time.nullable(),
  expiresAt: time.nullable(),
  purged: z
    .enum(["nothing", "content", "history"])
    .describe("What retention or erasure has removed. With the history go the tasks, and so the counts"),
});
export type EventStatus = z.infer<typeof eventStatus>;
