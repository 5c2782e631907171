import { amount } from "../../words.js";
import type { TemplateProblem } from "./schema.js";

/** `paths` gives the file of a field, for a template that was read from a folder. */
export function describeProblem(
  { field, line, message, sample, count, eventIds }: TemplateProblem & { count?: number; eventIds?: string[] },
  paths?: ReadonlyMap<string, string>,
): string {
  const path = paths?.get(field);
  // A phrase's line is counted within the phrase, and not within its file.
  const file = path?.endsWith(".yaml") ? `${path}, ${field.replace(/^.*?phrases\./, "")}` : undefined;
  const place = file ?? `${path ?? field}${line === undefined ? "" : `, line ${line}`}`;
  const events = count !== undefined && `${amount(count, "recent event")}, such as ${eventIds?.[0]}`;
  const seenIn = events || (sample !== undefined && `the sample ${sample}`);
  return `${place}: ${message}${seenIn ? ` (${seenIn})` : ""}`;
}
