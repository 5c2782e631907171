import type { State, TenantFigures } from "../../lib/api";
import { durationOfMs, number, percent, sum } from "../../lib/format";

function countOf({ counts }: TenantFigures, ...states: State[]): number {
  return sum(Object.values(counts).flatMap((byState) => states.map((state) => byState[state])));
}

export function deliveredCount(figures: TenantFigures): number {
  return countOf(figures, "delivered");
}

/** A recipient who has no tasks yet counts as one message. */
export function unsentCount(figures: TenantFigures): number {
  return figures.unexpanded + countOf(figures, "queued", "retry_wait");
}

export function oldestWait({ oldestAgeMs }: TenantFigures): string {
  return oldestAgeMs > 0 ? durationOfMs(oldestAgeMs) : "Nothing is due";
}

export function rateOf(count: number, sent: number): string {
  return sent === 0 ? "No emails" : `${percent(count / sent)} of ${number(sent)}`;
}
