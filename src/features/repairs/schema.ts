import { z } from "zod";
import { approval, channel, identifier, listQuery, note, reason, state } from "../../http/common/schemas.js";
import { message } from "../events/schema.js";
import { task } from "../tasks/schema.js";

export const resolveRequest = approval.extend({
  as: z.enum(["sent", "resend"]).describe("resend needs approvedBy, since it may make a second copy"),
  attempt: z
    .int()
    .min(1)
    .optional()
    .describe("The attempt that was judged, so that a repeat cannot settle a later one"),
});
export type ResolveRequest = z.infer<typeof resolveRequest>;

export const replayRequest = z.strictObject({
  channel,
  version: z.int().min(1).describe("The task's version as it was seen, so that a repeat cannot send twice"),
  approvedBy: note,
  reason: note,
  allowDuplicate: z.boolean().optional().describe("Needed when the message may have arrived"),
  address: z.string().trim().min(1).max(500).optional().describe("In place of the task's, for this task alone"),
  rerender: z.boolean().optional().describe("Render it again, with the template's latest revision"),
  dryRun: z.boolean().optional().describe("Make the checks, answer as a replay would, and change nothing"),
  idempotencyKey: z.string().max(4_000).optional().describe("Refuse unless the task has this key"),
  templateRevision: z.int().min(1).optional().describe("Refuse unless the task has this revision"),
  payloadHash: z.hash("sha256").optional().describe("Refuse unless the task has this hash"),
});
export type ReplayRequest = z.infer<typeof replayRequest>;

const REPLAY_REFUSALS = [
  "already_replayed",
  "task_open",
  "digested",
  "stale_version",
  "erased",
  "sensitive",
  "sender_not_allowed",
  "content_removed",
  "key_mismatch",
  "revision_mismatch",
  "hash_mismatch",
  "channel_not_configured",
  "no_address",
  "invalid_address",
  "opted_out",
  "suppressed",
  "render_failed",
  "sms_policy",
  "not_on_allow_list",
  "may_have_arrived",
] as const;

export const replayCheck = z.object({
  name: z.enum([
    "not_repeated",
    "closed",
    "not_digested",
    "version",
    "not_erased",
    "not_sensitive",
    "sender",
    "idempotency_key",
    "template_revision",
    "payload_hash",
    "channel",
    "address",
    "consent",
    "suppression",
    "message",
    "sms_policy",
    "allow_list",
    "duplicate",
  ]),
  ok: z.boolean(),
  refusal: z.enum(REPLAY_REFUSALS).nullable().describe("The problem's code, when this is the first check to fail"),
  detail: z.string(),
});
export type ReplayCheck = z.infer<typeof replayCheck>;

const changeOf = <Value extends z.ZodType>(value: Value) => z.object({ from: value.nullable(), to: value }).optional();

export const replayResult = z.object({
  dryRun: z.boolean(),
  allowed: z.boolean().describe("False only in a 409, whose problem document has these members too"),
  checks: z.array(replayCheck),
  notes: z.array(z.string()).describe("What the approver should know, such as a cancellation that is overridden"),
  changes: z.object({
    address: changeOf(z.string()),
    templateRevision: changeOf(z.int()),
    payloadHash: changeOf(z.string()),
  }),
  possibleDuplicate: z.boolean(),
  message: message.nullable().describe("What is, or would be, sent"),
  task,
});
export type ReplayResult = z.infer<typeof replayResult>;

export const redecideFilter = z.strictObject({
  event: identifier.optional(),
  batch: identifier.optional(),
  type: identifier.optional().describe("The event's type"),
  channel: channel.optional(),
  taskReason: reason.optional().describe("Any failure, unless set. A skip is decided again only when it is named"),
  cursor: listQuery.shape.cursor,
});
export type RedecideFilter = z.infer<typeof redecideFilter>;

export const redecideRequest = redecideFilter.extend({
  token: z
    .string()
    .regex(/^\d{1,15}\.\d{1,15}\.[\da-f]{16}$/, "must be the token of a preview")
    .describe("From the preview of the same filter and cursor"),
  approvedBy: note,
  reason: note,
});
export type RedecideRequest = z.infer<typeof redecideRequest>;

export const redecideGroup = z.object({
  channel,
  from: reason,
  state,
  to: reason,
  templateRevision: z.int().nullable(),
  count: z.int(),
  sample: z.object({
    taskId: z.int(),
    eventId: z.string(),
    recipientId: z.string(),
    detail: z.string().nullable(),
    message: message.nullable(),
  }),
});
export type RedecideGroup = z.infer<typeof redecideGroup>;

export const redecision = z.object({
  applied: z.boolean(),
  token: z.string(),
  matched: z.int().describe("Closed tasks in this page that never had an attempt"),
  toSend: z.int(),
  unchanged: z.int().describe("Those that come out as they are, and are left alone"),
  groups: z.array(redecideGroup),
  nextCursor: z.string().nullable().describe("A page looks at 1,000 tasks, and may match none of them"),
});
export type Redecision = z.infer<typeof redecision>;
