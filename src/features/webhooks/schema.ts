import { z } from "zod";
import { time } from "../../http/common/schemas.js";

export const webhookEndpoint = z.object({
  name: z.string(),
  origin: z.string().describe("The URL without its path, which may hold a secret"),
  status: z
    .enum(["ok", "failing", "held", "disabled"])
    .describe("held: it asked for a pause. disabled: it answered 410"),
  tenants: z.array(z.string()).optional().describe("Given when it hears of these tenants alone"),
  heldUntil: time.nullable(),
  waiting: z.int(),
  oldestWaitingAt: time.nullable(),
  nextAt: time.nullable(),
  failed: z.int().describe("Messages that are out of attempts"),
  lastError: z.string().nullable().describe("Of the messages that are still undelivered"),
});
export type WebhookEndpoint = z.infer<typeof webhookEndpoint>;

export const webhooksQueued = z.object({ queued: z.int() });
export type WebhooksQueued = z.infer<typeof webhooksQueued>;
