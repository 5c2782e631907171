import { amount } from "../../../words.js";
import { type Cause, type Facts, listCommand } from "./facts.js";

const MAX_SETTINGS_SHOWN = 8;
const MAX_WORKERS_SHOWN = 3;
const MAX_VALUE_LENGTH = 80;

function describeValue(value: string | undefined, workers: string[]): string {
  const others = workers.length - MAX_WORKERS_SHOWN;
  const named = workers.slice(0, MAX_WORKERS_SHOWN).join(", ") + (others > 0 ? ` and ${others} more` : "");
  return `${value?.slice(0, MAX_VALUE_LENGTH) ?? "not set"} on ${named}`;
}

export function settingsDiffer(facts: Facts): Cause[] {
  const { settingDifferences } = facts;
  if (settingDifferences.length === 0) return [];
  const shown = settingDifferences.slice(0, MAX_SETTINGS_SHOWN);
  return [
    {
      code: "settings_differ",
      severity: "warning",
      cause: `The live processes differ in ${amount(settingDifferences.length, "setting")}: ${shown.map(({ path }) => path).join(", ")}`,
      evidence: shown.map(
        ({ path, workersByValue }) =>
          `${path}: ${[...workersByValue].map(([value, workers]) => describeValue(value, workers)).join("; ")}`,
      ),
      advice:
        "During a deploy this passes by itself. Otherwise a message depends on which process handles it: restart those with the old configuration or templates. This lists what was skipped for a missing channel.",
      command: listCommand(facts, "tasks --reason channel_not_configured"),
    },
  ];
}
