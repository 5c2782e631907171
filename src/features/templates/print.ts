import { show } from "../../cli/common/output.js";
import { amount } from "../../words.js";
import { describeProblem } from "./describe-problem.js";
import type { Backtest } from "./schema.js";
import type { Checked, Finding } from "./workspace.js";

const MAX_LINES_SHOWN = 4;
const MAX_LINE_LENGTH = 200;
const MAX_DIFFERENCES_SHOWN = 2;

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
    ...(result.warnings ?? []).map((warning) => `  Warning: ${warning}`),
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

export function findingLine({ part, message, locales, sample, path, line }: Finding): string {
  const where = [locales?.join(", "), sample].filter(Boolean).join("; ");
  return `  ${part ? `${part}: ` : ""}${message}${where && ` (${where})`}${path ? `\n    at ${path}${line ? `, line ${line}` : ""}` : ""}`;
}

function checkReport(results: Checked[]): string {
  const lines = results.flatMap(({ type, locales, samples, problems, warnings }) => [
    problems.length > 0
      ? `${type}: ${amount(problems.length, "problem")}`
      : `${type}: ok (${locales.join(", ")}; ${amount(samples.length, "sample")})`,
    ...problems.map(findingLine),
    ...warnings.map((warning) => `  Note: ${warning}`),
  ]);
  return lines.join("\n");
}

/** Prints the results, and fails the command if any has a problem. */
export function showCheck(flags: { json?: boolean }, results: Checked[]): void {
  const ok = results.every(({ problems }) => problems.length === 0);
  show(flags, { ok, templates: results.map(({ files: _, ...result }) => result) }, () => checkReport(results));
  if (!ok) process.exitCode = 1;
}
