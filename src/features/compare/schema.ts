import { z } from "zod";
import {
  channel,
  identifier,
  type ListQuery,
  listQuery,
  MAX_BULK_ITEMS,
  reason,
  state,
  time,
} from "../../http/common/schemas.js";

/** With content, an answer holds whole messages. */
export const MAX_MATCHES_WITH_CONTENT = 100;

export const decision = z.object({
  id: z.int().describe("The task's"),
  eventId: z.string(),
  recipientId: z.string(),
  channel,
  sender: z.enum(["counterfoil", "legacy"]),
  state,
  reason,
  payloadHash: z.string().nullable(),
  recordedAt: time,
});
export type Decision = z.infer<typeof decision>;

const loggedMessage = z.strictObject({
  eventId: identifier,
  channel,
  recipientId: identifier.optional(),
  address: z.string().min(1).max(500).optional(),
});

export const matchRequest = z
  .strictObject({
    messages: z.array(loggedMessage).max(MAX_BULK_ITEMS),
    content: z.boolean().optional().describe("Also give what was rendered"),
  })
  .refine(({ messages, content }) => !content || messages.length <= MAX_MATCHES_WITH_CONTENT, {
    path: ["messages"],
    error: `must list at most ${MAX_MATCHES_WITH_CONTENT} when content is asked for`,
  });
export type MatchRequest = z.infer<typeof matchRequest>;

const rendered = z.object({ subject: z.string().optional(), text: z.string(), html: z.string().optional() });

export const match = z.discriminatedUnion("status", [
  z.object({
    status: z.literal("matched"),
    decision,
    otherAddress: z.string().optional().describe("The task's address, when it is not the one that was given"),
    content: rendered.optional(),
  }),
  z.object({ status: z.enum(["not_recorded", "unexpanded", "no_task", "ambiguous"]) }),
]);
export type Match = z.infer<typeof match>;

const moment = z.iso
  .datetime({ offset: true })
  .refine((text) => text >= "1970" && text < "3000", "must be from 1970 to 2999");

export const shadowedQuery = listQuery.extend({
  since: moment.describe("Of events recorded at this time or later"),
  until: moment.describe("Of events recorded at this time or earlier"),
  channel,
  type: identifier.optional(),
});
export type ShadowedQuery = Omit<z.infer<typeof shadowedQuery>, "limit"> & ListQuery;
