import { z } from "zod";
import { channel, identifier, reason, state, time } from "../../http/common/schemas.js";

export const failuresQuery = z.strictObject({
  event: identifier.optional(),
  batch: identifier.optional(),
  channel: channel.optional(),
  skipped: z.enum(["true", "false"]).optional().describe("Also the decisions not to send"),
});
export type FailuresQuery = Omit<z.infer<typeof failuresQuery>, "skipped"> & { skipped?: boolean };

export const failureGroup = z.object({
  channel,
  state,
  reason,
  description: z.string(),
  open: z.boolean().describe("Still to be retried or settled"),
  count: z.int(),
  advice: z.string(),
  newest: z
    .object({
      tenant: z.string().optional().describe("Left out when the request is for the default tenant"),
      taskId: z.int(),
      eventId: z.string(),
      recipientId: z.string(),
      at: time,
      code: z.string().nullable(),
      detail: z.string().nullable(),
    })
    .nullable(),
  tasksUrl: z.string(),
});
export type FailureGroup = z.infer<typeof failureGroup>;

export const failures = z.object({
  snapshotAt: time,
  total: z.int(),
  items: z.array(failureGroup).describe("The largest group first"),
});
export type Failures = z.infer<typeof failures>;
