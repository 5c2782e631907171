import type { Step } from "./files.js";
import type { Outcome } from "./outcome.js";

const REPEAT_EVERY_MS = 2_000;

export interface MigrationProgress {
  step: string;
  /** A line for people. */
  message: string;
  /** The ids of the Postgres processes that the step is waiting for, as in `pg_stat_activity`. */
  waitingFor?: number[];
}

export type ProgressListener = (progress: MigrationProgress) => void;

/** Announces a step, and gives a function that reports how it goes: each kind of news at most every two seconds. */
export function announce(step: Step, steps: Step[], listener: ProgressListener): (outcome: Outcome) => void {
  const siblings = steps.filter(({ migration }) => migration === step.migration);
  const place = siblings.length > 1 ? ` (step ${siblings.indexOf(step) + 1} of ${siblings.length})` : "";
  const title = `Migrating ${step.name}${place}`;
  listener({ step: step.name, message: title });

  const shownAt = { advanced: performance.now(), waiting: Number.NEGATIVE_INFINITY };
  const isDue = (news: keyof typeof shownAt): boolean => {
    if (performance.now() - shownAt[news] < REPEAT_EVERY_MS) return false;
    shownAt[news] = performance.now();
    return true;
  };
  return (outcome) => {
    if ("advanced" in outcome && isDue("advanced")) {
      listener({ step: step.name, message: `${title}: ${outcome.advanced}` });
    } else if ("waitingFor" in outcome && outcome.waitingFor.length > 0 && isDue("waiting")) {
      const { waitingFor } = outcome;
      const message = `${title}: waiting for Postgres process ${waitingFor.join(", ")}`;
      listener({ step: step.name, message, waitingFor });
    }
  };
}
