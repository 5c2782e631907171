import { z } from "zod";
import type { Message, SendContext } from "../adapter.js";
import { readJson, verdictOfUnexplained } from "../answers.js";
import { ATTEMPT_KEY } from "../callbacks.js";
import { excuseInternational, type Mailbox, makeSafe, type SafeEmail } from "../email.js";
import type { HttpClient, HttpResponse } from "../http.js";
import { failure, SENDER_REFUSED } from "../outcomes.js";
import type { Verdict } from "../verdict.js";

const errorsSchema = z.object({
  errors: z.array(z.object({ message: z.string().nullish(), field: z.string().nullish() })),
});

const MAX_RATE_WINDOW_MS = 3_600_000;
/**
 * An error in one of these fields is the message's own. The reply-to is left out: it is a setting, so every message may
 * have the same fault.
 */
const MESSAGE_FIELD = /^(personalizations|subject|content|attachments|headers)\b/;

/**
 * Sends one message in each request, because the personalizations of a request share one body and get no results of
 * their own.
 */
export async function sendEmail(http: HttpClient, message: Message, context: SendContext): Promise<Verdict> {
  const email = makeSafe(message);
  if ("status" in email) return email;
  const headers = { "content-type": "application/json" };
  const exchange = await http.exchange(
    { method: "POST", path: "/v3/mail/send", headers, body: serialize(email) },
    context,
  );
  const { response } = exchange;
  if (!response) return exchange.verdict;
  if (response.status !== 202) return excuseInternational(email.to, verdictOfRefusal(response));
  return { status: "accepted", providerId: response.headers["x-message-id"]?.toString() };
}

function verdictOfRefusal(response: HttpResponse): Verdict {
  const errors = readJson(response.text, errorsSchema)?.errors ?? [];
  const general = verdictOfUnexplained(response);
  if (general.status !== "failed") return general;
  const verdict = { ...general, detail: errors.map(({ message }) => message).join(" ") || general.detail };
  if (errors.some(({ field, message }) => /^from\b/.test(field ?? "") || /Sender Identity/i.test(message ?? ""))) {
    return { ...verdict, ...SENDER_REFUSED };
  }
  // An account that is out of credit gets the same 401 as a wrong key.
  if (response.status === 401 && /credits/i.test(verdict.detail ?? "")) {
    return { ...verdict, ...failure("account", "provider_over_quota") };
  }
  if (response.status === 400 && errors.some(({ field }) => field === "personalizations.0.to.0.email")) {
    return { ...verdict, ...failure("recipient", "invalid_address") };
  }
  if (response.status === 400 && errors.some(({ field }) => MESSAGE_FIELD.test(field ?? ""))) {
    return { ...verdict, ...failure("message", "message_rejected") };
  }
  const untilResetMs = Number(response.headers["x-ratelimit-reset"]) * 1000 - Date.now();
  const hasReset = response.status === 429 && untilResetMs > 0;
  return hasReset ? { retryAfterMs: Math.min(untilResetMs, MAX_RATE_WINDOW_MS), ...verdict } : verdict;
}

function serialize(email: SafeEmail): string {
  const mailbox = ({ name, address }: Mailbox): object => ({ email: address, name: name || undefined });
  const attachments = email.attachments.map(({ filename, contentType, content, contentId }) => ({
    filename,
    // SendGrid refuses a type with parameters.
    type: contentType.split(";")[0]?.trim(),
    content: content.toString("base64"),
    ...(contentId && { disposition: "inline", content_id: contentId }),
  }));
  const parts = [
    { type: "text/plain", value: email.text },
    { type: "text/html", value: email.html },
  ];
  // SendGrid also refuses an empty list or part.
  return JSON.stringify({
    personalizations: [{ to: [{ email: email.to }], custom_args: { [ATTEMPT_KEY]: email.attemptId } }],
    from: mailbox(email.sender),
    reply_to: email.replyMailbox && mailbox(email.replyMailbox),
    subject: email.subject,
    content: parts.filter(({ value }) => value),
    headers: Object.keys(email.headers).length > 0 ? email.headers : undefined,
    attachments: attachments.length > 0 ? attachments : undefined,
  });
}
