import { iso } from "../../../http/shared/schemas.js";
import { type DropCause, SOURCE_CAUSES } from "../../../pipeline/record/drops.js";
import { amount } from "../../../words.js";
import { DAY_MS, HOUR_MS } from "../evidence.js";
import type { Cause, Facts } from "./facts.js";

const CAUSES: Record<string, Record<string, DropCause>> = SOURCE_CAUSES;

/** A shop with few sales gets few webhooks, so a dropped one is reported for a week. */
const REMEMBERED_MS = 7 * DAY_MS;

export function sourceMisconfigured({ sourceDrops, now }: Facts): Cause[] {
  return sourceDrops.flatMap(({ source, cause, count, lastAt }): Cause[] => {
    const known = CAUSES[source]?.[cause];
    const ageMs = now - lastAt.getTime();
    if (!known?.advice || ageMs > REMEMBERED_MS) return [];
    return [
      {
        code: "source_misconfigured",
        severity: ageMs < HOUR_MS ? "warning" : "notice",
        cause: `Source ${source}: ${known.meaning}`,
        evidence: [`Counted as ${cause} ${amount(count, "time")} in all, last at ${iso(lastAt)}`],
        advice: `${known.advice} The command shows whether the count still rises.`,
        command: "counterfoil doctor",
      },
    ];
  });
}
