import { z } from "zod";
import type { LookUpQuery, Sighting } from "../adapter.js";
import { ATTEMPT_KEY } from "../callbacks.js";
import { withAsciiDomain } from "../email.js";
import type { HttpClient } from "../http.js";
import { InconclusiveSearchError } from "../inconclusive-search.js";
import { byCode, failure } from "../outcomes.js";
import type { Verdict } from "../verdict.js";
import { readList, readOne } from "./queries.js";
import { readEntry } from "./suppressions.js";

/** How far Resend's clock may be behind the database's. */
const CLOCK_SKEW_MS = 120_000;
const MAX_EMAILS_SEARCHED = 2_000;

const emailSchema = z.object({
  to: z.array(z.string()),
  last_event: z.string().nullish(),
  tags: z.array(z.object({ name: z.string(), value: z.string() })).nullish(),
});
const listedSchema = z.object({ id: z.string(), to: z.array(z.string()), created_at: z.string() });

const LAST_EVENTS = byCode<Verdict>([
  // Only the latest event is given, and a message that was opened had been delivered.
  [["delivered", "opened", "clicked"], { status: "delivered" }],
  [["complained"], { status: "complained" }],
  [["suppressed"], failure("recipient", "provider_suppressed")],
  [["bounced", "failed", "canceled"], failure("message", "undelivered")],
]);

function readEmail(http: HttpClient, id: string): Promise<z.infer<typeof emailSchema> | undefined> {
  return readOne(http, `/emails/${encodeURIComponent(id)}`, emailSchema);
}

export async function pollEmail(http: HttpClient, providerId: string): Promise<Verdict | undefined> {
  const email = await readEmail(http, providerId);
  if (!email?.last_event) return undefined;
  const { last_event: code, to: [address] = [] } = email;
  // A poll does not give the kind of bounce. Resend lists the address only after a permanent one.
  const entry = code === "bounced" && address ? await readEntry(http, address) : undefined;
  const verdict = entry?.origin === "bounce" ? failure("recipient", "hard_bounce") : LAST_EVENTS.get(code);
  return { ...(verdict ?? { status: "accepted" }), providerId, code };
}

/** Resend cannot search by tag. This walks its list back to the attempt's time, and reads each email to that address. */
export async function findAttempt(http: HttpClient, { attemptId, to, startedAt }: LookUpQuery): Promise<Sighting[]> {
  const address = withAsciiDomain(to).toLowerCase();
  let searched = 0;
  for await (const listed of readList(http, "/emails", listedSchema)) {
    if (Date.parse(listed.created_at) < startedAt.getTime() - CLOCK_SKEW_MS) break;
    if (++searched > MAX_EMAILS_SEARCHED)
      throw new InconclusiveSearchError("Resend has taken too many emails since, to search them all");
    if (!listed.to.some((each) => each.toLowerCase() === address)) continue;
    const email = await readEmail(http, listed.id);
    if (!email) throw new Error("Resend listed an email, and then did not show it");
    const isOurs = email.tags?.some(({ name, value }) => name === ATTEMPT_KEY && value === attemptId);
    if (isOurs) return [{ status: "accepted", providerId: listed.id }];
  }
  return [];
}
