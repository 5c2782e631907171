import { BLAME_CHECKS } from "./blaming.js";
import { CONFIRMING_CHECKS } from "./confirming.js";
import { NotApplicable, Rig } from "./rig.js";
import { SENDING_CHECKS } from "./sending.js";
import type { ConformanceCheck, ConformanceSubject } from "./subject.js";

export * from "./subject.js";

/** What Counterfoil's promises need from an adapter, as named checks for any test runner. */
export function conformanceChecks(subject: ConformanceSubject): ConformanceCheck[] {
  const checks = [...SENDING_CHECKS, ...CONFIRMING_CHECKS, ...(subject.checksBlame ? BLAME_CHECKS : [])];
  return checks.map(({ name, timeoutMs, run }) => ({
    name,
    async run() {
      try {
        await Rig.use(subject, timeoutMs, run);
        return "passed";
      } catch (error) {
        if (error instanceof NotApplicable) return "not_applicable";
        throw error;
      }
    },
  }));
}
