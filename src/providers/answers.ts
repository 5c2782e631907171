// What a provider's answer over HTTP says, before any of its own codes are read.
import type { ZodType } from "zod";
import type { HttpResponse } from "./http.js";
import { type Failure, failure, UNKNOWN_REFUSAL } from "./outcomes.js";
import type { Verdict } from "./verdict.js";

const MAX_RETRY_AFTER_MS = 24 * 3_600_000;

/** The JSON text as the schema reads it, or undefined when it is not JSON or not of that shape. */
export function readJson<Shape>(text: string, schema: ZodType<Shape>): Shape | undefined {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

/** The body of a successful query. Anything else throws, so that a failure never reads as "nothing found". */
export function expectJson<Shape>(response: HttpResponse, schema: ZodType<Shape>): Shape {
  if (response.status !== 200) throw new Error(`The provider answered a query with HTTP ${response.status}`);
  const body = readJson(response.text, schema);
  if (body === undefined) throw new Error("The provider's answer to a query could not be read");
  return body;
}

/** What the HTTP status alone says of a send, for an answer that holds none of the provider's own codes. */
export function verdictOfStatus(response: HttpResponse): Verdict {
  const { status } = response;
  const evidence = { code: `http_${status}`, detail: response.text.slice(0, 500) || undefined };
  if (status < 300) return { status: "uncertain", reason: "unreadable_response", ...evidence };
  if (status >= 500) return { status: "uncertain", reason: "provider_error", ...evidence };
  return { ...withRetryAfter(refusalOfStatus(status), response), ...evidence };
}

/** As `verdictOfStatus`, except that a 400 or 422 which nothing explains is not taken to be the message's fault. */
export function verdictOfUnexplained(response: HttpResponse): Verdict {
  const verdict = verdictOfStatus(response);
  const isBareRefusal = verdict.status === "failed" && verdict.reason === "message_rejected";
  return isBareRefusal ? { ...verdict, ...UNKNOWN_REFUSAL } : verdict;
}

function refusalOfStatus(status: number): Failure {
  if (status === 401) return failure("account", "bad_credentials");
  if (status === 402 || status === 403) return failure("account", "account_blocked");
  if (status === 413) return failure("message", "message_too_large");
  if (status === 429) return failure("transient_provider", "provider_throttled");
  if (status === 400 || status === 422) return failure("message", "message_rejected");
  // A redirect or a 404 is a wrong base URL or a proxy in the way, and no fault of the message.
  return failure("transient_provider", "provider_unavailable");
}

export function retryAfterOf(headers: HttpResponse["headers"]): number | undefined {
  const value = String(headers["retry-after"]);
  const waitMs = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return waitMs > 0 ? Math.min(waitMs, MAX_RETRY_AFTER_MS) : undefined;
}

export function withRetryAfter(refusal: Failure, { headers }: HttpResponse): Failure {
  const retryAfterMs = retryAfterOf(headers);
  return retryAfterMs ? { ...refusal, retryAfterMs } : refusal;
}
