// Work in the background that keeps failing or has stalled.

import { formatDuration } from "../../../duration.js";
import type { RecentDrop } from "../../../monitoring/drops.js";
import { amount, command, when } from "../../../words.js";
import { DAY_MS, RECENT_MS } from "../evidence.js";
import { backlog } from "./backlog.js";
import type { FindingCode } from "./codes.js";
import { type Cause, type Facts, listCommand, MAX_TENANTS_NAMED, queuesOf, severityFor } from "./facts.js";
import { terminateCommand } from "./locks.js";
import { groupBy } from "./wording.js";

/** A job that fails is tried again every two seconds, so one with no failure for this long is no longer failing. */
const JOB_MEMORY_MS = 60_000;
const WIPE_OVERDUE_MS = 300_000;
const MAX_WIPES_COUNTED = 1_000;
/** Deleting a very large tenant's rows can take longer, so that step is only a notice on its first day. */
const ERASURE_STALLED_MS = 600_000;

/** By the start of a job's name, the findings that its failure brings about. */
const SYMPTOMS: [job: string, codes: FindingCode[], stage?: Cause["stage"]][] = [
  ["expand:", ["expansion_behind"]],
  ["dispatch:", ["channel_flat", "broad_slowdown"], "dispatch"],
  ["confirm:", ["polling_behind", "channel_flat", "broad_slowdown"], "confirm"],
  ["sweep:digests", ["digests_overdue"]],
  ["sweep:wipes", ["wipes_overdue"]],
  ["sweep:tenants", ["erasure_stalled"]],
];

const OVERDUE_WIPES = `
  select count(*) as count, counterfoil.to_ms(min(due_at)) as "dueAt" from (
    select due_at from counterfoil.pending_wipes where due_at < counterfoil.from_ms($1)
    order by due_at limit ${MAX_WIPES_COUNTED}) overdue`;

interface Erasure {
  id: string;
  since: number;
  step: string | null;
  rows: number;
  awaited: { pid: number | null }[] | null;
}

const OLD_ERASURES = `
  select id, counterfoil.to_ms(erasing_since) as since, erasure_step as step, erased_rows as rows,
    awaited_transactions as awaited
  from counterfoil.tenants where erasing_since < counterfoil.from_ms($1) order by erasing_since limit ${MAX_TENANTS_NAMED}`;

/** The latest failure of each job or provider that has not worked since. */
function stillFailing({ recentDrops, now }: Facts, source: string, withinMs: number): RecentDrop[] {
  return groupBy(
    recentDrops.filter((drop) => drop.source === source),
    ({ name }) => [name],
  )
    .map(([latest]) => latest)
    .filter(
      ({ lastAt, acceptedAt }) => now - lastAt.getTime() < withinMs && (acceptedAt === null || acceptedAt < lastAt),
    );
}

export function jobsFailing(facts: Facts): Cause[] {
  // A provider's list that cannot be read is `suppression_sync`, which has the provider's answer and the right advice.
  const syncs = facts.syncTrouble.flatMap(({ provider, error }) => (error === null ? [] : `suppressions:${provider}`));
  const failing = stillFailing(facts, "jobs", JOB_MEMORY_MS).filter(({ name }) => !syncs.includes(name));
  return failing.map(({ name, subject, firstAt }): Cause => {
    const [, codes = [], ownStage] = SYMPTOMS.find(([job]) => name.startsWith(job)) ?? [];
    return {
      code: "job_failing",
      subject: name,
      severity: "warning",
      cause: `The background job ${name} keeps failing, with ${subject}`,
      evidence: [`It first failed in this way at ${when(facts.now, firstAt.getTime())}`],
      advice: `The log has the error, on lines whose job is ${name}. Look for a change to the database, such as a revoked grant, a trigger, or a dropped column or index. The job tries again by itself, and this shows when it works.`,
      command: "counterfoil doctor",
      accountsFor: ({ code, stage }) => codes.includes(code) && (ownStage ?? stage) === stage,
    };
  });
}

export function statusChecksFailing(facts: Facts): Cause[] {
  return stillFailing(facts, "polls", RECENT_MS * 2).flatMap(({ name, lastAt }): Cause[] => {
    const provider = facts.providers.find((each) => each.name === name);
    if (!provider || provider.poll.unresolved === 0) return [];
    const explains = queuesOf(facts, "confirm", provider.channels).filter(({ count }) => count > 0);
    return [
      {
        code: "status_checks_failing",
        provider: name,
        stage: "confirm",
        severity: severityFor(explains),
        cause: `${name} cannot be asked what became of ${amount(provider.poll.unresolved, "message")}`,
        evidence: [
          `Request after request has failed, the latest at ${when(facts.now, lastAt.getTime())}`,
          ...backlog(explains),
        ],
        advice: `Check that its key may read messages, and its status page. The log has its answer, under "Could not ask a provider for status". Nothing is sent again meanwhile. This lists what waits.`,
        command: listCommand(facts, `tasks --state accepted --channel ${provider.channels[0]}`),
        explains,
      },
    ];
  });
}

export async function wipesOverdue({ tx, now }: Facts): Promise<Cause[]> {
  const [overdue] = await tx.query<{ count: number; dueAt: number }>(OVERDUE_WIPES, [now - WIPE_OVERDUE_MS]);
  if (!overdue?.count) return [];
  return [
    {
      code: "wipes_overdue",
      severity: "warning",
      cause: `${overdue.count === MAX_WIPES_COUNTED ? "At least " : ""}${amount(overdue.count, "sensitive message")} should have been wiped over 5 minutes ago`,
      evidence: [`The oldest has been due since ${when(now, overdue.dueAt)}. Its text is still in the database`],
      advice:
        "Every process wipes. Look in the logs for the job sweep:wipes, and for a transaction that has been left open. This shows when it has caught up.",
      command: "counterfoil doctor",
    },
  ];
}

export async function erasuresStalled({ tx, now, tenants }: Facts): Promise<Cause[]> {
  const erasures = tenants.several ? await tx.query<Erasure>(OLD_ERASURES, [now - ERASURE_STALLED_MS]) : [];
  return erasures.map(({ id, since, step, rows, awaited }): Cause => {
    const pid = step === "waiting_for_transactions" ? awaited?.[0]?.pid : undefined;
    return {
      code: "erasure_stalled",
      key: "",
      tenant: id,
      severity: step === "deleting" && now - since < DAY_MS ? "notice" : "warning",
      cause: `The erasure of the tenant ${id} has not finished after ${formatDuration(now - since)}${pid ? `: it waits for Postgres process ${pid}` : ""}`,
      evidence: [`It is at the step ${step ?? "cancelling"}, and has removed ${amount(rows, "row")}`],
      advice: pid
        ? "That transaction was open when the erasure began, and could still record an event for the tenant. Find its owner; this ends it and rolls it back."
        : "Every process takes part in it. Look in the logs for the job sweep:tenants, and in Postgres for a prepared transaction. This shows its progress.",
      command: pid ? terminateCommand(pid) : command("tenants show", id),
    };
  });
}
