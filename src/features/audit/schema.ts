import { z } from "zod";
import { identifier, type ListQuery, listQuery, time } from "../../http/common/schemas.js";

const dayOrTime = z.union(
  [z.iso.date(), z.iso.datetime({ offset: true })],
  "must be a day such as 2026-03-01, or an RFC 3339 time with a zone",
);

export const auditQuery = listQuery.extend({
  action: identifier.optional(),
  event: identifier.optional(),
  by: identifier.optional().describe("Part of the name of the person, the key or the approver, in any case"),
  since: dayOrTime.optional().describe("From this time, or from the start of this day in UTC"),
  until: dayOrTime.optional().describe("Up to this time, or to the end of this day in UTC"),
});
export type AuditQuery = Omit<z.infer<typeof auditQuery>, "limit"> & ListQuery;

export const auditRecord = z.object({
  id: z.int(),
  at: time,
  tenant: z.string().nullable().describe("Null for an entry about the whole installation"),
  action: z.string(),
  keyName: z.string().describe("The key that was authenticated, or oidc: and the person's name"),
  person: z.string().nullable().describe("Who did it, if they had signed in by OIDC"),
  approvedBy: z.string().nullable().describe("The person whom the request named"),
  reason: z.string().nullable(),
  eventId: z.string().nullable(),
  recipientId: z.string().nullable(),
  details: z.record(z.string(), z.unknown()),
});
export type AuditRecord = z.infer<typeof auditRecord>;
