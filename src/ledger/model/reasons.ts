import { FAILURE_REASONS, UNCERTAIN_REASONS } from "../../providers/verdict.js";
import type { State } from "./states.js";

/** The closed list of reason codes, each with the words that explain it. */
export const REASONS = {
  ready: "it is ready to send",
  scheduled: "it is scheduled for later",
  quiet_hours: "it is waiting for the recipient's quiet hours to end",
  awaiting_fallback: "it goes only if the email is skipped or fails",
  awaiting_digest: "it goes in a digest, with this recipient's other events of its type",
  digest_changed: "an event was taken out of the digest, so it was rendered again",
  fallback_needed: "the email was skipped or failed",
  batch_paused: "its batch is paused",
  batch_resumed: "its batch was resumed",
  sender_held: "the provider refuses its sender, so it waits until that is put right",
  replayed: "an operator replayed it",
  redecided: "an operator had it decided again",
  address_changed: "the recipient's stored address changed before it was sent",
  redirected: "a guard is on, and sends it to its own address in place of the recipient's",
  leased: "a worker is sending it",

  no_address: "the recipient has no address for this channel",
  preference_off: "the recipient has turned this channel off",
  category_off: "the recipient has turned this category off",
  no_opt_in: "the recipient has not opted in to this channel",
  suppressed_hard_bounce: "the address is suppressed because it bounced or was refused",
  suppressed_soft_bounce: "the address is suppressed for a time because it failed repeatedly",
  suppressed_complaint: "the address is suppressed because of a spam complaint",
  suppressed_opted_out: "the address is suppressed because the recipient opted out",
  suppressed_provider_list: "the address is on the provider's suppression list",
  suppressed_manual: "an operator suppressed the address",
  country_not_allowed: "the number's country is not on the allow-list",
  recipient_cap: "the recipient has had as many texts as the cap allows",
  prefix_cap: "numbers with this prefix have had as many texts as the cap allows",
  segment_cap: "the budget of SMS segments is spent",
  not_on_allow_list: "a guard is on, and the address is not on its allow-list",
  digested: "it is part of a digest, whose own task has the outcome",
  digest_empty: "every event of the digest was taken out before it was sent",
  fallback_not_needed: "the email arrived, or may have",
  channel_not_configured: "the process that decided it lacks this channel, although another process has it",
  outside_rollout: "the rollout left it to the old sender",
  event_cancelled: "the event was cancelled",
  batch_cancelled: "the batch was cancelled",
  erased: "the recipient's data was erased",

  unknown_template: "no template has the event's type",
  no_channel: "no channel is configured, in the template and asked for by the event",
  missing_variable: "the template needs a value that the event does not have",
  invalid_data: "the event's data does not fit the schema of its type",
  render_failed: "the template could not be rendered",
  too_many_segments: "the text is longer than the segment limit",
  expired: "the event expired before it was sent",
  payload_corrupt: "the stored message does not match its hash",
  attempts_exhausted: "every allowed attempt failed",
  poison: "it was set aside after workers repeatedly died while sending it",
  horizon_passed: "the horizon passed",

  accepted: "the provider accepted it",
  handed_off: "the mail server took it, and gives no later signal",
  delivered: "the provider reported it delivered",
  complaint: "the recipient reported it as spam",
  provider_note: "the provider sent a note",
  accepted_late: "the provider turned out to have accepted it after the task had closed",
  lease_expired: "the worker's lease ran out with no result",
  adapter_failed: "the adapter failed while sending",
  held_for_operator: "it may have been sent, and an operator must decide",
  not_found: "repeated look-ups found no trace of it at the provider",
  resend_unverified: "the provider cannot be asked, and the policy is to send once more",
  resolved_sent: "an operator settled it as sent",
  resolved_resend: "an operator settled it as to be sent again",
  withdrawal_pending: "it will not be sent again, but what has left must settle",

  ...FAILURE_REASONS,
  ...UNCERTAIN_REASONS,
} as const;

export type Reason = keyof typeof REASONS;
export const REASON_CODES = Object.keys(REASONS) as [Reason, ...Reason[]];

/** The reasons not to send, each with the state that it closes a task in. */
export const REFUSALS = {
  no_address: "skipped_no_address",
  preference_off: "skipped_preference",
  category_off: "skipped_preference",
  no_opt_in: "skipped_preference",
  suppressed_hard_bounce: "skipped_suppression",
  suppressed_soft_bounce: "skipped_suppression",
  suppressed_complaint: "skipped_suppression",
  suppressed_opted_out: "skipped_suppression",
  suppressed_provider_list: "skipped_suppression",
  suppressed_manual: "skipped_suppression",
  country_not_allowed: "skipped_policy",
  recipient_cap: "skipped_policy",
  prefix_cap: "skipped_policy",
  segment_cap: "skipped_policy",
  not_on_allow_list: "skipped_policy",
  digested: "skipped_policy",
  digest_empty: "cancelled",
  fallback_not_needed: "skipped_policy",
  channel_not_configured: "skipped_policy",
  outside_rollout: "shadowed",
  event_cancelled: "cancelled",
  batch_cancelled: "cancelled",
  erased: "cancelled",
  invalid_address: "failed_terminal",
  unknown_template: "failed_terminal",
  no_channel: "failed_terminal",
  missing_variable: "failed_terminal",
  invalid_data: "failed_terminal",
  render_failed: "failed_terminal",
  message_too_large: "failed_terminal",
  too_many_segments: "failed_terminal",
  // A failure, not a cancellation, or a stalled pipeline would shed its misses as they expired.
  expired: "failed_terminal",
  payload_corrupt: "failed_terminal",
} as const satisfies Partial<Record<Reason, State>>;

export type Refusal = keyof typeof REFUSALS;

export function isRefusal(reason: Reason): reason is Refusal {
  return reason in REFUSALS;
}
