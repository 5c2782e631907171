import { z } from "zod";
import {
  channel,
  identifier,
  type ListQuery,
  listedTenant,
  listQuery,
  priority,
  reason,
  state,
  time,
} from "../../http/common/schemas.js";
import { message, progress } from "../events/schema.js";
import { OUTCOMES, TASK_STAGES } from "./choices.js";

/** The filters that only narrow an `outcome`. */
export const OUTCOME_FILTERS = ["since", "provider", "sender", "template", "domain"] as const;

const reportKey = z.string().min(1).max(320).optional();

export const taskFilter = z.strictObject({
  event: identifier.optional(),
  batch: identifier.optional(),
  recipient: identifier.optional(),
  address: z.string().min(1).max(500).optional().describe("An email address or phone number, in any usual spelling"),
  providerId: identifier.optional().describe("The provider's id for a message"),
  channel: channel.optional(),
  state: state.optional(),
  reason: reason.optional(),
  priority: priority.optional(),
  stage: z.enum(TASK_STAGES).optional().describe("The tasks that the pipeline counts as waiting in this stage"),
  outcome: z
    .enum(OUTCOMES)
    .optional()
    .describe("The tasks behind a count of the deliverability report, of the last 30 days. `failed` is every failure"),
  since: z.iso
    .datetime({ offset: true })
    .refine((text) => text >= "1970", "must be in 1970 or later")
    .optional()
    .describe("With `outcome`: closed at this time or later"),
  provider: reportKey.describe("With `outcome`: emails that left through this provider"),
  sender: reportKey.describe("With `outcome`: emails from this address"),
  template: reportKey.describe("With `outcome`: emails of this event type"),
  domain: reportKey.describe("With `outcome`: emails to this domain"),
});
export type TaskFilter = z.infer<typeof taskFilter>;

export const taskQuery = taskFilter.extend(listQuery.shape);
export type TaskQuery = TaskFilter & ListQuery;

export const task = z.object({
  tenant: listedTenant,
  id: z.int(),
  version: z.int(),
  eventId: z.string(),
  recipientId: z.string(),
  copy: z
    .object({ as: z.enum(["cc", "bcc"]), of: z.string().describe("The recipient whose email it copies") })
    .optional()
    .describe("Only on a cc or bcc, whose recipientId is made up"),
  sensitive: z.literal(true).optional().describe("Its message and hash are never shown"),
  channel,
  idempotencyKey: z.string(),
  batch: z.string().nullable(),
  priority,
  category: z.string(),
  address: z.string().nullable(),
  state,
  reason,
  attempts: z.int(),
  nextAt: time.nullable().describe("The next attempt, the lease's end or the next check, as the state has it"),
  possibleDuplicate: z.boolean(),
  redirected: z.boolean().describe("The address is a guard's, and not the recipient's"),
  templateRevision: z.int().nullable(),
  payloadHash: z.string().nullable(),
  queuedAt: time,
  sentAt: time.nullable().describe("The start of the latest attempt that may have reached the provider"),
  closedAt: time.nullable(),
  erasedAt: time.nullable(),
  lease: z.object({ worker: z.string(), expiresAt: time }).nullable(),
  provider: z.string().nullable(),
  providerId: z.string().nullable(),
  lastReport: z.object({ at: time, reason: z.string(), code: z.string().nullable() }).nullable(),
});
export type Task = z.infer<typeof task>;

const attempt = z.object({
  number: z.int(),
  id: z.string(),
  provider: z.string(),
  worker: z.string(),
  from: z.string(),
  startedAt: time,
  status: z.enum(["sending", "uncertain", "absent", "refused", "accepted", "handed_off", "failed", "delivered"]),
  reason,
  providerId: z.string().nullable(),
  acceptedAt: time.nullable(),
  lastReportAt: time.nullable(),
  checks: z.int().describe("Polls and look-ups so far"),
});

export const historyEntry = z.object({
  version: z.int(),
  at: time,
  state,
  reason,
  description: z.string().describe("The reason in words"),
  worker: z.string(),
  attempt: z.int().nullable(),
  providerId: z.string().nullable(),
  source: z.enum(["send", "poll", "look_up", "callback"]).nullable(),
  code: z.string().nullable().describe("The provider's own code"),
  detail: z.string().nullable().describe("The provider's own words, or what was wrong"),
  actor: z.string().nullable(),
});
export type HistoryEntry = z.infer<typeof historyEntry>;

export type Message = z.infer<typeof message>;

export const taskDetail = task.extend({
  attemptLog: z.array(attempt),
  history: z.array(historyEntry),
  message: message
    .nullable()
    .describe("As it is sent. Null if it is sensitive, was never rendered, or has been removed"),
});
export type TaskDetail = z.infer<typeof taskDetail>;

export const taskCounts = progress.pick({ snapshotAt: true, unexpanded: true, counts: true, reasons: true });
export type TaskCounts = z.infer<typeof taskCounts>;
