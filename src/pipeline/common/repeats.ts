// The confirm stage finds an uncertain attempt, and dispatch knows how to repeat its request. Stages do not import each
// other, so what passes between them is defined here.
import type { Attempt } from "../../ledger/model/task.js";
import type { Verdict } from "../../providers/verdict.js";

export type RepeatOutcome =
  /** The attempt has been settled, or will be repeated later. Nothing more is to be asked now. */
  | "handled"
  /** The provider refused the repeat, because it had taken another request under the attempt's key. */
  | "key_used"
  /** No key is stored for it. A key is stored before its request leaves, so no request has left. */
  | "never_requested"
  | "not_repeatable";

/** Repeats the request that carried an attempt. Throws when the provider gave no answer that settles it. */
export type Repeat = (attemptId: string) => Promise<RepeatOutcome>;

/** Kept with each attempt of such a request, so that no later empty search leads to a second copy. */
export const KEY_USED: Verdict = {
  status: "noted",
  code: "key_used",
  detail: "It had already taken a request under this idempotency key, so the message has very likely been sent",
};

export function wasKeyUsed({ reports }: Attempt): boolean {
  return reports?.includes(`provider_note:${KEY_USED.code}`) === true;
}
