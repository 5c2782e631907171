// Tasks that failed through no fault of their recipients, by the type, revision and reason that they share.

import { formatDuration } from "../../../duration.js";
import type { Reason } from "../../../ledger/model/reasons.js";
import { countEventsOfType, readDetail, type TroubledTask } from "../../../ledger/store/troubled-tasks.js";
import { amount, inWords, shellWord, tenantCommand } from "../../../words.js";
import { HOUR_MS, RECENT_MS } from "../evidence.js";
import type { FindingCode } from "./codes.js";
import { type Cause, type Facts, listCommand } from "./facts.js";
import { commonest, groupBy, likelyMeant, namedTenant, ofTenant, withoutAddresses } from "./wording.js";

const MAX_FINDINGS = 10;
const MIN_FAULTS = 5;
const FAULT_SHARE = 0.01;

const TYPES = `
  select distinct type from counterfoil.all_template_revisions where tenant in ($1, 'default') limit 1000`;

type Failures = [TroubledTask, ...TroubledTask[]];

interface Kind {
  code: FindingCode;
  advice: (task: TroubledTask) => string;
  /** The advice is to record the events again, and not to redecide them, since a stored event cannot be changed. */
  isFinal?: boolean;
}

const TEMPLATE: Kind = {
  code: "template_failing",
  advice: ({ tenant, type }) =>
    `If the template changed, correct it or run ${tenantCommand(tenant, "templates rollback", type)}. If the caller's data changed, make the template take it. If that data is wrong, correct the caller, and record these again under new ids instead.`,
};

const KINDS: Partial<Record<Reason, Kind>> = {
  missing_variable: TEMPLATE,
  invalid_data: TEMPLATE,
  render_failed: TEMPLATE,
  too_many_segments: TEMPLATE,
  message_too_large: TEMPLATE,
  unknown_template: {
    code: "unknown_template",
    advice: () =>
      "Store a template of this type with counterfoil templates push. If the type is a mistake, also correct the caller.",
  },
  no_channel: {
    code: "events_unsendable",
    advice: ({ tenant }) =>
      `The event's channels, the template and the settings have no channel in common. If the template or the settings lack one, add it, and send them with ${tenantCommand(tenant, "redecide --task-reason no_channel")}. If the event's channels are wrong, correct the caller, and record these again under new ids instead.`,
    isFinal: true,
  },
  invalid_reply_to: {
    code: "events_unsendable",
    advice: () => "Correct email.replyTo in the caller, and record them again under new ids.",
    isFinal: true,
  },
  expired: {
    code: "events_unsendable",
    advice: () => "Unless sending was held up, the caller's expiresAt is too early: check its clock and time zone.",
    isFinal: true,
  },
};

function countOf(tasks: TroubledTask[], noun: string): string {
  return `${tasks.some(({ isOfMore }) => isOfMore) ? "At least " : ""}${amount(tasks.length, noun)}`;
}

/** `failures_rising` is a symptom on the channels where these tasks are most of what has failed lately. */
export function accountsForRise(facts: Facts, matches: (task: TroubledTask) => boolean): Cause["accountsFor"] {
  return ({ code, channel }) =>
    code === "failures_rising" && (commonestFailure(facts, channel)?.some(matches) ?? false);
}

function recentFailures({ failures, now }: Facts, channel: Cause["channel"]): TroubledTask[] {
  return failures.filter((task) => task.channel === channel && now - task.at < RECENT_MS);
}

function commonestFailure(facts: Facts, channel: Cause["channel"]): Failures | undefined {
  return commonest(recentFailures(facts, channel), ({ reason }) => [reason]);
}

