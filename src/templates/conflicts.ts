// A template can be changed in two places: its files, and the console. Neither may silently undo the other.
import type { Queryable } from "../db/database.js";
import type { TemplateDefinition } from "./definition.js";
import { fingerprintOf } from "./fingerprint.js";

/** Changed files that a starting process did not install, because they would have replaced an edit. */
export interface Conflict {
  type: string;
  foundAt: Date;
  definition: TemplateDefinition;
}

// Null when that is unknown, because a revision with this content has no value for `pushed`.
const IS_FROM_FILES = `
  select case when bool_or(source in ('built_in', 'folder') or pushed) then true when bool_and(pushed is not null) then false end
    as "isFromFiles"
  from counterfoil.usable_template_revisions where type = $1 and definition = $2::text::jsonb`;

const RECORD = `
  insert into counterfoil.template_conflicts as known (type, definition, found_at)
  values ($1, $2::text::jsonb, counterfoil.now())
  on conflict (type) do update set definition = excluded.definition, found_at = excluded.found_at
  where known.definition <> excluded.definition returning type`;

const CLEAR = "delete from counterfoil.template_conflicts where type = $1";

// A conflict is over as soon as the files' content has been stored, by whatever way.
const OPEN = `
  select type, found_at as "foundAt", definition from counterfoil.template_conflicts conflict
  where coalesce(type = $1, true) and not exists (
    select from counterfoil.all_template_revisions r
    where r.tenant = 'default' and r.type = conflict.type and r.created_at >= found_at and r.definition = conflict.definition)
  order by type`;

/** Whether some folder had this stored content, so that replacing it loses nothing. Null when that is not known. */
export async function isFromFiles(db: Queryable, type: string, stored: TemplateDefinition): Promise<boolean | null> {
  const [row] = await db.query<{ isFromFiles: boolean | null }>(IS_FROM_FILES, [type, JSON.stringify(stored)]);
  return row?.isFromFiles ?? null;
}

/**
 * Samples are compared only if the stored revision has some, so that one stored without them still matches its files.
 */
export function hasContentOf(files: TemplateDefinition, stored: TemplateDefinition): boolean {
  return fingerprintOf(stored.samples ? files : { ...files, samples: undefined }) === fingerprintOf(stored);
}

/** Whether files have the stored content, or were pulled from it. */
export function hasSeen(
  files: { definition: TemplateDefinition; basedOn?: string },
  stored: TemplateDefinition,
): boolean {
  return files.basedOn === fingerprintOf(stored) || hasContentOf(files.definition, stored);
}

/** Gives false when the same conflict was already recorded. */
export async function recordConflict(db: Queryable, type: string, definition: TemplateDefinition): Promise<boolean> {
  return (await db.query(RECORD, [type, JSON.stringify(definition)])).length > 0;
}

export async function clearConflict(db: Queryable, type: string): Promise<void> {
  await db.query(CLEAR, [type]);
}

/**
 * The open conflicts of one type, or of all. Only the default tenant has any, since the server's folder belongs to it.
 */
export function readConflicts(db: Queryable, type?: string): Promise<Conflict[]> {
  return db.query<Conflict>(OPEN, [type]);
}
