import { createHash, createHmac } from "node:crypto";
import { z } from "zod";
import type { CallbackReport, CallbackRequest, CallbackResult } from "../adapter.js";
import { readJson } from "../answers.js";
import { malformed, read, sameSecret, UNAUTHENTICATED } from "../callbacks.js";
import { noticesOfReply } from "../keywords.js";
import { byCode, type Failure, failure } from "../outcomes.js";
import type { SegmentTally } from "../segment-tally.js";
import { readReference } from "./segments.js";

export const SIGNATURE_METHODS = ["md5hash", "md5", "sha1", "sha256", "sha512"] as const;

export interface Signing {
  secret: string;
  /** `md5hash` hashes the fields and the secret together; the others are HMACs. */
  method: (typeof SIGNATURE_METHODS)[number];
}

type Fields = Record<string, string | undefined>;
const jsonFieldsSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String));

const FINAL_FAILURES = ["failed", "rejected", "expired"];
const ERRORS = byCode<Failure>([
  [[3], failure("recipient", "hard_bounce")],
  [[4], failure("recipient", "provider_suppressed")],
  [[9], failure("recipient", "recipient_opted_out")],
  [[2, 7, 8], failure("transient_message", "deferred")],
  [[6, 50, 51, 52, 53, 54], failure("message", "blocked")],
]);

export async function readWebhook(
  request: CallbackRequest,
  signing: Signing,
  tally: SegmentTally,
): Promise<CallbackResult> {
  const fields = fieldsOf(request);
  if (!sameSecret(fields.sig?.toLowerCase() ?? "", sign(fields, signing))) return UNAUTHENTICATED;
  const { messageId, msisdn, status, text } = fields;
  if (!messageId || !msisdn) return malformed("messageId or msisdn is missing");
  if (status) return read(await reportsOf(fields, messageId, status, tally));
  // A long reply arrives in parts. A part that reads like a keyword is not the whole text, so it is ignored.
  return read([], fields.concat === "true" ? [] : noticesOfReply(`+${msisdn}`, text ?? "", messageId, fields.to));
}

/** An account's settings choose between GET, a form and JSON. */
function fieldsOf({ method, url, headers, body }: CallbackRequest): Fields {
  if (method === "GET") return Object.fromEntries(new URL(url).searchParams);
  if (headers["content-type"]?.includes("json")) return readJson(body.toString(), jsonFieldsSchema) ?? {};
  return Object.fromEntries(new URLSearchParams(body.toString()));
}

function sign({ sig: _sig, ...fields }: Fields, { secret, method }: Signing): string {
  const text = Object.keys(fields)
    .sort()
    .map((name) => `&${name}=${fields[name]?.replace(/[&=]/g, "_")}`)
    .join("");
  const hash = method === "md5hash" ? createHash("md5").update(text + secret) : createHmac(method, secret).update(text);
  return hash.digest("hex");
}

async function reportsOf(
  fields: Fields,
  segmentId: string,
  status: string,
  tally: SegmentTally,
): Promise<CallbackReport[]> {
  // The reference has the number of segments. Without it, a receipt for one segment would pass for the whole text.
  const reference = readReference(fields["client-ref"]);
  if (!reference) return [];
  const { attemptId } = reference;
  const segments = (await tally.progressOf(attemptId)).segments ?? reference.segments;
  const isSplit = segments > 1;
  const providerId = isSplit ? undefined : segmentId;

  if (FINAL_FAILURES.includes(status)) {
    const meaning = ERRORS.get(fields["err-code"] ?? "") ?? failure("message", "undelivered");
    // Other segments may have arrived, and a retry would repeat them.
    const safe = isSplit && meaning.class === "transient_message" ? failure("message", "undelivered") : meaning;
    return [{ attemptId, verdict: { ...safe, providerId, code: `${status}/${fields["err-code"] ?? ""}` } }];
  }
  if (status === "delivered" && (!isSplit || (await completesText(tally, attemptId, segmentId, segments)))) {
    return [{ attemptId, verdict: { status: "delivered", providerId, code: status } }];
  }
  if (isSplit)
    return [
      {
        attemptId,
        verdict: { status: "noted", code: `${status}/${segmentId}`, detail: `One of ${segments} segments` },
      },
    ];
  return [{ attemptId, verdict: { status: "accepted", providerId, code: status } }];
}

/** Counts the receipt. Vonage's own count of segments may have been stored since `segments` was read. */
async function completesText(
  tally: SegmentTally,
  attemptId: string,
  segmentId: string,
  segments: number,
): Promise<boolean> {
  const progress = await tally.deliver(attemptId, segmentId);
  return progress.delivered >= (progress.segments ?? segments);
}
