import { isRefusal, REFUSALS, type Refusal } from "../../ledger/model/reasons.js";
import type { Decision } from "./schema.js";

/** The outcomes that both senders have in common. `not_sent` gives no reason, and agrees with any. */
export type Outcome =
  | "sent"
  | "not_sent"
  | "opted_out"
  | "suppressed"
  | "no_address"
  | "invalid_address"
  | "policy"
  | "cancelled"
  | "unrenderable";

const OF_REFUSAL: Record<Refusal, Outcome> = {
  outside_rollout: "sent",
  digested: "sent",
  digest_empty: "cancelled",
  no_address: "no_address",
  invalid_address: "invalid_address",
  preference_off: "opted_out",
  category_off: "opted_out",
  no_opt_in: "opted_out",
  suppressed_opted_out: "opted_out",
  suppressed_hard_bounce: "suppressed",
  suppressed_soft_bounce: "suppressed",
  suppressed_complaint: "suppressed",
  suppressed_provider_list: "suppressed",
  suppressed_manual: "suppressed",
  country_not_allowed: "policy",
  not_on_allow_list: "policy",
  recipient_cap: "policy",
  prefix_cap: "policy",
  segment_cap: "policy",
  channel_not_configured: "policy",
  fallback_not_needed: "policy",
  sensitive_not_copied: "policy",
  sender_not_allowed: "policy",
  event_cancelled: "cancelled",
  batch_cancelled: "cancelled",
  erased: "cancelled",
  expired: "cancelled",
  unknown_template: "unrenderable",
  unknown_brand: "unrenderable",
  invalid_reply_to: "unrenderable",
  no_channel: "unrenderable",
  missing_variable: "unrenderable",
  invalid_data: "unrenderable",
  render_failed: "unrenderable",
  message_too_large: "unrenderable",
  too_many_segments: "unrenderable",
  payload_corrupt: "unrenderable",
};

// A bounce comes after sending, so it is no difference in what was decided.
const WORDS: [RegExp, Outcome][] = [
  [
    /^(sent|ok|success(ful)?|succeeded|delivered|accepted|queued|handedoff|opened|clicked|(hard|soft)?bounced?|undelivered)$/,
    "sent",
  ],
  [/^(skip(ped)?|fail(ed|ure)?|failedterminal|error|dropped|rejected|notsent)$/, "not_sent"],
  [/^(unsubscribed?|opt(ed)?out|stop|noconsent|(skipped)?preferences?)$/, "opted_out"],
  [/^((skipped)?suppress(ed|ion)|(block|black)listed|(spam)?complaint|inactive)$/, "suppressed"],
  [/^(skipped)?(no|missing)(address|email|phone|number)$/, "no_address"],
  [/^(invalid|bad)(address|email|phone|number)?$/, "invalid_address"],
  [/^((skipped)?policy|ratelimited|capped)$/, "policy"],
  [/^cancell?ed$/, "cancelled"],
  [/^(template|render)(error|failed)$/, "unrenderable"],
];

const OF_CODE = new Map(Object.keys(REFUSALS).map((code) => [code.replaceAll("_", ""), OF_REFUSAL[code as Refusal]]));

/** `words` is in lower case, with only its letters and digits. Counterfoil's own reason codes are known too. */
export function outcomeOfWords(words: string): Outcome | undefined {
  return OF_CODE.get(words) ?? WORDS.find(([pattern]) => pattern.test(words))?.[1];
}

/** What Counterfoil did or, in shadow, would have done. */
export function outcomeOfDecision({ reason }: Decision): Outcome {
  return isRefusal(reason) ? OF_REFUSAL[reason] : "sent";
}
