import { z } from "zod";
import type { LookUpQuery, Sighting } from "../adapter.js";
import { expectJson } from "../answers.js";
import { withAsciiDomain } from "../email.js";
import type { HttpClient } from "../http.js";
import { InconclusiveSearchError } from "../inconclusive-search.js";
import { mostConclusive } from "../outcomes.js";
import type { Verdict } from "../verdict.js";
import { attemptIdOf, eventSchema, type MailgunEvent, providerIdOf, verdictOfEvent } from "./events.js";

const PAGE_SIZE = 100;
const MAX_PAGES = 10;
/** How far Mailgun's clock may be from ours. */
const CLOCK_SKEW_MS = 120_000;
/** Some plans keep the log for only a day, and a search that starts before that is refused. */
const POLLED_PERIOD_MS = 23 * 3_600_000;

const pageSchema = z.object({
  items: z.array(eventSchema).nullable(),
  pagination: z.object({ next: z.string().nullish() }),
});

const rfc2822 = (at: number): string => new Date(at).toUTCString().replace("GMT", "-0000");

/** The log's events since a time that have all these attributes, oldest first. */
async function searchLog(http: HttpClient, attributes: Record<string, string>, since: number): Promise<MailgunEvent[]> {
  const conditions = Object.entries(attributes).map(([attribute, value]) => ({
    attribute,
    comparator: "=",
    values: [{ label: value, value }],
  }));
  const period = { start: rfc2822(since), end: rfc2822(Math.max(Date.now(), since) + 2 * CLOCK_SKEW_MS) };
  const headers = { "content-type": "application/json" };
  const events: MailgunEvent[] = [];
  let token: string | undefined;
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    const pagination = { sort: "timestamp:asc", limit: PAGE_SIZE, token };
    const body = JSON.stringify({ ...period, filter: { AND: conditions }, pagination });
    const page = expectJson(await http.ask({ method: "POST", path: "/v1/analytics/logs", headers, body }), pageSchema);
    events.push(...(page.items ?? []));
    if (!page.items?.length || !page.pagination.next) return events;
    token = page.pagination.next;
  }
  throw new InconclusiveSearchError("Mailgun's log has too many events to search");
}

export async function pollMessage(http: HttpClient, domain: string, providerId: string): Promise<Verdict | undefined> {
  const events = await searchLog(http, { domain, message_id: providerId }, Date.now() - POLLED_PERIOD_MS);
  // A search by id has been seen to give other messages' events too.
  const own = events.filter((event) => providerIdOf(event) === providerId);
  const verdict = mostConclusive(own.flatMap((event) => verdictOfEvent(event) ?? []));
  return verdict && { ...verdict, providerId };
}

export async function findAttempt(http: HttpClient, domain: string, query: LookUpQuery): Promise<Sighting[]> {
  const since = query.startedAt.getTime() - CLOCK_SKEW_MS;
  const events = await searchLog(http, { domain, recipient: withAsciiDomain(query.to) }, since);
  const own = events.filter((event) => attemptIdOf(event) === query.attemptId);
  if (own.length === 0) return [];
  const providerId = own.map(providerIdOf).find(Boolean);
  if (!providerId) throw new Error("Mailgun's log has the attempt, and gives no id for it");
  return [{ status: "accepted", providerId }];
}
