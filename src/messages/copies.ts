// Each cc and bcc of an email is a task of its own. It has a recipient id of its own too, so that nothing which happens
// to it can be taken for something that happened to the customer.
import { randomBytes } from "node:crypto";
import { normalizeEmail } from "../channels/email/address.js";
import { readMailbox } from "../providers/email.js";
import type { Copy, EventRecipientKey, StoredEvent } from "./event-recipients.js";

const ROLES = ["cc", "bcc"] as const;
const ID_BYTES = 10;
const COPY_ID = new RegExp(`^b?cc-[0-9a-f]{${ID_BYTES * 2}}$`);

export type CopyRole = (typeof ROLES)[number];

export function isCopyId(id: string): boolean {
  return COPY_ID.test(id);
}

export function roleOf(copyId: string): CopyRole {
  return copyId.startsWith("bcc") ? "bcc" : "cc";
}

/** The copies of one recipient's email. A mailbox gets one message, however often it is named. */
export function copiesFor({ email }: StoredEvent, recipientsAddress: string | null): Copy[] {
  const seen = new Set([recipientsAddress]);
  const copies: Copy[] = [];
  for (const role of ROLES) {
    for (const written of email?.[role] ?? []) {
      const parsed = normalizeEmail(readMailbox(written)?.address ?? written);
      const address = parsed.ok ? parsed.address : written;
      if (seen.has(address)) continue;
      seen.add(address);
      // The id is random, so that it holds no personal data and cannot clash with an id of the caller's.
      copies.push({ id: `${role}-${randomBytes(ID_BYTES).toString("hex")}`, address });
    }
  }
  return copies;
}

interface TaskKey {
  tenant: string;
  eventId: string;
  recipientId: string;
  copyOf: string | null;
  address: string | null;
}

/** What to load in order to decide a task again. A copy is made from the data of the recipient whom it copies. */
export function recipientKeyOf({ tenant, eventId, recipientId, copyOf, address }: TaskKey): EventRecipientKey {
  if (copyOf === null) return { tenant, eventId, recipientId };
  return { tenant, eventId, recipientId: copyOf, copy: { id: recipientId, address } };
}
