import { z } from "zod";
import { channel, state, time } from "../http/common/schemas.js";
import { PAUSE_SCOPES } from "../provider-state/pause-scopes.js";

export const STAGES = ["expand", "dispatch", "confirm"] as const;
export type Stage = (typeof STAGES)[number];
export const stage = z.enum(STAGES);

export const worker = z.object({
  id: z.string(),
  roles: z.array(z.string()),
  status: z.enum(["alive", "stopped", "lost"]).describe("`lost` went silent without stopping"),
  startedAt: time,
  seenAt: time,
  leases: z.int(),
});
export type Worker = z.infer<typeof worker>;

export const heldSender = z.object({
  channel,
  from: z.string().describe("The From, or the number"),
  stream: z.string().nullable(),
  since: time,
  reason: z.string().describe("Of the latest refusal, as is `code`"),
  code: z.string().nullable(),
  probeAt: time.describe("From then on, one of its messages is tried"),
});
export type HeldSender = z.infer<typeof heldSender>;

export const tenantFigures = z.object({
  counts: z.partialRecord(channel, z.partialRecord(state, z.int())).describe("Its tasks, by channel and state"),
  unexpanded: z.int().describe("Its recipients that have no tasks yet"),
  oldestAgeMs: z.number().describe("How long its oldest unsent message has been due. 0 when none waits"),
  ratesSince: time.describe("The figures below count from this whole hour, between 23 and 24 hours ago"),
  sent: z.int().describe("Emails"),
  bounces: z.int().describe("Hard bounces of emails"),
  complaints: z.int(),
  bounceRate: z.number().describe("`bounces` as a share of `sent`"),
  complaintRate: z.number().describe("`complaints` as a share of `sent`"),
});
export type TenantFigures = z.infer<typeof tenantFigures>;

export const pauseInForce = z.object({
  scope: z.enum(PAUSE_SCOPES),
  key: z.string().nullable().describe("The channel, provider, batch or tenant. Null for dispatch"),
  tenant: z
    .string()
    .optional()
    .describe("The tenant that is paused, or that owns the batch. Left out for a batch of the default tenant"),
  at: time,
  actor: z.string(),
  reason: z.string().nullable(),
});
export type PauseInForce = z.infer<typeof pauseInForce>;
