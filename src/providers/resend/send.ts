import { hash, randomUUID } from "node:crypto";
import { z } from "zod";
import type { Message, RepeatResult, SendContext } from "../adapter.js";
import { readJson } from "../answers.js";
import { halvesBySender, holdsForAll } from "../batches.js";
import { ATTEMPT_KEY } from "../callbacks.js";
import { excuseInternational, formatMailbox, makeSafe, type SafeEmail } from "../email.js";
import type { Exchange, HttpClient, HttpResponse } from "../http.js";
import { failure, LEASE_LAPSED, UNKNOWN_REFUSAL } from "../outcomes.js";
import type { ProviderRecords } from "../records.js";
import type { Verdict } from "../verdict.js";
import { errorOf, meaningOfWords, verdictOfRefusal } from "./codes.js";

/** Keeps a batch small enough to upload inside the timeout. */
const MAX_BATCH_BYTES = 20_000_000;

const PATHS = { one: "/emails", batch: "/emails/batch" };
type Endpoint = keyof typeof PATHS;

const sentSchema = z.object({ id: z.string().min(1) });
const batchSchema = z.object({
  data: z.array(sentSchema).nullish(),
  errors: z.array(z.object({ index: z.int().min(0), message: z.string() })).nullish(),
});

const UNREADABLE: Verdict = { status: "uncertain", reason: "unreadable_response" };
const KEY_NOT_KEPT: Verdict = {
  ...failure("transient_provider", "provider_unreachable"),
  detail: "Its idempotency key could not be stored, so the request was not made",
};

interface Item {
  email: SafeEmail;
  json: string;
  sender: string;
}

/** The same message always gives the same bytes, which a repeat depends on. */
function itemOf(email: SafeEmail): Item {
  const attachments = email.attachments.map(({ filename, contentType, content, contentId }) => ({
    filename,
    content_type: contentType,
    content: content.toString("base64"),
    content_id: contentId,
  }));
  const json = JSON.stringify({
    from: formatMailbox(email.sender),
    to: [email.to],
    reply_to: email.replyMailbox && formatMailbox(email.replyMailbox),
    subject: email.subject,
    text: email.text,
    html: email.html,
    headers: email.headers,
    tags: [{ name: ATTEMPT_KEY, value: email.attemptId }],
    attachments: attachments.length > 0 ? attachments : undefined,
  });
  return { email, json, sender: email.from };
}

/** The batch endpoint takes no attachments, so a message that has any is a request of its own. */
function groupIntoRequests(items: Item[]): Item[][] {
  const requests: Item[][] = [];
  let filling: Item[] | undefined;
  let bytes = 0;
  for (const item of items) {
    if (item.email.attachments.length > 0) {
      requests.push([item]);
      continue;
    }
    const size = Buffer.byteLength(item.json);
    if (!filling || bytes + size > MAX_BATCH_BYTES) {
      [filling, bytes] = [[], 0];
      requests.push(filling);
    }
    filling.push(item);
    bytes += size;
  }
  return requests;
}

/** The ids are those of the accepted items only, so they can be matched to messages only if the counts add up. */
function readResults(endpoint: Endpoint, { text }: HttpResponse, count: number): Verdict[] | undefined {
  const sent = endpoint === "one" ? readJson(text, sentSchema) : undefined;
  const results = sent ? { data: [sent], errors: [] } : readJson(text, batchSchema);
  const errors = new Map(results?.errors?.map(({ index, message }) => [index, message]));
  const ids = results?.data?.map(({ id }) => id) ?? [];
  if (ids.length + errors.size !== count || [...errors.keys()].some((index) => index >= count)) return undefined;
  return Array.from({ length: count }, (_, index): Verdict => {
    const detail = errors.get(index);
    if (detail === undefined) return { status: "accepted", providerId: ids.shift() };
    return { ...(meaningOfWords(detail) ?? UNKNOWN_REFUSAL), code: "validation_error", detail };
  });
}

/** Sends each request under an idempotency key of its own, and repeats one whose answer was lost. */
export class ResendSender {
  /**
   * Resend keeps idempotency keys for each team apart, so a repeat under another API key could send twice. The prefix
   * has a hash of the API key, by which `repeat` notices a change.
   */
  private readonly keyPrefix: string;

