import { amount } from "../../words.js";
import type { Backtest, TemplateProblem } from "./schema.js";

const MAX_LINES_SHOWN = 4;
const MAX_LINE_LENGTH = 200;
const MAX_DIFFERENCES_SHOWN = 2;

/** `paths` gives the file of a field, for a template that was read from a folder. */
export function describeProblem(
  { field, line, message, sample, count, eventIds }: TemplateProblem & { count?: number; eventIds?: string[] },
  paths?: ReadonlyMap<string, string>,
): string {
  const place = `${paths?.get(field) ?? field}${line === undefined ? "" : `, line ${line}`}`;
  const events = count !== undefined && `${amount(count, "recent event")}, such as ${eventIds?.[0]}`;
  const seenIn = events || (sample !== undefined && `the sample ${sample}`);
  return `${place}: ${message}${seenIn ? ` (${seenIn})` : ""}`;
}

/** The lines of `text` that `other` lacks. */
function linesOnlyIn(text: string | null, other: string | null, sign: string): string[] {
  const others = new Set(other?.split("\n"));
  const lines = (text?.split("\n") ?? []).filter((line) => line.trim() !== "" && !others.has(line));
  return lines.slice(0, MAX_LINES_SHOWN).map((line) => `    ${sign} ${line.trim().slice(0, MAX_LINE_LENGTH)}`);
}

export function describeBacktest(type: string, result: Backtest, paths?: ReadonlyMap<string, string>): string {
  const { tried, failed, changed, skipped, complete } = result;
  const notes = [skipped > 0 && `${skipped} skipped`, !complete && "stopped for time"].filter(Boolean).join(", ");
  const counts = `of ${amount(tried, "recent event")}, ${failed} would fail and ${changed} would change`;
  return [
    `${type}: ${tried > 0 ? counts : "no recent event to try it on"}${notes && ` (${notes})`}`,
    ...[...result.problems, ...result.failures].map(
      (problem) => `  ${problem.severity === "error" ? "Error" : "Note"}: ${describeProblem(problem, paths)}`,
    ),
    ...result.differences
      .slice(0, MAX_DIFFERENCES_SHOWN)
      .flatMap(({ eventId, locale, parts }) =>
        parts.flatMap(({ part, before, after }) => [
          `  ${eventId} (${locale}), ${part}:`,
          ...linesOnlyIn(before, after, "-"),
          ...linesOnlyIn(after, before, "+"),
        ]),
      ),
  ].join("\n");
}
