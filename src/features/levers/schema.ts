import { z } from "zod";
import { approval, channel, identifier } from "../../http/common/schemas.js";
import { pauseInForce } from "../../monitoring/schema.js";
import { PAUSE_SCOPES } from "../../provider-state/pause-scopes.js";
import { PROVIDER_STATUSES } from "../../provider-state/pauses.js";

export const pauseRequest = approval.extend({
  scope: z.enum(PAUSE_SCOPES),
  key: identifier.optional().describe("The channel, provider, batch or tenant. Left out for dispatch"),
});
export type PauseRequest = z.infer<typeof pauseRequest>;

const perSecond = z.number().min(0.001).max(1_000_000);

export const limitsRequest = approval
  .extend({
    ratePerSecond: perSecond.nullish().describe("Messages a second, for all workers together"),
    concurrency: z.int().min(1).max(1_000).nullish().describe("Requests at once, for each process and channel"),
    pollsPerSecond: perSecond.nullish().describe("Status requests a second, for all workers together"),
  })
  .describe("A limit that is left out stays as it is, and null returns it to the configuration's");
export type LimitsRequest = z.infer<typeof limitsRequest>;

const limit = z.object({
  value: z.number().nullable().describe("What is in force. Null is no limit"),
  configured: z.number().nullable(),
  overridden: z.boolean(),
});

export const levers = z.object({
  pauses: z.array(pauseInForce),
  providers: z.array(
    z.object({
      name: z.string(),
      channels: z.array(channel),
      status: z.enum(PROVIDER_STATUSES),
      paused: z.boolean().describe("By an operator, by name"),
      ratePerSecond: limit,
      concurrency: limit,
      pollsPerSecond: limit,
    }),
  ),
});
export type LeverState = z.infer<typeof levers>;

export const leverResult = levers.extend({
  changed: z.boolean().describe("False when it was so already"),
  stillStopped: z.array(z.string()).optional().describe("After a resume: what else still stops those messages"),
});
export type LeverResult = z.infer<typeof leverResult>;
