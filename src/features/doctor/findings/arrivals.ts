// Orders that have stopped arriving. Only this installation's own past can tell that from a quiet night.

import { formatDuration } from "../../../duration.js";
import { readBaselines } from "../../../monitoring/samples.js";
import { arrivals, arrivalsIn } from "../../../monitoring/totals.js";
import { figure, when } from "../../../words.js";
import { DAY_MS } from "../evidence.js";
import { type Cause, type Facts, listCommand } from "./facts.js";

const MIN_SILENCE_MS = 900_000;
const LAST_HOURS_MS = 7_200_000;
const DAYS_COMPARED = [1, 2, 3, 4, 5, 6, 7];
/** Where 20 orders are expected, the chance that none arrives is about 1 in 500 million. */
const MIN_EXPECTED = 20;
const CRITICAL_EXPECTED = 100;
/** With no earlier day, each third of the time just before the silence must have had 10 orders. */
const LEAD_UP = { ms: 1_800_000, orders: 30 };

/** A span of the past, by how long ago it ended. */
interface Span {
  endedAgoMs: number;
  lengthMs: number;
}

/**
 * The steady part of what arrived in each span: three times its quietest third, so that one import or burst does not
 * count as usual. Undefined for a span that began before the samples do.
 */
async function steadyArrivals({ tx, now }: Facts, spans: Span[]): Promise<(number | undefined)[]> {
  const edges = spans.map(({ endedAgoMs, lengthMs }) => [3, 2, 1, 0].map((n) => endedAgoMs + (lengthMs * n) / 3));
  const baseline = await readBaselines(tx, now, edges.flat());
  return edges.map(([start = 0, ...ends]) => {
    if (baseline(start).at > now - start) return undefined;
    const totals = [start, ...ends].map((agoMs) => arrivalsIn(baseline(agoMs)));
    return 3 * Math.min(...totals.slice(1).map((total, index) => total - (totals[index] ?? 0)));
  });
}

/** What the same hours brought on earlier days. A full week shows which weekdays are quiet; until then, any day may be. */
async function usualArrivals(facts: Facts, silenceMs: number): Promise<number | undefined> {
  const days = DAYS_COMPARED.filter((day) => day * DAY_MS >= silenceMs);
  // A long silence spans nights, whose empty thirds would hide it. So its last hours are compared, as well as all of it.
  const lengths = [Math.min(silenceMs, LAST_HOURS_MS), silenceMs];
  const spans = days.flatMap((day) => lengths.map((lengthMs) => ({ endedAgoMs: day * DAY_MS, lengthMs })));
  const steady = await steadyArrivals(facts, spans);
  const counts = days.map((_, index) => {
    const [last, whole] = steady.slice(index * 2);
    return whole === undefined ? undefined : Math.max(whole, last ?? 0);
  });
  const known = counts.filter((count) => count !== undefined).sort((a, b) => a - b);
  const weekAgo = counts.at(-1);
  return weekAgo === undefined ? known[0] : Math.min(weekAgo, known[Math.floor(known.length / 2)] ?? 0);
}

export async function ordersStopped(facts: Facts): Promise<Cause[]> {
  const { now, tallies } = facts;
  const latest = facts.baseline(0);
  const silenceMs = now - (latest.arrivedAt ?? now);
  if (silenceMs < MIN_SILENCE_MS || arrivals(tallies) !== arrivalsIn(latest)) return [];

  const usual = await usualArrivals(facts, silenceMs);
  const justBefore = { endedAgoMs: silenceMs, lengthMs: LEAD_UP.ms };
  const [leadUp = 0] = usual === undefined ? await steadyArrivals(facts, [justBefore]) : [];
  if (usual === undefined ? leadUp < LEAD_UP.orders : usual < MIN_EXPECTED) return [];
  return [
    {
      code: "orders_stopped",
      severity: (usual ?? 0) >= CRITICAL_EXPECTED ? "critical" : "warning",
      cause: `Orders have stopped arriving: nothing has been recorded for ${formatDuration(silenceMs)}`,
      evidence: [
        `The last came at about ${when(now, now - silenceMs)}`,
        usual === undefined
          ? `At least ${figure(leadUp)} came steadily in the ${formatDuration(LEAD_UP.ms)} before that, and there is no earlier day to compare with`
          : `The same hours of earlier days brought at least ${figure(usual)}`,
      ],
      advice:
        "Check that checkout takes orders, and that it still records them here: its URL, the database's schema, and a shop's webhook, which may have been switched off. Record what was missed under the same ids. This shows the latest that came.",
      command: listCommand(facts, "tasks --limit 5"),
    },
  ];
}
