import { z } from "zod";
import type { AddressNotice, ProviderLiftRequest, ProviderLiftResult, ProviderSuppressionReason } from "../adapter.js";
import { expectJson } from "../answers.js";
import { isDeadAddress } from "../bounce-status.js";
import type { HttpClient } from "../http.js";
import { LIFTED, liftsEverywhere, notLifted, stillListedFor } from "../lifts.js";

/** `blocks` is left out: SendGrid itself goes on sending to those. */
const LISTS: Record<string, ProviderSuppressionReason> = {
  bounces: "hard_bounce",
  invalid_emails: "provider_list",
  spam_reports: "complaint",
  unsubscribes: "opted_out",
};
const PAGE_SIZE = 500;
const text = z.coerce.string().nullish();
const pageSchema = z.array(z.object({ email: z.string(), status: text, reason: text }));

export async function* listSuppressions(http: HttpClient): AsyncIterable<AddressNotice> {
  for (const [list, reason] of Object.entries(LISTS)) {
    for (let offset = 0; ; offset += PAGE_SIZE) {
      const page = expectJson(
        await http.get(`/v3/suppression/${list}?limit=${PAGE_SIZE}&offset=${offset}`),
        pageSchema,
      );
      for (const { email, status, reason: diagnostic } of page) {
        // The list of bounces also holds full mailboxes, and refusals of our own mail by policy.
        if (list === "bounces" && !isDeadAddress({ status, diagnostic })) continue;
        yield { channel: "email", address: email, action: "suppress", reason };
      }
      if (page.length !== PAGE_SIZE) break;
    }
  }
}

/** A list answers with its entries for the address, and the global unsubscribes with one object, empty or not. */
const isListedSchema = z.union([
  z.array(z.unknown()).transform((entries) => entries.length > 0),
  z.object({ recipient_email: z.string().nullish() }).transform(({ recipient_email }) => Boolean(recipient_email)),
]);

/** The lists are independent. Those that the lift covers are cleared, and the others are only looked at. */
export async function liftSuppression(http: HttpClient, request: ProviderLiftRequest): Promise<ProviderLiftResult> {
  // With an empty address, the DELETE below would empty a whole list.
  if (!request.address.includes("@")) return notLifted("That is not an email address");
  let result = LIFTED;
  for (const [list, reason] of Object.entries(LISTS)) {
    const base = list === "unsubscribes" ? "/v3/asm/suppressions/global" : `/v3/suppression/${list}`;
    const path = `${base}/${encodeURIComponent(request.address)}`;
    if (liftsEverywhere(request, reason)) {
      const { status } = await http.ask({ method: "DELETE", path });
      if (status >= 300 && status !== 404)
        return notLifted(`It answered HTTP ${status}. Its key must be allowed to delete suppressions`);
    } else {
      const response = await http.get(path);
      if (response.status !== 404 && expectJson(response, isListedSchema)) result = stillListedFor(reason);
    }
  }
  return result;
}
