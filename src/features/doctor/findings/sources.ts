// Mistakes in the setup, as shown by the causes for which a source's requests or a provider's callbacks are refused.

import type { RecentDrop } from "../../../monitoring/drops.js";
import { sum } from "../../../monitoring/sums.js";
import type { DropCause, DropCauses } from "../../../pipeline/record/causes/cause.js";
import { SOURCE_CAUSES } from "../../../pipeline/record/drops.js";
import { amount, when } from "../../../words.js";
import { HOUR_MS } from "../evidence.js";
import type { Cause, Facts } from "./facts.js";
import { hasStopped } from "./quiet.js";
import { groupBy, withoutAddresses } from "./wording.js";

const CAUSES: Record<string, DropCauses> = SOURCE_CAUSES;
const MAX_SUBJECTS_SHOWN = 5;

function headingOf(
  { source, name, cause }: RecentDrop,
  known: DropCause,
): Omit<Cause, "severity" | "evidence" | "advice" | "command"> {
  const shared = { key: `${name}:${cause}`, subject: name };
  if (source === "callbacks") {
    return {
      ...shared,
      code: "callbacks_refused",
      stage: "confirm",
      cause: `Callbacks${name === source ? "" : ` from ${name}`} are being refused: ${known.meaning}`,
    };
  }
  return {
    ...shared,
    code: "source_misconfigured",
    cause: `Source ${name}: ${known.meaning}`,
  };
}

/** `drops` are of one source and one cause, the latest first. */
function describeDrops({ now, baseline }: Facts, drops: [RecentDrop, ...RecentDrop[]]): Cause[] {
  const [latest] = drops;
  const { source, name, cause, acceptedAt } = latest;
  const known = CAUSES[source]?.[cause];
  if (!known?.advice) return [];
  const lastAt = latest.lastAt.getTime();
  const firstAt = Math.min(...drops.map((drop) => drop.firstAt.getTime()));
  const count = sum(drops, (drop) => drop.count);
  const hasAccepted = acceptedAt !== null && acceptedAt.getTime() >= lastAt;
  if (known.refusesAll && hasAccepted && hasStopped(now, { count, firstAt, lastAt })) return [];
  const isBlocked = known.refusesAll && !hasAccepted;
  const isCurrent = isBlocked || now - lastAt < HOUR_MS;
  const isSinceLastOrder = lastAt > (baseline(0).arrivedAt ?? 0);
  const named = drops.filter(({ subject }) => subject).slice(0, MAX_SUBJECTS_SHOWN);
  const advice = known.command ? known.advice : `${known.advice} The command shows whether the count still rises.`;
  return [
    {
      ...headingOf(latest, known),
      severity: isCurrent ? "warning" : "notice",
      evidence: [
        `Counted as ${cause} ${amount(count, "time")} since ${when(now, firstAt)}, last at ${when(now, lastAt)}`,
        ...named.map((drop) => `${withoutAddresses(drop.subject)}: ${amount(drop.count, "time")}`),
        ...(isBlocked ? ["Nothing has got through since"] : []),
      ],
      advice: advice.replaceAll("{name}", name),
      command: known.command?.replaceAll("{name}", name) ?? "counterfoil doctor",
      // Returned mail is the one source that brings no orders.
      accountsFor: ({ code, provider }) =>
        source === "callbacks"
          ? isCurrent && code === "callbacks_stopped" && (name === source || provider === name)
          : source !== "bounces" && isSinceLastOrder && code === "orders_stopped",
    },
  ];
}

export function sourceMisconfigured(facts: Facts): Cause[] {
  return groupBy(facts.recentDrops, ({ source, name, cause }) => [source, name, cause]).flatMap((drops) =>
    describeDrops(facts, drops),
  );
}
