import { z } from "zod";
import type { AddressNotice, ProviderLiftRequest, ProviderLiftResult, ProviderSuppressionReason } from "../adapter.js";
import { expectJson } from "../answers.js";
import { isDeadAddress } from "../bounce-status.js";
import type { HttpClient } from "../http.js";
import { LIFTED, liftsEverywhere, notLifted, stillListedFor } from "../lifts.js";

const LISTS: Record<string, ProviderSuppressionReason> = {
  bounces: "hard_bounce",
  complaints: "complaint",
  unsubscribes: "opted_out",
};
const PAGE_SIZE = 1_000;

const text = z.coerce.string().nullish();
const entrySchema = z.object({ address: z.string(), code: text, error: text, tags: z.array(z.string()).nullish() });
const pageSchema = z.object({ items: z.array(entrySchema), paging: z.object({ next: z.url().optional() }).optional() });

/** An unsubscribe can be limited to some tags, and our messages have none. */
function coversUntaggedMail({ tags }: z.infer<typeof entrySchema>): boolean {
  return !tags?.length || tags.includes("*");
}

export async function* listSuppressions(http: HttpClient, domain: string): AsyncIterable<AddressNotice> {
  for (const [list, reason] of Object.entries(LISTS)) {
    for (let query = `?limit=${PAGE_SIZE}`; ; ) {
      const { items, paging } = expectJson(await http.get(`/v3/${domain}/${list}${query}`), pageSchema);
      if (items.length === 0) break;
      for (const entry of items.filter(coversUntaggedMail)) {
        // The list of bounces also holds full mailboxes, and refusals of our own mail by policy.
        if (list === "bounces" && !isDeadAddress({ status: entry.code, diagnostic: entry.error })) continue;
        yield { channel: "email", address: entry.address, action: "suppress", reason };
      }
      // Only the query is taken from the link, so that the key never goes to another host.
      const next = paging?.next && new URL(paging.next).search;
      if (!next || next === query) throw new Error("Mailgun's list did not advance");
      query = next;
    }
  }
}

/** The lists are independent. Those that the lift covers are cleared, and the others are only looked at. */
export async function liftSuppression(
  http: HttpClient,
  domain: string,
  request: ProviderLiftRequest,
): Promise<ProviderLiftResult> {
  // With an empty address, the DELETE below would empty a whole list.
  if (!request.address.includes("@")) return notLifted("That is not an email address");
  let result = LIFTED;
  for (const [list, reason] of Object.entries(LISTS)) {
    const path = `/v3/${domain}/${list}/${encodeURIComponent(request.address)}`;
    if (liftsEverywhere(request, reason)) {
      const { status } = await http.ask({ method: "DELETE", path });
      if (status >= 300 && status !== 404) return notLifted(`It answered HTTP ${status}`);
    } else {
      const response = await http.get(path);
      const isListed = response.status !== 404 && coversUntaggedMail(expectJson(response, entrySchema));
      if (isListed) result = stillListedFor(reason);
    }
  }
  return result;
}
