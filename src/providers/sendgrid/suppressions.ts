import { z } from "zod";
import type { AddressNotice, ProviderSuppressionReason } from "../adapter.js";
import { expectJson } from "../answers.js";
import { isDeadAddress } from "../bounce-status.js";
import type { HttpClient } from "../http.js";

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
