import { isDeepStrictEqual } from "node:util";
import type { Queryable, Transaction } from "../db/database.js";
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
  definition: TemplateDefinition;
}

export interface Origin {
  source: RevisionSource;
  createdBy?: string;
  restoredFrom?: number;
}

const LOCK_TYPE = "select pg_advisory_xact_lock('counterfoil.template_revisions'::regclass::oid::int, hashtext($1))";

const READ = `
  select type, revision, source, created_at as "createdAt", created_by as "createdBy",
    restored_from as "restoredFrom", definition
  from counterfoil.template_revisions
  where type = $1 and coalesce(revision = $2, true) and coalesce(source = $3, true) order by revision desc limit 1`;

const APPEND = `
  insert into counterfoil.template_revisions (type, revision, definition, source, created_at, created_by, restored_from)
  select $1, coalesce(max(revision), 0) + 1, $2::text::jsonb, $3, counterfoil.now(), $4, $5::int
  from counterfoil.template_revisions where type = $1 returning revision`;

/** The latest that fits. */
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

/** Until the transaction ends, nobody else makes a revision of this type. */
export async function lockType(tx: Transaction, type: string): Promise<void> {
  await tx.query(LOCK_TYPE, [type]);
}

/** The type must be locked. */
export async function appendRevision(
  tx: Transaction,
  type: string,
  definition: TemplateDefinition,
  origin: Origin,
): Promise<number> {
  const parameters = [type, JSON.stringify(definition), origin.source, origin.createdBy, origin.restoredFrom];
  return (await tx.query<{ revision: number }>(APPEND, parameters))[0]?.revision as number;
}

/** Makes no new revision when the latest is the same. Throws `InvalidTemplateError` for one that can never render. */
export async function saveRevision(
  tx: Transaction,
  type: string,
  definition: TemplateDefinition,
  origin: Origin,
): Promise<{ revision: number; created: boolean }> {
  compileTemplate(definition);
  await lockType(tx, type);
  const latest = await readRevision(tx, type);
  if (latest && isSame(latest, definition)) return { revision: latest.revision, created: false };
  return { revision: await appendRevision(tx, type, definition, origin), created: true };
}
