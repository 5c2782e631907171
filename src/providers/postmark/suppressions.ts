import { z } from "zod";
import type { AddressNotice, ProviderLiftRequest, ProviderLiftResult } from "../adapter.js";
import { expectJson } from "../answers.js";
import type { HttpClient } from "../http.js";
import { LIFTED, notLifted, stillListedFor } from "../lifts.js";

export const suppressionSchema = z.object({
  SuppressionReason: z.string().nullish(),
  Origin: z.string().nullish(),
});

const dumpSchema = z.object({ Suppressions: z.array(suppressionSchema.extend({ EmailAddress: z.string() })) });

const deletionSchema = z.object({
  Suppressions: z.tuple([z.object({ Status: z.string(), Message: z.string().nullish() })]),
});

const pathOf = (stream: string): string => `/message-streams/${encodeURIComponent(stream)}/suppressions`;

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
    const response = await http.get(`${pathOf(stream)}/dump`);
    for (const entry of expectJson(response, dumpSchema).Suppressions) {
      yield noticeOfSuppression(entry.EmailAddress, entry, stream === mainStream ? undefined : stream);
    }
  }
}

/** Postmark deletes an address's entry whatever its reason, so each stream's entry is read first. */
export async function liftSuppression(
  http: HttpClient,
  mainStream: string,
  { address, entries, streams }: ProviderLiftRequest,
): Promise<ProviderLiftResult> {
  const liftedStreams = entries.map(({ stream }) => stream ?? mainStream);
  let result = LIFTED;
  for (const stream of new Set([mainStream, ...streams, ...liftedStreams])) {
    const dump = await http.get(`${pathOf(stream)}/dump?${new URLSearchParams({ EmailAddress: address })}`);
    const listed = expectJson(dump, dumpSchema).Suppressions.find(
      ({ EmailAddress }) => EmailAddress.toLowerCase() === address.toLowerCase(),
    );
    if (!listed) continue;
    const { reason, stream: only } = noticeOfSuppression(address, listed, stream);
    const isWanted = entries.some(
      (entry) => entry.reason === reason && (only === undefined || only === (entry.stream ?? mainStream)),
    );
    if (isWanted) result = (await deleteEntry(http, stream, listed.EmailAddress)) ?? result;
    // An opt-out from some other stream does not stand in the way of what was lifted.
    else if (only === undefined || liftedStreams.includes(only)) result = stillListedFor(reason);
  }
  return result;
}

/** Gives a result only when Postmark refuses, which it does under HTTP 200. */
async function deleteEntry(http: HttpClient, stream: string, address: string): Promise<ProviderLiftResult | undefined> {
  const response = await http.ask({
    method: "POST",
    path: `${pathOf(stream)}/delete`,
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ Suppressions: [{ EmailAddress: address }] }),
  });
  const [{ Status, Message }] = expectJson(response, deletionSchema).Suppressions;
  return Status === "Deleted" ? undefined : notLifted(Message || `It answered ${Status}`);
}