  constructor(
    private readonly http: HttpClient,
    private readonly records: ProviderRecords,
    apiKey: string,
  ) {
    this.keyPrefix = `counterfoil/${hash("sha256", apiKey).slice(0, 8)}/`;
  }

  async send(messages: Message[], context: SendContext): Promise<Verdict[]> {
    const emails = messages.map(makeSafe);
    const items = emails.flatMap((email) => ("status" in email ? [] : itemOf(email)));
    const verdicts = new Map<SafeEmail, Verdict>();
    for (const request of groupIntoRequests(items)) await this.sendRequest(request, context, verdicts);
    return emails.map((email) =>
      "status" in email ? email : excuseInternational(email.to, verdicts.get(email) as Verdict),
    );
  }

  async repeat(key: string, messages: Message[], context: SendContext): Promise<RepeatResult> {
    const items = messages.map(makeSafe).flatMap((email) => ("status" in email ? [] : itemOf(email)));
    if (!key.startsWith(this.keyPrefix) || items.length < messages.length) return { kind: "not_repeatable" };
    const endpoint = key.startsWith(`${this.keyPrefix}one/`) ? "one" : "batch";
    const exchange = await this.post(endpoint, key, items, context);
    const { response } = exchange;
    if (response?.status === 409 && errorOf(response)?.name === "invalid_idempotent_request") {
      return { kind: "key_used" };
    }
    const results = response?.status === 200 ? readResults(endpoint, response, items.length) : undefined;
    const answered = (verdicts: Verdict[]): RepeatResult => ({
      kind: "answered",
      verdicts: verdicts.map((verdict, index) => excuseInternational(messages[index]?.to ?? "", verdict)),
    });
    if (results) return answered(results);
    if (!response) throw new Error(`The repeat got no answer: ${exchange.verdict.code ?? exchange.verdict.detail}`);
    const verdict = verdictOfRefusal(response);
    // If the message itself is at fault, the first request was refused for the same reason. Any other refusal leaves it
    // open whether the first request was taken.
    const isFinal = verdict.status === "failed" && (verdict.class === "message" || verdict.class === "recipient");
    if (isFinal && endpoint === "one") return answered([verdict]);
    if (isFinal) return { kind: "not_repeatable" };
    throw new Error(`The repeat was answered with HTTP ${response.status} (${verdict.code})`);
  }

  private async sendRequest(items: Item[], context: SendContext, verdicts: Map<SafeEmail, Verdict>): Promise<void> {
    const giveAll = (verdict: Verdict): void => {
      for (const { email } of items) verdicts.set(email, verdict);
    };
    // Once the lease has ended, another worker may be repeating the request under its stored key. Storing a new key now
    // would replace that one.
    if (!context.stillLeased()) return giveAll(LEASE_LAPSED);
    const endpoint = items.length === 1 ? "one" : "batch";
    const key = `${this.keyPrefix}${endpoint}/${randomUUID()}`;
    try {
      await this.records.keepRequest(
        key,
        items.map(({ email }) => email.attemptId),
      );
    } catch {
      return giveAll(KEY_NOT_KEPT);
    }
    const exchange = await this.post(endpoint, key, items, context);
    const { response } = exchange;
    if (!response) return giveAll(exchange.verdict);
    if (response.status === 200) {
      const results = readResults(endpoint, response, items.length);
      for (const [index, { email }] of items.entries()) verdicts.set(email, results?.[index] ?? UNREADABLE);
      return;
    }
    const verdict = verdictOfRefusal(response);
    if (holdsForAll(verdict, items)) return giveAll(verdict);
    for (const half of halvesBySender(items)) await this.sendRequest(half, context, verdicts);
  }

  private post(endpoint: Endpoint, key: string, items: Item[], context: SendContext): Promise<Exchange> {
    const json = items.map((item) => item.json).join(",");
    const headers = {
      "content-type": "application/json",
      "idempotency-key": key,
      // Without this, one bad address refuses the whole batch.
      ...(endpoint === "batch" && { "x-batch-validation": "permissive" }),
    };
    const body = endpoint === "batch" ? `[${json}]` : json;
    return this.http.exchange({ method: "POST", path: PATHS[endpoint], headers, body }, context);
  }
}
