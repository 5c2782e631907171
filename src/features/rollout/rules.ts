import { type Actor, audit } from "../../audit.js";
import { configuredChannels } from "../../config/config.js";
import { ALL_TENANTS, DEFAULT_TENANT, type Queryable, type Transaction } from "../../db/database.js";
import { iso } from "../../http/common/schemas.js";
import { notFound, Refused } from "../../refused.js";
import type { Services } from "../../services.js";
import { listTemplates } from "../templates/templates.js";
import type { Rollout, RolloutRemoval, RolloutRule, RolloutRuleInput, RolloutScope } from "./schema.js";

type Parts = Pick<Services, "db" | "config">;

const MAX_TEMPLATES_LISTED = 1_000;

// In the order in which counterfoil.shadow_channels tries them.
const READ = `
  select channel, event_type as type, template_revision as "templateRevision", percent, updated_at as "updatedAt"
  from counterfoil.rollout_rules
  order by template_revision is null, event_type is null, channel is null, event_type, template_revision, channel`;

// This lock makes changes to the rules wait for each other. Recording only reads them, and does not wait.
const LOCK = "lock table counterfoil.rollout_rules in exclusive mode";

const SET = `
  insert into counterfoil.rollout_rules values ($1, $2, $3, $4, counterfoil.now())
  on conflict (channel, event_type, template_revision) do update
  set percent = excluded.percent, updated_at = excluded.updated_at`;

const REMOVE = `
  delete from counterfoil.rollout_rules
  where (channel, event_type, template_revision) is not distinct from ($1::text, $2::text, $3::int) returning percent`;

const CLEAR = "delete from counterfoil.rollout_rules";

const HAS_TEMPLATE = `
  select from counterfoil.all_template_revisions where type = $1 and ($2::int is null or revision = $2) limit 1`;

const SUMMARIES = {
  shadow: "Shadow: Counterfoil decides and renders everything, and the old sender sends it.",
  partial: "Partial: each event goes to the sender that was returned when it was recorded.",
  allRulesFull: "Every rule is at 100%, so Counterfoil sends everything. Finish the rollout to remove the rules.",
  live: "Live: Counterfoil sends everything.",
};

type Share = Rollout["shares"][number];

function ruleFor(rules: RolloutRule[], share: Omit<Share, "percent">): RolloutRule | undefined {
  return rules.find((rule) =>
    (["channel", "type", "templateRevision"] as const).every((key) => (rule[key] ?? share[key]) === share[key]),
  );
}

function isCatchAll({ channel, type, templateRevision }: RolloutScope | RolloutRule): boolean {
  return (channel ?? type ?? templateRevision ?? null) === null;
}

async function readRules(db: Queryable): Promise<RolloutRule[]> {
  const rows = await db.query<Omit<RolloutRule, "updatedAt"> & { updatedAt: Date }>(READ);
  return rows.map((row) => ({ ...row, updatedAt: iso(row.updatedAt) }));
}

/** A rule for one revision does not cover the next. This says how the shares move when a type goes from `from` to `to`. */
export async function shareWarnings({ db, config }: Parts, type: string, from: number, to: number): Promise<string[]> {
  const rules = await readRules(db);
  return configuredChannels(config).flatMap((channel) => {
    const [before, after] = [from, to].map(
      (templateRevision) => ruleFor(rules, { type, templateRevision, channel })?.percent ?? 100,
    );
    if (before === after) return [];
    return `With revision ${to}, Counterfoil's share of ${type} by ${channel} goes from ${before}% to ${after}%, because a rollout rule names a revision`;
  });
}

