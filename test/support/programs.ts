import { describe, it } from "vitest";
import { findProgram } from "./find-program.js";

export { requireProgram } from "./find-program.js";

/**
 * A suite that needs other programs: `describeWith(["postgres", "pgbouncer"], "pooling", () => …)`.
 * When one is missing the suite is skipped by name, or with `CI=true` fails.
 */
export function describeWith(programs: string | readonly string[], title: string, suite: () => void): void {
  const missing = [programs].flat().filter((name) => !findProgram(name));
  if (missing.length === 0) {
    describe(title, suite);
    return;
  }
  describe(title, () => cannotRun(title, `not installed: ${missing.join(", ")}`));
}

/** In place of a suite's tests: a skip that names its cause, or with `CI=true` a failure. */
export function cannotRun(title: string, cause: string): void {
  if (process.env.CI === "true") {
    it("has what it needs", () => {
      throw new Error(cause);
    });
  } else {
    process.stderr.write(`Skipped "${title}" (${cause})\n`);
    it.skip(cause);
  }
}
