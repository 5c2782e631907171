import { z } from "zod";
import type { Message, SendContext } from "../adapter.js";
import { readJson, verdictOfUnexplained } from "../answers.js";
import { withoutAddresses } from "../bounce-status.js";
import { ATTEMPT_KEY } from "../callbacks.js";
import { excuseInternational, makeSafe } from "../email.js";
import type { HttpClient, HttpResponse } from "../http.js";
import { composeMime } from "../mime.js";
import { type Failure, failure, SENDER_REFUSED } from "../outcomes.js";
import type { Verdict } from "../verdict.js";

const MAX_WAIT_MS = 24 * 3_600_000;

const queuedSchema = z.object({ id: z.string().min(1) });
const errorSchema = z.object({ message: z.string() });

/** The answer to a send has the id in angle brackets, and events have it without. */
export function bareId(id: string): string {
  return id.replace(/^<|>$/g, "");
}

/**
 * Sends one message in each request, because the recipients of a request share one body. It goes as MIME, since
 * Mailgun's form would use an inline image's file name as its content id.
 */
export async function sendEmail(
  http: HttpClient,
  domain: string,
  message: Message,
  context: SendContext,
  options: Record<string, string> = {},
): Promise<Verdict> {
  const email = makeSafe(message);
  if ("status" in email) return email;
  const form = new FormData();
  const fields = { to: email.to, [`v:${ATTEMPT_KEY}`]: email.attemptId, ...options };
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  form.set("message", new Blob([new Uint8Array(await composeMime(email, email.shown))]), "message.mime");
  const encoded = new Response(form);
  const headers = { "content-type": encoded.headers.get("content-type") as string };
  const body = new Uint8Array(await encoded.arrayBuffer());
  const exchange = await http.exchange({ method: "POST", path: `/v3/${domain}/messages.mime`, headers, body }, context);
  const { response } = exchange;
  if (!response) return exchange.verdict;
  const queued = response.status === 200 ? readJson(response.text, queuedSchema) : undefined;
  if (queued) return { status: "accepted", providerId: bareId(queued.id) };
  return excuseInternational(email.to, verdictOfRefusal(response));
}

function verdictOfRefusal(response: HttpResponse): Verdict {
  const general = verdictOfUnexplained(response);
  const detail = readJson(response.text, errorSchema)?.message;
  if (general.status !== "failed" || detail === undefined) return general;
  const verdict = { ...general, detail, ...meaningOf(response.status, withoutAddresses(detail)) };
  // A limit may state its wait only in words.
  const [, seconds] = /try again (?:after|in) (\d+) seconds/i.exec(detail) ?? [];
  return seconds ? { retryAfterMs: Math.min(Number(seconds) * 1000, MAX_WAIT_MS), ...verdict } : verdict;
}

/** Mailgun has no error codes, so its words are all there is beside the status. */
function meaningOf(status: number, words: string): Failure | undefined {
  // The domain is in the path, so this is a domain that the account does not have.
  if (status === 404) return failure("account", "account_blocked");
  if (status !== 400) return undefined;
  if (/^'?to'? parameter is not a valid address/i.test(words)) return failure("recipient", "invalid_address");
  if (/^'?from'? (parameter|header)/i.test(words)) return SENDER_REFUSED;
  if (/is not allowed to send|sandbox subdomains/i.test(words)) return failure("account", "account_blocked");
  if (/too (large|big)|size (limit|exceed)/i.test(words)) return failure("message", "message_too_large");
  return /^'?message'? parameter|\bMIME\b/i.test(words) ? failure("message", "message_rejected") : undefined;
}
