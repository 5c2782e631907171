// Receipts that are not sent for a reason that is ordinary for a few of them, and a mistake when it is true of most.

import { CHANNEL_RULES } from "../../../channels/index.js";
import { formatDuration } from "../../../duration.js";
import { REASONS, type Refusal } from "../../../ledger/model/reasons.js";
import { readLatestTasks } from "../../../ledger/store/troubled-tasks.js";
import type { Sample } from "../../../monitoring/samples.js";
import { type Decisions, decisionsOf } from "../../../monitoring/totals.js";
import type { Channel } from "../../../providers/adapter.js";
import { amount, percent, tenantCommand } from "../../../words.js";
import { DAY_MS, HOUR_MS, RECENT_MS, WEEK_MS } from "../evidence.js";
import { type Cause, type Facts, listCommand } from "./facts.js";
import { commonest, ofTenant } from "./wording.js";

/** The shortest span that has enough tasks is judged, so that a busy shop is told soon and a small one is told at all. */
const SPANS = [RECENT_MS, HOUR_MS, DAY_MS];
const MIN_TASKS = 20;
const MIN_TASKS_FOR_USUAL = 100;
/**
 * A rise counts when it newly skips this share of what used to be sent, and is this many standard deviations above
 * chance.
 */
const RISE = { ofRest: 0.2, deviations: 5 };

interface Rule {
  /** From this share it is reported whatever is usual, which also covers a new installation. */
  alwaysAt: number;
  advice: (channel: Channel) => string;
  /** Once the setting is right, `redecide` sends them. An address or an opt-in that the event lacked is gone for good. */
  canRedecide?: boolean;
}

const capRule = (setting: string): Rule => ({
  alwaysAt: 0.2,
  advice: () => `Unless this is abuse or a loop in the caller, raise channels.sms.limits.${setting}.`,
  canRedecide: true,
});

const RULES: Partial<Record<Refusal, Rule>> = {
  no_address: {
    alwaysAt: 0.95,
    advice: (channel) =>
      `Check that the caller gives recipients[].${CHANNEL_RULES[channel].addressField}, or the id of a stored recipient.`,
  },
  no_opt_in: {
    alwaysAt: 0.95,
    advice: (channel) =>
      `Check that the caller gives recipients[].optIn, or that channels.${channel}.requireOptIn is meant to be on.`,
  },
  invalid_address: {
    alwaysAt: 0.25,
    advice: (channel) => CHANNEL_RULES[channel].invalidAddressAdvice,
  },
  country_not_allowed: {
    alwaysAt: 0.5,
    advice: () => "If they are your customers, add their country to channels.sms.allowCountries.",
    canRedecide: true,
  },
  recipient_cap: capRule("perRecipient"),
  prefix_cap: capRule("perPrefix"),
  segment_cap: capRule("segments"),
};

interface Share {
  count: number;
  of: number;
}

function between(earlier: Decisions | undefined, later: Decisions | undefined, reason: Refusal): Share {
  const count = Math.max(0, (later?.unsent[reason] ?? 0) - (earlier?.unsent[reason] ?? 0));
  return { count, of: Math.max(count, (later?.made ?? 0) - (earlier?.made ?? 0)) };
}

function hasRisen(recent: Share, usual: Share): boolean {
  const usualShare = usual.count / usual.of;
  const chance = Math.sqrt(usualShare * (1 - usualShare) * (1 / recent.of + 1 / usual.of));
  return recent.count / recent.of - usualShare >= Math.max(RISE.ofRest * (1 - usualShare), RISE.deviations * chance);
}

async function judge(facts: Facts, channel: Channel, reason: Refusal, rule: Rule): Promise<Cause[]> {
  const now = decisionsOf(facts.tallies, channel);
  const since = (sample: Sample): Share => between(sample.decisions?.[channel], now, reason);
  const samples = SPANS.map(facts.baseline).filter(({ decisions }) => decisions);
  const start = samples.find((sample) => since(sample).of >= MIN_TASKS);
  if (!start) return [];
  const recent = since(start);
  const before = between(facts.baseline(WEEK_MS).decisions?.[channel], start.decisions?.[channel], reason);
  const usual = before.of >= MIN_TASKS_FOR_USUAL ? before : undefined;
  const isRise = usual !== undefined && hasRisen(recent, usual);
  if (!isRise && recent.count / recent.of < rule.alwaysAt) return [];
  // If no task has this reason now, they have all been redecided, and there is nothing left to report.
  if (!facts.tallies.some((tally) => tally.channel === channel && tally.reason === reason && tally.count > 0))
    return [];

  const latest = (await readLatestTasks(facts.tx)).filter((task) => task.channel === channel && task.reason === reason);
  const [example] = commonest(latest, ({ tenant, type }) => [tenant, type]) ?? [];
  const filter = `--channel ${channel} --${rule.canRedecide ? "task-" : ""}reason ${reason}`;
  return [
    {
      code: "skips_unusual",
      key: `${channel}:${reason}`,
      subject: reason,
      channel,
      severity: isRise || !usual ? "warning" : "notice",
      cause: `${percent(recent.count / recent.of)} of ${channel} is not sent, because ${REASONS[reason]} (${reason})`,
      evidence: [
        `${amount(recent.count, "task")} of ${recent.of.toLocaleString("en")} in the last ${formatDuration(facts.now - start.at)}`,
        usual
          ? `Before that it was ${percent(usual.count / usual.of)}`
          : "There is too little history to say what is usual",
        ...(example
          ? [
              `Most of the latest have the type ${example.type}${ofTenant(example.tenant)}: ${tenantCommand(example.tenant, "explain", example.eventId, example.recipientId)}`,
            ]
          : []),
      ],
      advice: `${rule.advice(channel)} ${rule.canRedecide ? "Then this sends them, after a preview." : "This lists them."}`,
      command: rule.canRedecide
        ? tenantCommand(example?.tenant, `redecide ${filter}`)
        : listCommand(facts, `tasks ${filter}`),
    },
  ];
}

export async function skipsUnusual(facts: Facts): Promise<Cause[]> {
  const causes: Cause[] = [];
  for (const { channel } of facts.channels) {
    for (const [reason, rule] of Object.entries(RULES))
      causes.push(...(await judge(facts, channel, reason as Refusal, rule)));
  }
  return causes;
}
