import { z } from "zod";
import { identifier, type ListQuery, listQuery, time } from "../../http/shared/schemas.js";

export const auditQuery = listQuery.extend({ action: identifier.optional(), event: identifier.optional() });
export type AuditQuery = Omit<z.infer<typeof auditQuery>, "limit"> & ListQuery;

export const auditRecord = z.object({
  id: z.int(),
  at: time,
  tenant: z.string().nullable().describe("Null for an entry about the whole installation"),
  action: z.string(),
  keyName: z.string().describe("The key that was authenticated"),
  approvedBy: z.string().nullable().describe("The person whom the request named"),
  reason: z.string().nullable(),
  eventId: z.string().nullable(),
  recipientId: z.string().nullable(),
  details: z.record(z.string(), z.unknown()),
});
export type AuditRecord = z.infer<typeof auditRecord>;
