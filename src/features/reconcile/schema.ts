import { z } from "zod";
import { approval, identifier, MAX_BULK_ITEMS, tenantId, time } from "../../http/common/schemas.js";

export const missingReceipt = z.object({ tenant: z.string(), eventId: z.string(), foundAt: time });
export type MissingReceipt = z.infer<typeof missingReceipt>;

export const reconciliation = z.object({
  ranAt: time.nullable().describe("Null until the query has run"),
  from: time.nullable().describe("`$1` in the last run that got an answer"),
  to: time.nullable().describe("`$2` in that run"),
  payments: z.int().describe("How many rows that run gave"),
  problem: z.string().nullable().describe("Why the last run could not compare every payment"),
  missing: z.array(missingReceipt).describe("The oldest first, up to 10,000"),
});
export type Reconciliation = z.infer<typeof reconciliation>;

export const dismissRequest = approval.extend({
  ids: z.union([z.literal("all"), z.array(identifier).min(1).max(MAX_BULK_ITEMS)]).describe("Event ids, or `all`"),
  tenant: tenantId.optional().describe("Only this tenant's. Any tenant's, unless set"),
});
export type DismissRequest = z.infer<typeof dismissRequest>;

export const dismissed = z.object({ dismissed: z.int() });
export type Dismissed = z.infer<typeof dismissed>;
