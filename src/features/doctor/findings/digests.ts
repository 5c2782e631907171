import { MAX_OVERDUE_COUNTED } from "../../../ledger/store/open-digests.js";
import { amount, tenantCommand, when } from "../../../words.js";
import type { Cause, Facts } from "./facts.js";

/** Long enough for the sweep to work through a day's digests that all fall due at once. */
export const DIGEST_OVERDUE_MS = 300_000;

export function digestsOverdue({ overdueDigests: { count, oldest }, now }: Facts): Cause[] {
  if (!oldest) return [];
  const { tenant, eventId, recipientId, dueAt } = oldest;
  return [
    {
      code: "digests_overdue",
      severity: "warning",
      cause: `${count === MAX_OVERDUE_COUNTED ? "At least " : ""}${amount(count, "digest")} should have been made over 5 minutes ago`,
      evidence: [`The oldest has been due since ${when(now, dueAt)}`],
      advice:
        "Every process makes digests. Look in the logs for errors of the job sweep:digests, and for a transaction that has been left open. Nothing is lost meanwhile.",
      command: eventId && recipientId ? tenantCommand(tenant, "explain", eventId, recipientId) : "counterfoil doctor",
    },
  ];
}
