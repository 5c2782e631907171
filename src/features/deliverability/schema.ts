import { z } from "zod";
import { channel, time } from "../../http/common/schemas.js";
import { DIMENSIONS, RANGES } from "./choices.js";

export type Dimension = (typeof DIMENSIONS)[number];

export const deliverabilityQuery = z.strictObject({
  range: z
    .enum(RANGES)
    .default("week")
    .describe("24 hours by the hour, or 7 or 30 days by the day in UTC. Each ends with the present one"),
  by: z.enum(DIMENSIONS).default("domain").describe("What the rows are. `domain` is the receiving domain"),
  key: z.string().min(1).max(320).optional().describe("Narrows the whole report to this one row"),
});
export type DeliverabilityQuery = z.input<typeof deliverabilityQuery>;

export const emailCounts = z.object({
  sent: z.int().describe("Emails that left and have an outcome: the sum of the next six"),
  delivered: z.int(),
  handedOff: z.int().describe("Taken by a mail server that gives no word on delivery"),
  unconfirmed: z.int(),
  hardBounces: z.int(),
  softBounces: z.int(),
  blocked: z.int().describe("Refused by a filter or policy, or deferred until the attempts ran out"),
  complaints: z.int().describe("Emails that were reported as spam. Gmail reports none to senders"),
});
export type EmailCounts = z.infer<typeof emailCounts>;

const rateStatus = z.enum(["too_few", "ok", "near_limit", "over_limit"]);

export const emailFigures = emailCounts.extend({
  bounceRate: z.number().nullable().describe("Hard bounces as a share of `sent`. Null when nothing was sent"),
  complaintRate: z
    .number()
    .nullable()
    .describe("Complaints as a share of the delivered and handed off. Null with none of those, and for Gmail"),
  bounceStatus: rateStatus.describe("`too_few` when there are too few emails to judge by"),
  complaintStatus: z.enum([...rateStatus.options, "not_reported"]),
});
export type EmailFigures = z.infer<typeof emailFigures>;

const catchingUp = z.boolean().describe("The counts are over a minute behind, as after an upgrade or a large send");

export const deliverability = z.object({
  from: time,
  to: time,
  stepMs: z.number(),
  catchingUp,
  thresholds: z.object({ complaintTarget: z.number(), complaintLimit: z.number(), bounceLimit: z.number() }),
  total: emailFigures,
  points: z.array(emailFigures.extend({ at: time })).describe("Oldest first, by when each email first had an outcome"),
  rows: z
    .array(emailFigures.extend({ key: z.string() }))
    .describe("Up to 25 of the busiest and 25 with the most trouble, the busiest first"),
  others: emailCounts.describe("The part of `total` that is in no row, with the domains of erased recipients"),
});
export type Deliverability = z.infer<typeof deliverability>;

export const outcomesQuery = z.strictObject({
  since: z.iso
    .datetime({ offset: true })
    .optional()
    .describe("Within the last 48 hours. It is rounded up to a whole hour in UTC. Midnight in UTC, unless set"),
});
export type OutcomesQuery = z.infer<typeof outcomesQuery>;

export const recentOutcomes = z.object({
  since: time,
  catchingUp,
  channels: z.array(
    emailCounts
      .pick({ delivered: true, handedOff: true, unconfirmed: true })
      .extend({ channel, failed: z.int(), skipped: z.int() }),
  ),
});
export type RecentOutcomes = z.infer<typeof recentOutcomes>;
