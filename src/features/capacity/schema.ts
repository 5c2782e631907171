import { z } from "zod";
import { positiveDuration } from "../../config/duration-schema.js";
import { channel, time } from "../../http/common/schemas.js";
import { stage } from "../../monitoring/schema.js";

export const capacityQuery = z.strictObject({
  response: positiveDuration.prefault("2m").describe("From the warning until someone has pulled the lever"),
  window: positiveDuration.optional().describe("Another window to try, in place of the objective's"),
  burst: z.coerce.number().int().min(1).max(1e9).optional().describe("Orders at once that must raise no warning"),
});
export type CapacityQuery = Omit<z.input<typeof capacityQuery>, "burst"> & { burst?: number };

const arithmetic = z.array(z.string()).describe("How it was worked out, a step a line");

export const thresholdProposal = z.object({
  stage,
  verdict: z.enum(["proposed", "impossible", "unmeasured"]),
  currentMs: z.number(),
  floorMs: z.number().nullable().describe("Below this, a healthy burst warns"),
  ceilingMs: z.number().nullable().describe("Above this, the warning comes too late to recover"),
  proposedMs: z.number().nullable(),
  arithmetic,
});
export type ThresholdProposal = z.infer<typeof thresholdProposal>;

export const pollProposal = z.object({
  provider: z.string(),
  channels: z.array(channel),
  currentPerSecond: z.number(),
  proposedPerSecond: z.number(),
  arithmetic,
});
export type PollProposal = z.infer<typeof pollProposal>;

export const capacity = z.object({
  measuredFrom: time.nullable(),
  measuredTo: time.nullable(),
  windowMs: z.number(),
  responseMs: z.number(),
  thresholds: z.array(thresholdProposal).describe("For the transactional lane"),
  pollBudgets: z.array(pollProposal),
});
export type Capacity = z.infer<typeof capacity>;
