// Findings about rates of bounces, complaints and suppressions. None is critical, since none is worth waking someone
// for.

import { amount, percent } from "../../../words.js";
import { MAX_COUNTED } from "../evidence.js";
import { COMPLAINT_TARGET, MIN_SENT_FOR_RATES } from "../reputation.js";
import { type Cause, type ChannelFacts, type Facts, listCommand } from "./facts.js";

const MIN_SUPPRESSIONS = 20;
const RISE = 3;

export function reputationAtRisk(facts: Facts): Cause[] {
  const { channels } = facts;
  const email = channels.find(({ channel }) => channel === "email")?.reputation;
  if (!email || email.sent < MIN_SENT_FOR_RATES) return [];
  const { sent, complaints, complaintRate, complaintLimit, bounces, bounceRate, bounceLimit } = email;
  const causes: Cause[] = [];
  if (complaintRate >= COMPLAINT_TARGET) {
    const over = complaintRate >= complaintLimit;
    causes.push({
      code: "complaint_rate",
      severity: over ? "warning" : "notice",
      channel: "email",
      cause: `Spam complaints are at ${percent(complaintRate)}, ${over ? "past" : "nearing"} the limit of ${percent(complaintLimit)}`,
      evidence: [`${amount(complaints, "complaint")} against ${amount(sent, "email")} sent in the last day`],
      advice: "Mailbox providers start to refuse a sender at this limit. See who complained, and pause that batch.",
      command: listCommand(facts, "suppressions list --reason complaint"),
    });
  }
  if (bounceRate >= bounceLimit) {
    causes.push({
      code: "bounce_rate",
      severity: "warning",
      channel: "email",
      cause: `Hard bounces are at ${percent(bounceRate)}, past the limit of ${percent(bounceLimit)}`,
      evidence: [`${amount(bounces, "bounce")} against ${amount(sent, "email")} sent in the last day`],
      advice:
        "Providers review or pause an account at this rate. See where the addresses came from, and pause that batch.",
      command: listCommand(facts, "tasks --reason hard_bounce"),
    });
  }
  return causes;
}

function skipsRising({ channel, recent, day }: ChannelFacts): string[] {
  const share = recent.suppressed / Math.max(recent.recipients, recent.suppressed, 1);
  const usual = (day.suppressed - recent.suppressed) / Math.max(day.recipients - recent.recipients, 1);
  if (recent.suppressed < MIN_SUPPRESSIONS || share < Math.max(0.05, usual * RISE)) return [];
  return [
    `${amount(recent.suppressed, `${channel} task`)} skipped as suppressed or opted out in the last 15 minutes: ${percent(share)} of recipients, against ${percent(Math.max(0, usual))} over the day before`,
  ];
}

export function suppressionsRising(facts: Facts): Cause[] {
  const {
    channels,
    newSuppressions: { lastHour, dayBefore },
  } = facts;
  const evidence = channels.flatMap(skipsRising);
  // A day's count that reached the cap says nothing of what is usual.
  if (lastHour >= MIN_SUPPRESSIONS && dayBefore < MAX_COUNTED && lastHour >= (dayBefore / 24) * RISE) {
    const added = `${lastHour === MAX_COUNTED ? "At least " : ""}${amount(lastHour, "address", "addresses")}`;
    evidence.push(`${added} suppressed in the last hour, against ${dayBefore.toLocaleString("en")} in the day before`);
  }
  if (evidence.length === 0) return [];
  return [
    {
      code: "suppressions_rising",
      severity: "notice",
      cause: "Suppressions and opt-outs have risen. These are decisions, not failures",
      evidence,
      advice: "Nothing needs mending, unless an import or a provider's list suppressed the wrong people.",
      command: listCommand(facts, "suppressions list"),
    },
  ];
}
