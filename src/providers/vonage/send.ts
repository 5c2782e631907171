import { z } from "zod";
import { readJson, verdictOfUnexplained } from "../answers.js";
import type { HttpResponse } from "../http.js";
import { byCode, failure, SENDER_SUSPECTED, UNKNOWN_REFUSAL } from "../outcomes.js";
import type { Verdict } from "../verdict.js";

const answerSchema = z.object({
  messages: z
    .array(
      z.object({
        status: z.union([z.string(), z.number()]).transform(String),
        "message-id": z.string().nullish(),
        "error-text": z.string().nullish(),
      }),
    )
    .min(1),
});

const ACCEPTED = "0";
const STATUSES = byCode<Verdict>([
  [[1, 10], failure("transient_provider", "provider_throttled")],
  [[5], { status: "uncertain", reason: "provider_error" }],
  [[6], failure("message", "message_rejected")],
  [[12], failure("message", "message_too_large")],
  [[7], failure("recipient", "provider_suppressed")],
  [[33], failure("recipient", "invalid_address")],
  [[4, 14, 32], failure("account", "bad_credentials")],
  [[9], failure("account", "provider_over_quota")],
  [[8, 11, 23, 29], failure("account", "account_blocked")],
  // The sender is not allowed, which is often true of the recipient's country only.
  [[15], SENDER_SUSPECTED],
]);

/** Vonage answers 200 for errors too, with an entry for each segment. */
export function readAnswer(response: HttpResponse): { verdict: Verdict; segments?: number } {
  const entries = response.status === 200 ? readJson(response.text, answerSchema)?.messages : undefined;
  if (!entries) return { verdict: verdictOfUnexplained(response) };
  const providerId = entries.find(({ status }) => status === ACCEPTED)?.["message-id"] ?? undefined;
  const refused = entries.filter(({ status }) => status !== ACCEPTED);
  const [first] = refused;
  if (!first) return { verdict: { status: "accepted", providerId }, segments: entries.length };
  const evidence = { code: first.status, detail: first["error-text"] ?? undefined };
  // Part of the text has gone, or may have. It is neither accepted nor safe to send again.
  const mayHaveLeft =
    refused.length < entries.length || refused.some(({ status }) => STATUSES.get(status)?.status === "uncertain");
  if (mayHaveLeft) {
    return {
      verdict: { status: "uncertain", reason: "provider_error", providerId, ...evidence },
      segments: entries.length > 1 ? entries.length : undefined,
    };
  }
  return { verdict: { ...(STATUSES.get(first.status) ?? UNKNOWN_REFUSAL), ...evidence } };
}
