// Events that were refused when they were recorded. A checkout that records by SQL may never look at the answer.

import { arrivals, arrivalsIn } from "../../../monitoring/totals.js";
import { amount, percent, tenantCommand, when } from "../../../words.js";
import { DAY_MS, HOUR_MS } from "../evidence.js";
import type { Cause, Facts } from "./facts.js";
import { hasStopped } from "./quiet.js";
import { groupBy, namedTenant, ofTenant, withoutAddresses } from "./wording.js";

const MAX_READ = 300;
const MAX_FINDINGS = 5;
const WARN_AT_SHARE = 0.01;
/**
 * From this count and share, most orders get no receipt. No other finding would page, since refused events have no
 * tasks.
 */
const CRITICAL = { count: 5, share: 0.5 };

interface Refusal {
  tenant: string;
  eventId: string | null;
  status: "invalid" | "conflict";
  field: string;
  problem: string;
  at: number;
}

// An invalid event whose id has been recorded since was put right. A tenant that is at fault has a finding of its own.
const READ_REFUSALS = `
  select tenant, event_id as "eventId", status, regexp_replace(coalesce(field, 'event'), '\\[\\d+\\]', '[]', 'g') as field,
    problem, counterfoil.to_ms(at) as at
  from (select * from counterfoil.all_refusals order by id desc limit ${MAX_READ}) refusal
  where at > counterfoil.from_ms($1) and field is distinct from 'tenant' and (status = 'conflict' or not exists (
    select from counterfoil.all_events where tenant = refusal.tenant and id = refusal.event_id offset 0))
  order by id desc`;

function describeRefusals(facts: Facts, refusals: [Refusal, ...Refusal[]]): Cause[] {
  const { now } = facts;
  const [{ tenant, eventId, status, problem, at, ...latest }] = refusals;
  const field = withoutAddresses(latest.field);
  const firstAt = Math.min(...refusals.map((refusal) => refusal.at));
  // A checkout may try one invalid event again and again. Events that conflict are different ones with one id.
  const countOf = (some: Refusal[]): number =>
    new Set(some.map((refusal, index) => (status === "invalid" ? refusal.eventId : null) ?? index)).size;
  const count = countOf(refusals);
  const isOver = hasStopped(now, { count: refusals.length, firstAt, lastAt: at });
  const hasRecordedSince = (facts.baseline(0).arrivedAt ?? 0) > at;
  // A conflicting event can never be recorded under its id, so this finding ends when the conflicts stop and other
  // events arrive.
  if (status === "conflict" && isOver && hasRecordedSince) return [];

  const recent = countOf(refusals.filter((refusal) => now - refusal.at < HOUR_MS));
  const recorded = arrivals(facts.tallies) - arrivalsIn(facts.baseline(HOUR_MS));
  const share = recent / Math.max(1, recent + recorded);
  const isMost = !isOver && recent >= CRITICAL.count && share >= CRITICAL.share;
  const isCapped = refusals.length === MAX_READ;
  return [
    {
      code: "events_refused",
      key: `${field}:${status}`,
      subject: field,
      tenant: namedTenant(tenant),
      severity: isMost ? "critical" : share >= WARN_AT_SHARE || (isCapped && recent > 0) ? "warning" : "notice",
      cause: `${isCapped ? "At least " : ""}${amount(count, "event")}${ofTenant(tenant)} could not be recorded: ${field} ${withoutAddresses(problem)}`,
      evidence: [
        `The first was at ${when(now, firstAt)}, and the latest at ${when(now, at)}`,
        ...(recent > 0 && !isCapped ? [`That is ${percent(share)} of what came in the last hour`] : []),
      ],
      advice:
        status === "conflict"
          ? "Nothing is sent for them. Give each event an id of its own, and repeat an event only with the same content. This shows the latest."
          : "Nothing is sent for them, and their content is not kept. Correct the field in the caller, and record them again under the same ids. This shows the latest.",
      command: eventId === null ? "counterfoil doctor" : tenantCommand(tenant, "explain", eventId),
      accountsFor: ({ code }) => code === "orders_stopped" && !hasRecordedSince,
    },
  ];
}

export async function eventsRefused(facts: Facts): Promise<Cause[]> {
  const refusals = await facts.tx.query<Refusal>(READ_REFUSALS, [facts.now - DAY_MS]);
  return groupBy(refusals, ({ tenant, field, status }) => [tenant, field, status])
    .sort((a, b) => b.length - a.length)
    .flatMap((group) => describeRefusals(facts, group))
    .slice(0, MAX_FINDINGS);
}
