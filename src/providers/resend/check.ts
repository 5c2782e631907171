import { z } from "zod";
import type { Adapter, Proof, SenderToCheck } from "../adapter.js";
import { readJson } from "../answers.js";
import { readMailbox } from "../email.js";
import type { HttpClient } from "../http.js";
import { disproved, proofOfRefusedQuery, proved, sendToSink } from "../proofs.js";
import { errorOf } from "./codes.js";
import { SEND_ONLY_KEY } from "./queries.js";

const listSchema = z.object({ data: z.array(z.unknown()) });

export async function checkKey(http: HttpClient, sendOnly: boolean): Promise<Proof> {
  const response = await http.get("/emails?limit=1");
  if (readJson(response.text, listSchema)) return proved("The key has full access");
  const error = errorOf(response);
  if (error?.name === "restricted_api_key")
    return sendOnly ? proved("The key may only send") : disproved(SEND_ONLY_KEY);
  // Resend also answers a wrong key with HTTP 400.
  if (error && response.status === 400) return disproved(`Resend refused the key: ${error.message}`);
  return proofOfRefusedQuery(response);
}

export async function checkSender(send: Adapter["send"], sender: SenderToCheck): Promise<Proof> {
  // Resend would accept the test message from this domain, but refuse one to a customer.
  if (readMailbox(sender.from)?.address.toLowerCase().endsWith("@resend.dev")) {
    return disproved("From resend.dev, Resend delivers only to the account's owner. Verify a domain of your own");
  }
  return sendToSink(send, sender, "delivered@resend.dev");
}
