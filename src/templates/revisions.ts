import { isDeepStrictEqual } from "node:util";
import { DEFAULT_TENANT, type Queryable, type Transaction } from "../db/database.js";
import { compileTemplate } from "./compile.js";
import type { TemplateDefinition } from "./definition.js";

export const REVISION_SOURCES = ["built_in", "folder", "api", "rollback"] as const;
export type RevisionSource = (typeof REVISION_SOURCES)[number];

export interface Revision {
  type: string;
  revision: number;
  source: RevisionSource;
  createdAt: Date;
  createdBy: string | null;
  restoredFrom: number | null;
  /** It belongs to the default tenant, and is read by another. */
  inherited: boolean;
  definition: TemplateDefinition;
}

export interface Origin {
  source: RevisionSource;
  createdBy?: string;
  restoredFrom?: number;
  /** It came through the API, but from a folder. */
  pushed?: boolean;
}

const LOCK_TYPE = "select pg_advisory_xact_lock('counterfoil.template_revisions'::regclass::oid::int, hashtext($1))";

const SHARE_TYPE =
  "select pg_advisory_xact_lock_shared('counterfoil.template_revisions'::regclass::oid::int, hashtext($1))";

const READ = `
  select type, revision, source, created_at as "createdAt", case when not inherited then created_by end as "createdBy",
    restored_from as "restoredFrom", inherited, definition
  from counterfoil.usable_template_revisions
  where type = $1 and coalesce(revision = $2, true) and coalesce(source = $3, true) order by revision desc limit 1`;

const APPEND = `
  insert into counterfoil.template_revisions (type, revision, definition, source, created_at, created_by, restored_from, pushed)
  select $1, coalesce(max(revision), 0) + 1, $2::text::jsonb, $3, counterfoil.now(), $4, $5::int, $6::boolean
  from counterfoil.usable_template_revisions where type = $1 returning revision`;

/** The latest revision that matches `which`, of those that `db`'s tenant owns or inherits. */
export async function readRevision(
  db: Queryable,
  type: string,
  which: { revision?: number; source?: RevisionSource } = {},
): Promise<Revision | undefined> {
  return (await db.query<Revision>(READ, [type, which.revision, which.source]))[0];
}

function isSame(stored: Revision | undefined, definition: TemplateDefinition): boolean {
  return isDeepStrictEqual(stored?.definition, JSON.parse(JSON.stringify(definition)));
}

/** Until the transaction ends, nobody else changes which revision of this type the tenant uses. */
export async function lockType(tx: Transaction, type: string): Promise<void> {
  await tx.query(LOCK_TYPE, [`${tx.tenant} ${type}`]);
  // Otherwise the default tenant could take the number that this tenant is about to use, and an event could pin it.
  if (tx.tenant !== DEFAULT_TENANT) await tx.query(SHARE_TYPE, [`${DEFAULT_TENANT} ${type}`]);
}

/** The caller must have called `lockType`. */
export async function appendRevision(
  tx: Transaction,
  type: string,
  definition: TemplateDefinition,
  origin: Origin,
): Promise<number> {
  const { source, createdBy, restoredFrom, pushed = false } = origin;
  const parameters = [type, JSON.stringify(definition), source, createdBy, restoredFrom, pushed];
  return (await tx.query<{ revision: number }>(APPEND, parameters))[0]?.revision as number;
}

/**
 * Makes no new revision when the tenant's own latest is the same. Throws `InvalidTemplateError` for a definition that
 * can never render.
 */
export async function saveRevision(
  tx: Transaction,
  type: string,
  definition: TemplateDefinition,
  origin: Origin,
): Promise<{ revision: number; created: boolean }> {
  compileTemplate(definition);
  await lockType(tx, type);
  const latest = await readRevision(tx, type);
  if (latest && !latest.inherited && isSame(latest, definition)) return { revision: latest.revision, created: false };
  return { revision: await appendRevision(tx, type, definition, origin), created: true };
}