/** The rules hold for every tenant. The shares are worked out for the templates of the handle's tenant. */
export async function readRollout(db: Queryable, { config }: Pick<Parts, "config">): Promise<Rollout> {
  const rules = await readRules(db);
  const warnings: string[] = [];
  if (rules.length > 0 && !rules.some(isCatchAll)) {
    warnings.push("No rule covers everything, so Counterfoil sends all that the rules do not name.");
  }
  const { items: templates } = await listTemplates(db, "", MAX_TEMPLATES_LISTED);
  const shares = templates.flatMap(({ type, revision: templateRevision, channels, smsFallback }) => {
    const own = configuredChannels(config)
      .filter((channel) => channels.includes(channel))
      .map((channel) => ({ type, templateRevision, channel }))
      .map((share) => ({ ...share, percent: ruleFor(rules, share)?.percent ?? 100 }));
    if (smsFallback && new Set(own.map(({ percent }) => percent)).size > 1) {
      warnings.push(
        `The text of ${type} is its email's fallback. Neither sender knows the other's outcome, so give both channels one share.`,
      );
    }
    if (rules.some((rule) => rule.type === type && (rule.templateRevision ?? templateRevision) < templateRevision)) {
      warnings.push(
        `A rule names an earlier revision of ${type}. New events have revision ${templateRevision}, which it does not cover.`,
      );
    }
    return own;
  });
  const shadow = rules.some(isCatchAll) && rules.every(({ percent }) => percent === 0);
  const mode = rules.length === 0 ? "live" : shadow ? "shadow" : "partial";
  const isFull = mode === "partial" && rules.every(({ percent }) => percent === 100);
  return { mode, summary: SUMMARIES[isFull ? "allRulesFull" : mode], rules, shares, warnings };
}

function change(
  services: Parts,
  actor: Actor,
  entry: { action: string; details?: Record<string, unknown> },
  write: (tx: Transaction) => Promise<unknown>,
  dryRun?: boolean,
): Promise<Rollout> {
  return services.db.forTenant(DEFAULT_TENANT).transaction(
    async (tx) => {
      await tx.query(LOCK);
      await write(tx);
      await audit(tx, actor, { ...entry, tenant: ALL_TENANTS });
      return readRollout(tx, services);
    },
    { dryRun },
  );
}

async function refuseUnlessAsSeen(tx: Queryable, wanted: RolloutRuleInput): Promise<void> {
  const { channel = null, type = null, templateRevision = null, ifPercent } = wanted;
  const rule = (await readRules(tx)).find(
    (each) => each.channel === channel && each.type === type && each.templateRevision === templateRevision,
  );
  if ((rule?.percent ?? null) === ifPercent) return;
  const now = rule ? `There is already a rule for these events, at ${rule.percent}%` : "That rule has been removed";
  throw new Refused("conflict", "rule_conflict", `${now}. Nothing was changed`, { field: "ifPercent" });
}

export function setRule(services: Parts, rule: RolloutRuleInput, actor: Actor): Promise<Rollout> {
  const { channel, type, templateRevision, percent } = rule;
  const details = { channel, type, templateRevision, percent };
  const write = async (tx: Transaction): Promise<void> => {
    // A mistyped type or revision must not look like a change that worked.
    if (type !== undefined && (await tx.query(HAS_TEMPLATE, [type, templateRevision])).length === 0) {
      throw notFound(`${templateRevision ? `revision ${templateRevision} of a ` : ""}template of the type ${type}`);
    }
    if (rule.ifPercent !== undefined) await refuseUnlessAsSeen(tx, rule);
    await tx.query(SET, [channel, type, templateRevision, percent]);
  };
  return change(services, actor, { action: "rollout.set", details }, write, rule.dryRun);
}

export async function removeRule(services: Parts, scope: RolloutRemoval, actor: Actor): Promise<Rollout> {
  const { channel, type, templateRevision } = scope;
  if (isCatchAll(scope)) {
    const detail =
      "Without the rule that covers everything, Counterfoil would send the rest. Set its percent, or finish the rollout";
    throw new Refused("conflict", "catch_all", detail);
  }
  return change(
    services,
    actor,
    { action: "rollout.remove", details: { channel, type, templateRevision } },
    async (tx) => {
      if ((await tx.query(REMOVE, [channel, type, templateRevision])).length === 0) throw notFound("such rule");
    },
    scope.dryRun,
  );
}

export function startShadow(services: Parts, actor: Actor): Promise<Rollout> {
  return change(services, actor, { action: "rollout.shadow" }, async (tx) => {
    await tx.query(CLEAR);
    await tx.query(SET, [null, null, null, 0]);
  });
}

export function finishRollout(services: Parts, actor: Actor): Promise<Rollout> {
  return change(services, actor, { action: "rollout.finish" }, (tx) => tx.query(CLEAR));
}
