import { z } from "zod";
import { approval, channel, identifier, time } from "../../http/common/schemas.js";

const revision = z.coerce.number<number>().int().min(1).max(2_147_483_647);

const scope = {
  channel: channel.optional().describe("Every channel, unless set"),
  type: identifier.optional().describe("Every event type, unless set"),
  templateRevision: revision.optional().describe("Every revision of the type's template, unless set"),
};

const needsType = { path: ["templateRevision"], error: "needs a type, since each template counts its own revisions" };
const hasType = (rule: { type?: string; templateRevision?: number }): boolean =>
  rule.templateRevision === undefined || rule.type !== undefined;

export const rolloutScope = approval.extend(scope).refine(hasType, needsType);
export type RolloutScope = z.infer<typeof rolloutScope>;

const DRY_RUN = "Answers with the rollout as it would be, and changes nothing";

export const rolloutRemoval = approval
  .extend({ ...scope, dryRun: z.stringbool().optional().describe(DRY_RUN) })
  .refine(hasType, needsType);
export type RolloutRemoval = z.infer<typeof rolloutRemoval>;

export const rolloutRuleInput = approval
  .extend({
    ...scope,
    percent: z.number().min(0).max(100).multipleOf(0.01).describe("The share of events that Counterfoil sends"),
    ifPercent: z
      .number()
      .nullish()
      .describe("409 unless the rule has this percent now. Null: unless there is no such rule"),
    dryRun: z.boolean().optional().describe(DRY_RUN),
  })
  .refine(hasType, needsType);
export type RolloutRuleInput = z.infer<typeof rolloutRuleInput>;

export const rolloutRule = z.object({
  channel: channel.nullable(),
  type: z.string().nullable(),
  templateRevision: z.int().nullable(),
  percent: z.number(),
  updatedAt: time,
});
export type RolloutRule = z.infer<typeof rolloutRule>;

export const rollout = z.object({
  mode: z
    .enum(["shadow", "partial", "live"])
    .describe("shadow: Counterfoil sends nothing. live: there are no rules, and it sends everything"),
  summary: z.string().describe("Who sends, in words"),
  rules: z.array(rolloutRule).describe("The first that matches an event decides. Null matches anything"),
  shares: z
    .array(z.object({ type: z.string(), templateRevision: z.int(), channel, percent: z.number() }))
    .describe("What the rules come to for an event recorded now, for each template and each of its channels"),
  warnings: z.array(z.string()),
});
export type Rollout = z.infer<typeof rollout>;
