import { isDeepStrictEqual } from "node:util";
import type { Queryable, Transaction } from "../db/database.js";
import type { Preferences, Profile } from "./consent.js";
import { resubscribeRecipients } from "./unsubscribes.js";

/** How many of a recipient's latest changes of consent the API shows. Retention never removes these. */
export const CONSENT_CHANGES_SHOWN = 100;

export interface StoredRecipient {
  id: string;
  profile: Profile;
  preferences: Preferences;
}

export interface ConsentChange {
  at: Date;
  source: string;
  change: Preferences & Pick<Profile, "optIn">;
}

/** Gives what the recipient should become. */
export type RecipientEdit = (stored: StoredRecipient) => Partial<Omit<StoredRecipient, "id">>;

const READ = `
  select id, profile, preferences, updated_at as "updatedAt", erased_at as "erasedAt"
  from counterfoil.recipients where id = $1`;

const READ_CONSENT = `
  select at, source, change from counterfoil.consent_changes where recipient_id = $1 order by id desc limit $2`;

const ENSURE = `
  insert into counterfoil.recipients (id, updated_at)
  select id, counterfoil.now() from unnest($1::text[]) id order by id collate "C" on conflict do nothing returning id`;

const LOCK = `
  select id, profile, preferences from counterfoil.recipients where id = any($1::text[]) order by id for update`;

const UPDATE = `
  with changed as (
    select * from jsonb_to_recordset($1::text::jsonb) as changed (id text, profile jsonb, preferences jsonb, consent jsonb)
  ), noted as (
    insert into counterfoil.consent_changes (recipient_id, at, source, change)
    select id, counterfoil.now(), $2, consent from changed where consent <> '{}'
  )
  update counterfoil.recipients stored
  set profile = changed.profile, preferences = changed.preferences, updated_at = counterfoil.now()
  from changed where stored.id = changed.id`;

type DatedRecipient = StoredRecipient & { updatedAt: Date; erasedAt: Date | null };

export async function readRecipient(db: Queryable, id: string): Promise<DatedRecipient | undefined> {
  return (await db.query<DatedRecipient>(READ, [id]))[0];
}

/** Newest first; all of them unless there is a limit. */
export function readConsentChanges(db: Queryable, id: string, limit?: number): Promise<ConsentChange[]> {
  return db.query<ConsentChange>(READ_CONSENT, [id, limit]);
}

function consentChange(before: StoredRecipient, after: StoredRecipient): ConsentChange["change"] {
  const differing = <Value>(old: Record<string, Value>, now: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(now).filter(([key, value]) => !isDeepStrictEqual(old[key], value)));
  const consentOf = ({ preferences, profile }: StoredRecipient): Record<string, unknown> => ({
    email: preferences.email,
    sms: preferences.sms,
    optIn: profile.optIn?.toSorted() ?? [],
  });
  const categories = differing(before.preferences.categories ?? {}, after.preferences.categories ?? {});
  return {
    ...differing(consentOf(before), consentOf(after)),
    ...(Object.keys(categories).length > 0 && { categories }),
  };
}

export interface EditResult extends StoredRecipient {
  status: "created" | "updated" | "unchanged";
}

/** Applies the edits in order, making any recipient that is not there, and records each change of consent. */
export async function editRecipients(
  tx: Transaction,
  edits: { id: string; edit: RecipientEdit }[],
  source: string,
): Promise<EditResult[]> {
  const ids = edits.map(({ id }) => id);
  const created = new Set((await tx.query<{ id: string }>(ENSURE, [ids])).map(({ id }) => id));
  const locked = await tx.query<StoredRecipient>(LOCK, [ids]);
  const current = new Map(locked.map((stored) => [stored.id, stored]));
  const results = edits.map(({ id, edit }): EditResult => {
    const before = current.get(id) ?? { id, profile: {}, preferences: {} };
    const after = { ...before, ...edit(before) };
    current.set(id, after);
    if (created.delete(id)) return { ...after, status: "created" };
    return { ...after, status: isDeepStrictEqual(before, after) ? "unchanged" : "updated" };
  });
  const changed = locked.flatMap((before) => {
    const after = current.get(before.id) ?? before;
    return isDeepStrictEqual(before, after) ? [] : [{ ...after, consent: consentChange(before, after) }];
  });
  if (changed.length > 0) await tx.query(UPDATE, [JSON.stringify(changed), source]);
  await resubscribeRecipients(
    tx,
    changed.map(({ id, consent }) => ({ id, change: consent })),
  );
  return results;
}

/** What the change leaves out stays as it is. */
export function withPreferences(change: Preferences): RecipientEdit {
  return ({ preferences }) => {
    const categories = change.categories && { categories: { ...preferences.categories, ...change.categories } };
    return { preferences: { ...preferences, ...change, ...categories } };
  };
}
