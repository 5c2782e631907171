import { type Failure, failure } from "./outcomes.js";
import type { Verdict } from "./verdict.js";

const RECIPIENTS_TO_CONVICT = 3;

/** The meaning of a refusal that names the sender, but that one odd recipient can also cause. */
export const SENDER_SUSPECTED: Failure = failure("transient_message", "sender_rejected");

/**
 * Turns `SENDER_SUSPECTED` into an account fault once it has met several recipients with no success between, so
 * that one recipient cannot pause a provider. Each process counts for itself.
 *
 * @deprecated Dispatch does the counting. Return `SENDER_SUSPECTED` from `outcomes.ts`, and drop this class.
 */
export class SenderSuspicion {
  private readonly refused = new Set<string>();

  weigh(recipient: string, verdict: Verdict): Verdict {
    if (verdict.status === "accepted" || verdict.status === "handed_off") this.refused.clear();
    if (verdict.status !== "failed") return verdict;
    if (verdict.class !== SENDER_SUSPECTED.class || verdict.reason !== SENDER_SUSPECTED.reason) return verdict;
    if (this.refused.size < RECIPIENTS_TO_CONVICT) this.refused.add(recipient);
    return this.refused.size < RECIPIENTS_TO_CONVICT ? verdict : { ...verdict, class: "account" };
  }
}
