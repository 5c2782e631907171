import { z } from "zod";
import type { LookUpQuery, Sighting } from "../adapter.js";
import { expectJson } from "../answers.js";
import type { HttpClient } from "../http.js";
import { InconclusiveSearchError } from "../inconclusive-search.js";
import type { Verdict } from "../verdict.js";
import { verdictOfMessage } from "./codes.js";

export const messageSchema = z.object({
  sid: z.string().min(1),
  status: z.string(),
  error_code: z.union([z.number(), z.string()]).nullish(),
  error_message: z.string().nullish(),
});

const listedSchema = messageSchema.extend({ body: z.string().nullish(), date_created: z.string() });
const pageSchema = z.object({ messages: z.array(listedSchema), next_page_uri: z.string().nullish() });

const MAX_PAGES = 10;
/** How far Twilio's clock may be behind the database's. */
const CLOCK_SKEW_MS = 120_000;
const TRIAL_PREFIX = /^Sent from your Twilio trial account - /;

export async function pollMessage(http: HttpClient, messagesPath: string, sid: string): Promise<Verdict | undefined> {
  const response = await http.get(`${messagesPath}/${encodeURIComponent(sid)}.json`);
  return response.status === 404 ? undefined : verdictOfMessage(expectJson(response, messageSchema));
}

/**
 * Twilio keeps no id of ours, so this matches on recipient, time and text. The search names no sender, which a
 * Messaging Service chooses, and no date, which would miss messages that are still queued.
 */
export async function findAttempt(http: HttpClient, messagesPath: string, query: LookUpQuery): Promise<Sighting[]> {
  const text = query.text?.trim();
  if (!text) throw new Error("A Twilio message cannot be looked up without its text");
  const earliest = query.startedAt.getTime() - CLOCK_SKEW_MS;
  const recent = (await listMessages(http, messagesPath, query.to))
    .filter(({ date_created }) => !(Date.parse(date_created) < earliest))
    .map((message) => ({ ...message, body: (message.body ?? "").replace(TRIAL_PREFIX, "").trim() }));
  const same = recent.filter(({ body }) => body === text);
  if (
    same.length === 0 &&
    recent.some(({ body }) => body === "" || lettersAndDigits(body) === lettersAndDigits(text))
  ) {
    throw new InconclusiveSearchError(
      "Twilio lists a message that may be this one, with its text redacted or rewritten",
    );
  }
  return same.map(verdictOfMessage);
}

/** What is left of a text whether or not Twilio has shortened its links and simplified its punctuation. */
function lettersAndDigits(text: string): string {
  return text.normalize("NFKD").replace(/https?:\/\/\S+|[^\p{L}\p{N}]/gu, "");
}

async function listMessages(
  http: HttpClient,
  messagesPath: string,
  to: string,
): Promise<z.infer<typeof listedSchema>[]> {
  const messages: z.infer<typeof listedSchema>[] = [];
  let path = `${messagesPath}.json?${new URLSearchParams({ To: to, PageSize: "1000" })}`;
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    const page = expectJson(await http.get(path), pageSchema);
    messages.push(...page.messages);
    if (!page.next_page_uri) return messages;
    path = page.next_page_uri;
  }
  throw new InconclusiveSearchError(`Twilio lists more than ${MAX_PAGES} pages of messages to this recipient`);
}
