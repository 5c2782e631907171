import { z } from "zod";
import { channel, time } from "../http/shared/schemas.js";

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