async function describeFailures(facts: Facts, kind: Kind, tasks: Failures): Promise<Cause> {
  const { tx, now } = facts;
  const [newest] = tasks;
  const { tenant, revision, reason } = newest;
  const type = withoutAddresses(newest.type);
  const recent = new Set(tasks.filter(({ at }) => now - at < HOUR_MS).map(({ eventId }) => eventId)).size;
  const recorded = recent > 0 ? await countEventsOfType(tx, tenant, newest.type, now - HOUR_MS) : 0;
  const isUnknown = reason === "unknown_template";
  const types = isUnknown ? await tx.query<{ type: string }>(TYPES, [tenant]) : [];
  const meant = likelyMeant(
    type,
    types.map((row) => row.type).filter((known) => known !== type),
  );
  // These tasks never reached a provider, so the detail is Counterfoil's own wording.
  const detail = isUnknown ? undefined : await readDetail(tx, newest.id);
  const explain = tenantCommand(tenant, "explain", newest.eventId, newest.recipientId);
  const ofRevision = kind === TEMPLATE && revision !== null ? `, revision ${revision},` : "";
  return {
    code: kind.code,
    key: kind.isFinal ? `${type}:${reason}` : type,
    subject: type,
    tenant: namedTenant(tenant),
    stage: "expand",
    severity: recent > 0 && recent >= recorded * FAULT_SHARE ? "warning" : "notice",
    cause: `${countOf(tasks, "message")} of the type ${type}${ofRevision}${ofTenant(tenant)} failed: ${inWords(reason)}`,
    evidence: [
      ...(detail ? [withoutAddresses(detail)] : []),
      ...(meant ? [`There is a template of the type ${meant}`] : []),
      `The latest failed ${formatDuration(now - newest.at)} ago: ${explain}`,
    ],
    advice: `${kind.advice(newest)} ${kind.isFinal ? "This shows the latest." : "Once the template is right, this sends them, after a preview."}`,
    command: kind.isFinal ? explain : tenantCommand(tenant, `redecide --type=${shellWord(newest.type)}`),
    accountsFor: accountsForRise(facts, (task) => tasks.includes(task)),
  };
}

export async function messagesFailing(facts: Facts): Promise<Cause[]> {
  // Failures that `redecide` is not offered for are reported for only an hour, since nothing else would clear the
  // finding.
  const unsent = facts.failures.filter(({ attempts, reason, at }) => {
    const kind = KINDS[reason];
    return attempts === 0 && kind && (!kind.isFinal || facts.now - at < HOUR_MS);
  });
  const groups = groupBy(unsent, ({ tenant, type, reason }) => [tenant, type, KINDS[reason] === TEMPLATE || reason]);
  const causes: Cause[] = [];
  for (const tasks of groups.slice(0, MAX_FINDINGS))
    causes.push(await describeFailures(facts, KINDS[tasks[0].reason] as Kind, tasks));
  return causes;
}

export function failuresRising(facts: Facts): Cause[] {
  return facts.channels.flatMap(({ channel, recent }): Cause[] => {
    // `recent.faults` still counts tasks that have been redecided since, so it is used only when the list of failures
    // was cut short.
    const failed = recentFailures(facts, channel);
    const count = failed.some(({ isOfMore }) => isOfMore) ? Math.max(recent.faults, failed.length) : failed.length;
    const ofReason = commonestFailure(facts, channel);
    if (!ofReason || count < MIN_FAULTS || count < recent.recipients * FAULT_SHARE) return [];
    const [example] = commonest(ofReason, ({ type, provider }) => [type, provider]) ?? ofReason;
    const { tenant, type, provider, reason, eventId, recipientId } = example;
    const [{ domain }, ...others] = commonest(ofReason, (task) => [task.domain]) ?? ofReason;
    const isOneDomain = provider !== null && domain !== null && others.length + 1 > ofReason.length / 2;
    return [
      {
        code: "failures_rising",
        key: channel,
        subject: reason,
        severity: "warning",
        channel,
        cause: `${amount(count, `${channel} task`)} failed in the last 15 minutes, through no fault of the recipient. Most often, ${inWords(reason)}`,
        evidence: [
          `${amount(recent.recipients, "recipient")} expanded in that time. Each such failure misses the objective`,
          `Most of those have the type ${withoutAddresses(type)}${ofTenant(tenant)}${provider ? `, and went to ${provider}` : ""}: ${tenantCommand(tenant, "explain", eventId, recipientId)}`,
          ...(isOneDomain ? [`${others.length + 1} of the latest ${ofReason.length} were to ${domain}`] : []),
        ],
        advice:
          "This lists them by reason, with the provider's own words. Once the cause is put right, counterfoil replay sends one again.",
        command: listCommand(facts, "failures"),
      },
    ];
  });
}
