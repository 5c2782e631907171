import { z } from "zod";
import { positiveDuration } from "./duration-schema.js";

const WEBHOOK_TYPES = [
  "task.delivered",
  "task.handed_off",
  "task.unconfirmed",
  "task.failed",
  "task.skipped",
  "task.shadowed",
  "task.cancelled",
  "suppression.added",
  "suppression.lifted",
] as const;

export const webUrl = z.url({ protocol: /^https?$/, error: "must be an http or https URL" });

/** Paths are appended to it, so it loses a final slash. */
export const baseUrl = webUrl.transform((url) => url.replace(/\/+$/, ""));

export const tenantId = z.string().regex(/^[A-Za-z0-9][\w.-]{0,63}$/, "must be a tenant's id");

/** Several, while one is being replaced. */
export function secrets(secret: z.ZodString): z.ZodType<string[], string | string[]> {
  return z.union([z.array(secret).min(1), secret]).transform((given) => [given].flat());
}

export const webhookEndpoint = z.strictObject({
  url: webUrl.describe("Where the messages are posted"),
  secret: secrets(
    z
      .string()
      .regex(
        /^whsec_(?=.{32,88}$)([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}[A-Za-z0-9+/=]=)?$/,
        'must be "whsec_" and 24 to 64 random bytes in base64',
      ),
  ).describe("`whsec_` and 24 to 64 random bytes in base64, or a list of such"),
  events: z.array(z.enum(WEBHOOK_TYPES)).min(1).optional().describe("The types to send. All, unless set"),
  tenants: z.array(tenantId).min(1).optional().describe("The tenants to hear of. All, unless set"),
  allowInternal: z.boolean().default(false).describe("The URL may be a loopback, private or link-local address"),
  timeout: positiveDuration.prefault("15s").describe("For one request"),
  concurrency: z.int().min(1).max(100).default(10).describe("Requests at once, for each process"),
  retry: z
    .array(positiveDuration)
    .max(50)
    .prefault(["5s", "5m", "30m", "2h", "5h", "10h", "14h", "20h", "24h"])
    .describe("The waits between attempts"),
});

export type WebhookEndpointConfig = z.output<typeof webhookEndpoint>;
export type WebhookType = (typeof WEBHOOK_TYPES)[number];
