import { z } from "zod";
import { identifier, listedTenant, priority, time } from "../../http/common/schemas.js";
import { taskDetail } from "../tasks/schema.js";

export const recipientParams = z.object({ id: identifier, rid: identifier });

const OBSTACLES = [
  "no_worker",
  "dispatch_paused",
  "channel_paused",
  "provider_paused",
  "batch_paused",
  "tenant_paused",
  "tenant_rate_limited",
  "provider_not_configured",
  "breaker_open",
  "account_paused",
  "provider_slowed",
  "sender_held",
  "channel_not_configured",
] as const;

export const obstacle = z.object({
  code: z.enum(OBSTACLES),
  description: z.string(),
  command: z.string().nullable().describe("What removes it"),
});
export type Obstacle = z.infer<typeof obstacle>;

export const eventRefusal = z.object({
  tenant: listedTenant,
  at: time,
  status: z.enum(["invalid", "conflict"]),
  description: z.string(),
});
export type EventRefusal = z.infer<typeof eventRefusal>;

const taskInDigest = z.object({
  eventId: z.string().nullable().describe("The event that the digest was recorded as. Null while it gathers events"),
  dueAt: time.nullable().describe("While it gathers events: when it is made, at the latest"),
  task: taskDetail
    .pick({
      id: true,
      state: true,
      reason: true,
      provider: true,
      providerId: true,
      sentAt: true,
      possibleDuplicate: true,
    })
    .nullable()
    .describe("The digest's task on this channel, once it has one"),
});

const digestEvent = taskDetail.pick({ eventId: true, channel: true, state: true, reason: true }).extend({
  taskId: z.int(),
  occurredAt: time,
  included: z.boolean().describe("False if it was taken out after the digest was made"),
});

export const carriage = z.object({
  attempts: z.array(z.int()).describe("The attempts that carried this message"),
  sent: z.enum(["yes", "maybe", "no"]).describe("Whether a provider has said that it took this message"),
});
export type Carriage = z.infer<typeof carriage>;

export const explainedTask = taskDetail.extend({
  carriage: carriage.describe("Of `message`"),
  suppressionsCommand: z
    .string()
    .optional()
    .describe("Lists the address's suppressions, if one stopped it or it caused one"),
  digest: taskInDigest.optional().describe("Only for a task that waits for a digest, or went in one"),
  happened: z.string().describe("What has happened, in words"),
  next: z.string().describe("What happens next and when, in words"),
  obstacles: z.array(obstacle).describe("What is holding up the next step"),
  horizonAt: time.nullable().describe("When an open task is closed, whatever has become of it"),
  mayHaveArrived: z.boolean().describe("A replay needs allowDuplicate"),
  actions: z
    .array(z.object({ action: z.enum(["replay", "resolve"]), command: z.string() }))
    .describe("What an operator can try. Each still makes its own checks"),
  superseded: z
    .array(
      z.object({
        version: z.int().describe("The task's last version with this address and message"),
        lastAttempt: z.int().describe("The attempts up to this number carried it"),
        address: z.string().nullable(),
        templateRevision: z.int().nullable(),
        payloadHash: z.string().nullable(),
        message: taskDetail.shape.message,
        carriage,
      }),
    )
    .describe("What it held before a replay or a re-decision changed it, oldest first"),
});
export type ExplainedTask = z.infer<typeof explainedTask>;

export const explanation = z.object({
  eventId: z.string(),
  recipientId: z.string(),
  snapshotAt: time,
  summary: z.string().describe("What happened and what happens next, a line for each channel"),
  expanded: z.boolean().describe("False while the recipient has no tasks yet"),
  obstacles: z.array(obstacle).describe("What is holding up this recipient, on any channel"),
  event: z.object({
    type: z.string(),
    batch: z.string().nullable(),
    priority,
    occurredAt: time,
    recordedAt: time,
    sendAt: time.nullable(),
    expiresAt: time.nullable(),
    cancelledAt: time.nullable(),
  }),
  refusals: z.array(eventRefusal).describe("The latest offers of this event id that were refused"),
  tasks: z.array(explainedTask).describe("The recipient's own, and then the cc and bcc of their email"),
  digestEvents: z.array(digestEvent).optional().describe("Only for a digest: its events on each channel, oldest first"),
});
export type Explanation = z.infer<typeof explanation>;
