import { z } from "zod";
import type { AddressNotice } from "../adapter.js";
import { expectJson } from "../answers.js";
import type { HttpClient } from "../http.js";

export const suppressionSchema = z.object({
  SuppressionReason: z.string().nullish(),
  Origin: z.string().nullish(),
});

const dumpSchema = z.object({ Suppressions: z.array(suppressionSchema.extend({ EmailAddress: z.string() })) });

/** `ownStream` is undefined for the main stream. A dead address or a complaint holds for all streams. */
export function noticeOfSuppression(
  address: string,
  { SuppressionReason, Origin }: z.infer<typeof suppressionSchema>,
  ownStream: string | undefined,
): AddressNotice {
  const notice = { channel: "email", address, action: "suppress" } as const;
  if (SuppressionReason === "HardBounce") return { ...notice, reason: "hard_bounce" };
  if (SuppressionReason === "SpamComplaint") return { ...notice, reason: "complaint" };
  return { ...notice, reason: Origin === "Recipient" ? "opted_out" : "provider_list", stream: ownStream };
}

export async function* dumpSuppressions(
  http: HttpClient,
  mainStream: string,
  streams: string[],
): AsyncIterable<AddressNotice> {
  for (const stream of new Set([mainStream, ...streams])) {
    const response = await http.get(`/message-streams/${encodeURIComponent(stream)}/suppressions/dump`);
    for (const entry of expectJson(response, dumpSchema).Suppressions) {
      yield noticeOfSuppression(entry.EmailAddress, entry, stream === mainStream ? undefined : stream);
    }
  }
}
