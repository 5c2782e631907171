import { z } from "zod";
import { duration, positiveDuration } from "./duration-schema.js";

export const WEBHOOK_TYPES = [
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

/** Several, while one is being replaced. */
function secrets(secret: z.ZodString): z.ZodType<string[], string | string[]> {
  return z.union([z.array(secret).min(1), secret]).transform((given) => [given].flat());
}

export const stripeSource = z.strictObject({
  secret: secrets(z.string().min(1)).describe("The endpoint's signing secret, or a list of them"),
  livemode: z.boolean().optional().describe("Take only live events, or only test events. Both, unless set"),
  receiptsFor: z
    .enum(["payments", "invoices"])
    .default("payments")
    .describe("Make a receipt of every payment, subscriptions included, or only of paid invoices"),
  accounts: z
    .array(z.string().regex(/^acct_\w+$/, 'must be an account id, which starts with "acct_"'))
    .default([])
    .describe("The connected accounts whose payments also get receipts"),
  clientReference: z
    .enum(["order", "recipient", "ignore"])
    .optional()
    .describe(
      "What Checkout's `client_reference_id` is. Unless set, the order id, if it does not look like a customer's",
    ),
  wait: duration.prefault("3s").describe("How long to gather a payment's events before it is recorded"),
  waitForAddress: duration.prefault("1h").describe("The same, while none of them has given an address"),
  waitForInvoice: duration.prefault("15m").describe("The same, while a payment's invoice has not come"),
});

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
  tenants: z
    .array(z.string().regex(/^[A-Za-z0-9][\w.-]{0,63}$/, "must be a tenant's id"))
    .min(1)
    .optional()
    .describe("The tenants to hear of. All, unless set"),
  allowInternal: z.boolean().default(false).describe("The URL may be a loopback, private or link-local address"),
  timeout: positiveDuration.prefault("15s").describe("For one request"),
  concurrency: z.int().min(1).max(100).default(10).describe("Requests at once, for each process"),
  retry: z
    .array(positiveDuration)
    .max(50)
    .prefault(["5s", "5m", "30m", "2h", "5h", "10h", "14h", "20h", "24h"])
    .describe("The waits between attempts"),
});

export type StripeSource = z.output<typeof stripeSource>;
export type WebhookEndpointConfig = z.output<typeof webhookEndpoint>;
export type WebhookType = (typeof WEBHOOK_TYPES)[number];
