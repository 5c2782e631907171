import { z } from "zod";
import { approval, identifier, time } from "../../http/common/schemas.js";
import { FINDING_CODES } from "../doctor/findings/codes.js";
import { SEVERITIES } from "../doctor/schema.js";

export const MAX_SILENCE_MS = 7 * 86_400_000;

/** Beside the findings, there are two alerts for the times when no finding can be made. */
const alertCode = z.enum([...FINDING_CODES, "database_unavailable", "checks_failing"], {
  error: "must be the code of a finding, as `counterfoil doctor` prints it in brackets",
});

export const silence = z.object({
  code: z.string().nullable().describe("Null for every finding"),
  until: time,
  actor: z.string(),
  reason: z.string().nullable(),
});
export type Silence = z.infer<typeof silence>;

export const alertDestinationStatus = z.object({
  name: z.string(),
  type: z.enum(["pagerduty", "slack", "webhook"]),
  minSeverity: z.enum(SEVERITIES),
  status: z.enum(["ok", "untested", "failing"]).describe("`untested` until it has taken a message"),
  open: z.array(z.string()).describe("The codes of the alerts that have begun and not ended"),
  waiting: z.int().describe("Messages that it has not taken yet"),
  lastSuccessAt: time.nullable(),
  lastError: z.string().nullable(),
});
export type AlertDestinationStatus = z.infer<typeof alertDestinationStatus>;

export const alertsStatus = z.object({ destinations: z.array(alertDestinationStatus), silences: z.array(silence) });
export type AlertsStatus = z.infer<typeof alertsStatus>;

export const silenceRequest = approval.extend({
  duration: z.string().max(20).describe("Such as `2h`, up to `7d`"),
  code: alertCode.optional().describe("Only findings with this code. Every one, unless set"),
});
export type SilenceRequest = z.infer<typeof silenceRequest>;

export const unsilenceRequest = approval.extend({
  code: alertCode.optional().describe("Only the silence of this code. Every silence, unless set"),
});
export type UnsilenceRequest = z.infer<typeof unsilenceRequest>;

export const unsilenced = z.object({ ended: z.int() });
export type Unsilenced = z.infer<typeof unsilenced>;

export const alertTestRequest = z.strictObject({
  name: identifier.optional().describe("One destination, or `heartbeat`. All of them, unless set"),
  leaveOpen: z.boolean().optional().describe("Do not resolve it, so that PagerDuty has time to ring"),
});
export type AlertTestRequest = z.infer<typeof alertTestRequest>;

export const alertTest = z.object({
  items: z.array(z.object({ name: z.string(), error: z.string().nullable().describe("Null if it was taken") })),
});
export type AlertTest = z.infer<typeof alertTest>;
