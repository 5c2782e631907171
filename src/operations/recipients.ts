import { iso } from "../api/common.js";
import type { ItemResult, ProfileInput, Recipient, RecipientDetail, RecipientMerge } from "../api/recipients.js";
import { audit } from "../controls/audit.js";
import { notFound } from "../controls/refused.js";
import type { Database } from "../db/database.js";
import type { Preferences, Profile } from "../recipients/consent.js";
import {
  type EditResult,
  editRecipients,
  type RecipientEdit,
  readConsentChanges,
  readRecipient,
  withPreferences,
} from "../recipients/store.js";
import type { Caller } from "./keys.js";

export const CONSENT_CHANGES_SHOWN = 100;

function withoutNulls(fields: ProfileInput): Profile {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null && value !== undefined));
}

function editOne(db: Database, id: string, edit: RecipientEdit, action: string, caller: Caller): Promise<Recipient> {
  return db.transaction(
    async (tx) => {
      const [edited] = (await editRecipients(tx, [{ id, edit }], `key:${caller.keyName}`)) as [EditResult];
      // A shop's own system keeps its recipients in step all day. The audit log is for what people do.
      if (caller.scope !== "ingest" && edited.status !== "unchanged")
        await audit(tx, caller, { action, recipientId: id });
      return { id, ...edited.profile, preferences: edited.preferences };
    },
    { byIndex: true },
  );
}

export function putRecipient(db: Database, id: string, profile: ProfileInput, caller: Caller): Promise<Recipient> {
  return editOne(db, id, () => ({ profile: withoutNulls(profile) }), "recipient.put", caller);
}

export function setPreferences(db: Database, id: string, change: Preferences, caller: Caller): Promise<Recipient> {
  return editOne(db, id, withPreferences(change), "recipient.preferences", caller);
}

/** A field that is left out stays as it is, and null clears it. An opt-out is never lifted. */
export async function mergeRecipients(
  db: Database,
  merges: RecipientMerge[],
  caller: Caller,
): Promise<ItemResult["status"][]> {
  const edits = merges.map(({ id, optOut = [], ...fields }) => {
    const edit: RecipientEdit = (stored) => ({
      profile: withoutNulls({ ...stored.profile, ...fields }),
      preferences: { ...stored.preferences, ...Object.fromEntries(optOut.map((channel) => [channel, false])) },
    });
    return { id, edit };
  });
  const edited = await db.transaction((tx) => editRecipients(tx, edits, `key:${caller.keyName}`), { byIndex: true });
  return edited.map(({ status }) => status);
}

export async function getRecipient(db: Database, id: string): Promise<RecipientDetail> {
  const stored = await readRecipient(db, id);
  if (!stored) throw notFound(`stored recipient ${id}`);
  const changes = await readConsentChanges(db, id, CONSENT_CHANGES_SHOWN);
  return {
    id,
    ...stored.profile,
    preferences: stored.preferences,
    updatedAt: iso(stored.updatedAt),
    erasedAt: iso(stored.erasedAt),
    consentChanges: changes.map((change) => ({ ...change, at: iso(change.at) })),
  };
}
