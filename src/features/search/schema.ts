import { z } from "zod";
import { identifier, type ListQuery, listedTenant, listQuery, time } from "../../http/common/schemas.js";
import { eventRefusal } from "../explain/schema.js";
import { task } from "../tasks/schema.js";

export const searchQuery = listQuery.extend({
  q: z
    .string()
    .trim()
    .min(1)
    .max(500)
    .describe("A whole event id, order id, recipient id, email address, phone number, provider's id or attempt id"),
  event: identifier.optional().describe("Only within this event"),
});
export type SearchQuery = Pick<z.infer<typeof searchQuery>, "q" | "event"> & ListQuery;

export const searchHit = z.object({
  tenant: listedTenant,
  matched: z.enum(["event", "order", "recipient", "address", "provider_id", "attempt"]),
  eventId: z.string(),
  recipientId: z.string(),
  type: z.string(),
  occurredAt: time,
  tasks: z.array(task).describe("Empty while the recipient is not expanded"),
});
export type SearchHit = z.infer<typeof searchHit>;

const ignoredEvent = z.object({
  tenant: listedTenant,
  source: z.string().describe("Its name under `sources`"),
  eventId: z.string().describe("The id that the event would have had"),
  type: z.string(),
  orderId: z.string(),
  cause: z.string().describe("The code under which it is counted"),
  description: z.string(),
  at: time.describe("When it was last told of"),
});
export type IgnoredEvent = z.infer<typeof ignoredEvent>;

export const searchResult = z.object({
  items: z.array(searchHit).describe("One for each event and recipient: the unexpanded, then the newest first"),
  nextCursor: z.string().nullable(),
  partial: z
    .boolean()
    .describe(
      "Some unexpanded recipients were not searched or not listed, or a phone number was not found among the newest events",
    ),
  event: z.string().nullable().describe("Set when the query is the id of an event"),
  batch: z.string().nullable().describe("Set when the query is the id of a batch. Never across tenants"),
  refusals: z.array(eventRefusal).describe("The latest refused offers of an event with this id"),
  ignored: z
    .array(ignoredEvent)
    .describe("Up to 20 events of this order, or with this id, that a source was told of and has not recorded"),
});
export type SearchResult = z.infer<typeof searchResult>;
