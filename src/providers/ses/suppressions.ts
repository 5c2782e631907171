import { setTimeout as sleep } from "node:timers/promises";
import {
  DeleteSuppressedDestinationCommand,
  GetSuppressedDestinationCommand,
  paginateListSuppressedDestinations,
  type SESv2Client,
} from "@aws-sdk/client-sesv2";
import type { AddressNotice, ProviderLiftRequest, ProviderLiftResult } from "../adapter.js";
import { LIFTED, liftsEverywhere, stillListedFor } from "../lifts.js";

/** SES allows one API call a second, other than sends. */
const PAGE_INTERVAL_MS = 1000;
const PAGE_SIZE = 1000;
/** Someone is waiting for the answer to a lift, and each page takes a second. */
const MAX_ENTRIES_SEARCHED = 5 * PAGE_SIZE;

function noticeOf(address: string, reason: string | undefined): AddressNotice {
  return {
    channel: "email",
    address,
    action: "suppress",
    reason: reason === "COMPLAINT" ? "complaint" : "hard_bounce",
  };
}

export async function* listSuppressions(client: SESv2Client): AsyncIterable<AddressNotice> {
  for await (const page of paginateListSuppressedDestinations({ client, pageSize: PAGE_SIZE }, {})) {
    for (const { EmailAddress, Reason } of page.SuppressedDestinationSummaries ?? []) {
      if (EmailAddress) yield noticeOf(EmailAddress, Reason);
    }
    if (page.NextToken) await sleep(PAGE_INTERVAL_MS);
  }
}

export async function liftSuppression(client: SESv2Client, request: ProviderLiftRequest): Promise<ProviderLiftResult> {
  const entry = await findEntry(client, request.address);
  if (!entry) return LIFTED;
  if (!liftsEverywhere(request, entry.reason)) return stillListedFor(entry.reason);
  await client.send(new DeleteSuppressedDestinationCommand({ EmailAddress: entry.address })).catch(unlessNotFound);
  return LIFTED;
}

/** SES finds an entry only by its exact spelling, so one that was stored with other capitals has to be searched for. */
async function findEntry(client: SESv2Client, address: string): Promise<AddressNotice | undefined> {
  const exact = await client.send(new GetSuppressedDestinationCommand({ EmailAddress: address })).catch(unlessNotFound);
  if (exact) return noticeOf(address, exact.SuppressedDestination?.Reason);
  let searched = 0;
  for await (const entry of listSuppressions(client)) {
    if (entry.address.toLowerCase() === address.toLowerCase()) return entry;
    if (++searched > MAX_ENTRIES_SEARCHED) {
      throw new Error(
        "It has no entry in this spelling, and its list is too long to search for one with other capitals",
      );
    }
  }
  return undefined;
}

function unlessNotFound(error: Error): undefined {
  if (error.name !== "NotFoundException") throw error;
  return undefined;
}
