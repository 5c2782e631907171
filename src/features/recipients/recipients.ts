import { audit } from "../../audit.js";
import type { Database } from "../../db/database.js";
import { iso } from "../../http/common/schemas.js";
import type { Preferences, Profile } from "../../recipients/consent.js";
import {
  CONSENT_CHANGES_SHOWN,
  type EditResult,
  editRecipients,
  type RecipientEdit,
  readConsentChanges,
  readRecipient,
  withPreferences,
} from "../../recipients/store.js";
import { notFound } from "../../refused.js";
import type { Services } from "../../services.js";
import type { Caller } from "../keys/keys.js";
import { readChoices } from "../preferences/preferences.js";
import { preferenceCategoryWarnings, withWarnings } from "./category-warnings.js";
import type {
  ChangedRecipient,
  ItemResult,
  ProfileInput,
  Recipient,
  RecipientDetail,
  RecipientMerge,
} from "./schema.js";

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

export async function setPreferences(
  { db, config }: Pick<Services, "db" | "config">,
  id: string,
  change: Preferences,
  caller: Caller,
): Promise<ChangedRecipient> {
  const changed = await editOne(db, id, withPreferences(change), "recipient.preferences", caller);
  return withWarnings(changed, [
    ...(await preferenceCategoryWarnings(db, config, Object.keys(change.categories ?? {}))),
    ...(await stillOffWarnings({ db, config }, id, change)),
  ]);
}

/** A preference belongs to one id, so turning it on does not undo what was asked for the address itself. */
async function stillOffWarnings(
  services: Pick<Services, "db" | "config">,
  id: string,
  change: Preferences,
): Promise<string[]> {
  const { categories = {} } = change;
  if (!change.sms && !Object.values(categories).includes(true)) return [];
  const choices = await readChoices(services, { recipientId: id, category: "" });
  const warnings = choices.categories
    .filter(({ name, wanted }) => categories[name] === true && !wanted)
    .map(
      ({ name }) =>
        `The address unsubscribed from "${name}" under another id. Its owner can undo that on the preference page`,
    );
  if (change.sms && (choices.texts === "off" || choices.texts === "stopped")) {
    warnings.push("Texts stay off: the number is suppressed, or turned them off under another id");
  }
  return warnings;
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
