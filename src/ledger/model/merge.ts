import { CHANNEL_RULES } from "../../channels/index.js";
import type { Channel } from "../../providers/adapter.js";
import { classAsMessagesOwn } from "../../providers/blame.js";
import type { FailureClass, Verdict } from "../../providers/verdict.js";
import type { Reason } from "./reasons.js";
import type { Attempt, ReportSource } from "./task.js";

/** What a report says of its attempt. */
export type AttemptOutcome = Pick<Attempt, "status" | "reason" | "class">;

const RETRYABLE: ReadonlySet<FailureClass | undefined> = new Set<FailureClass>([
  "transient_message",
  "transient_provider",
  "sender",
  "account",
  "unknown",
]);

export function isRetryable(failure: FailureClass | undefined): boolean {
  return RETRYABLE.has(failure);
}

const STATUS_RANK = { sending: 0, uncertain: 1, absent: 2, refused: 3, accepted: 4, handed_off: 6, delivered: 10 };

function rank({ status, class: failure }: AttemptOutcome, channel: Channel): number {
  if (status !== "failed") return STATUS_RANK[status];
  if (isRetryable(failure)) return 5;
  if (failure === "message") return 7;
  if (failure === "soft_bounce") return 8;
  return CHANNEL_RULES[channel].canBounceAfterDelivery ? 11 : 9;
}

/** A total order, so that the strongest report wins in whatever order they come. */
export function outranks(report: AttemptOutcome, attempt: AttemptOutcome, channel: Channel): boolean {
  const lead = rank(report, channel) - rank(attempt, channel);
  if (lead !== 0) return lead > 0;
  return `${report.class}:${report.reason}` < `${attempt.class}:${attempt.reason}`;
}

export function outcomeOf(verdict: Verdict, source: ReportSource): AttemptOutcome | undefined {
  switch (verdict.status) {
    case "noted":
      return undefined;
    case "complained":
      return { status: "delivered", reason: "delivered", class: undefined };
    case "uncertain":
      return { status: "uncertain", reason: verdict.reason, class: undefined };
    case "failed": {
      const neverTaken = source === "send" && isRetryable(verdict.class);
      // The provider had taken this one, so sending it again for an unknown cause could send it twice.
      const blamed = source !== "send" && verdict.class === "unknown" ? classAsMessagesOwn(verdict) : verdict.class;
      return { status: neverTaken ? "refused" : "failed", reason: verdict.reason, class: blamed };
    }
    default:
      return { status: verdict.status, reason: verdict.status, class: undefined };
  }
}

export function reasonOf(verdict: Verdict): Reason {
  if (verdict.status === "noted") return "provider_note";
  if (verdict.status === "complained") return "complaint";
  return "reason" in verdict ? verdict.reason : verdict.status;
}
