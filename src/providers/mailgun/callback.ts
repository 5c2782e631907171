import { createHmac } from "node:crypto";
import { z } from "zod";
import type { AddressNotice, CallbackRequest, CallbackResult, ProviderSuppressionReason } from "../adapter.js";
import { readJson } from "../answers.js";
import { malformed, read, sameSecret, UNAUTHENTICATED } from "../callbacks.js";
import type { ProviderRecords } from "../records.js";
import type { Verdict } from "../verdict.js";
import { attemptIdOf, eventSchema, type MailgunEvent, providerIdOf, verdictOfEvent } from "./events.js";

/** Longer than Mailgun's eight hours of retries, and shorter than the time for which tokens are remembered. */
const MAX_AGE_MS = 24 * 3_600_000;

const webhookSchema = z.object({
  signature: z.object({
    // The timestamp and the token are signed with no separator. A fixed length keeps a forger from moving digits from
    // one to the other.
    timestamp: z.coerce.string().regex(/^\d{10}$/),
    token: z.string(),
    signature: z.string(),
    /** A subaccount's webhook is also signed with the key of the main account. */
    "parent-signature": z.string().default(""),
  }),
  "event-data": z.unknown(),
});

function isSigned(signed: z.infer<typeof webhookSchema>["signature"], signingKey: string): boolean {
  const { timestamp, token, signature, "parent-signature": parent } = signed;
  const expected = createHmac("sha256", signingKey).update(timestamp).update(token).digest("hex");
  const isRecent = Math.abs(Date.now() - Number(timestamp) * 1000) < MAX_AGE_MS;
  return isRecent && (sameSecret(signature, expected) || sameSecret(parent, expected));
}

export async function readWebhook(
  { body }: CallbackRequest,
  signingKey: string,
  records: ProviderRecords,
): Promise<CallbackResult> {
  const webhook = readJson(body.toString(), webhookSchema);
  if (!webhook || !isSigned(webhook.signature, signingKey)) return UNAUTHENTICATED;
  // The signature does not cover the event, so whoever has seen one webhook could put another event under it.
  const content = JSON.stringify(webhook["event-data"] ?? null);
  if (!(await records.claimToken(webhook.signature.token, content))) return UNAUTHENTICATED;
  const event = eventSchema.safeParse(webhook["event-data"]).data;
  if (!event) return malformed("The body is not a Mailgun webhook event");

  const verdict = verdictOfEvent(event);
  const [attemptId, providerId] = [attemptIdOf(event), providerIdOf(event)];
  const reason = suppressionOf(event, verdict);
  const { recipient: address, id: noticeId } = event;
  const notices: AddressNotice[] =
    reason && address ? [{ channel: "email", address, action: "suppress", reason, noticeId }] : [];
  return read(
    verdict && (attemptId || providerId) ? [{ attemptId, verdict: { ...verdict, providerId } }] : [],
    notices,
  );
}

/** Our messages have no tags, so an unsubscribe from tagged mail is about another sender on the domain. */
function suppressionOf(event: MailgunEvent, verdict: Verdict | undefined): ProviderSuppressionReason | undefined {
  if (event.event === "unsubscribed") return event.tags.length === 0 ? "opted_out" : undefined;
  if (verdict?.status === "complained") return "complaint";
  return verdict?.status === "failed" && verdict.reason === "hard_bounce" ? "hard_bounce" : undefined;
}
