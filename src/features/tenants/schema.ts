import { z } from "zod";
import { readDomain } from "../../channels/email/sender.js";
import { listQuery, tenantId, time } from "../../http/common/schemas.js";
import { tenantFigures } from "../../monitoring/schema.js";
import { isTimeZone } from "../../recipients/quiet-hours.js";
import { isLocale } from "../../templates/locale.js";

export const tenantParams = z.object({ id: tenantId });

export const tenantQuery = listQuery.extend({ cursor: tenantId.optional() });

const providerNames = z.union([z.string().max(64), z.array(z.string().max(64)).min(1).max(10)]).optional();

/** A setting that is null or left out is the installation's own. */
export const tenantInput = z.strictObject({
  name: z
    .string()
    .trim()
    .min(1)
    .max(200)
    .regex(/^\P{Cc}*$/u, "must be one line")
    .nullish()
    .describe("Shown in its messages, unless the brand has a name"),
  locale: z
    .string()
    .refine(isLocale, "must be a language tag, such as de or de-AT")
    .nullish()
    .describe("For recipients with none"),
  timeZone: z
    .string()
    .max(100)
    .refine(isTimeZone, "must be an IANA time zone, such as Europe/Berlin")
    .nullish()
    .describe("For recipients with none"),
  providers: z
    .strictObject({ email: providerNames, sms: providerNames })
    .nullish()
    .describe("Names of configured providers, in order of failover"),
  senderDomains: z
    .array(z.string().refine((text) => readDomain(text) !== undefined, "must be a domain, such as shop.example"))
    .max(100)
    .nullish()
    .describe("The domains that it may send from. A subdomain is listed by itself"),
  ratePerSecond: z.number().positive().max(1_000_000).nullish().describe("Messages a second, for all workers together"),
});
export type TenantInput = z.input<typeof tenantInput>;

const erasureProgress = z.object({
  step: z.enum(["cancelling", "waiting_for_transactions", "settling", "deleting"]),
  erasedRows: z.int().describe("A task counts as one, with its history"),
  waitingFor: z.array(z.int()).describe("Postgres processes whose transactions were open when it began, and still are"),
});
export type ErasureStep = z.infer<typeof erasureProgress>["step"];

export const tenantRecord = z.object({
  id: z.string(),
  name: z.string().nullable(),
  locale: z.string().nullable(),
  timeZone: z.string().nullable(),
  providers: z.object({ email: z.array(z.string()).optional(), sms: z.array(z.string()).optional() }),
  senderDomains: z.array(z.string()),
  ratePerSecond: z.number().nullable(),
  createdAt: time,
  updatedAt: time,
  erasingSince: time.nullable().describe("Set while its data is being erased"),
  erasure: erasureProgress.optional().describe("How far that has come"),
});
export type TenantRecord = z.infer<typeof tenantRecord>;

export const tenantWithFigures = tenantRecord.extend(tenantFigures.shape);
export type TenantWithFigures = z.infer<typeof tenantWithFigures>;
