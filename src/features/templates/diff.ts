import type { Queryable } from "../../db/database.js";
import { canonicalJson } from "../../templates/fingerprint.js";
import { requireRevision } from "./draft.js";
import type { TemplateDiff } from "./schema.js";

/** These are compared whole, as JSON. */
const DOCUMENTS = /^(?:schema|samples\..+)$/;

function textsOf(value: unknown, field: string): [string, string][] {
  if (typeof value === "string") return [[field, value]];
  if (typeof value !== "object" || value === null || DOCUMENTS.test(field)) {
    return [[field, JSON.stringify(JSON.parse(canonicalJson(value)), null, 2)]];
  }
  return Object.entries(value).flatMap(([key, inner]) => textsOf(inner, field === "" ? key : `${field}.${key}`));
}

export async function diffRevisions(db: Queryable, type: string, from: number, to?: number): Promise<TemplateDiff> {
  const [older, newer] = [await requireRevision(db, type, from), await requireRevision(db, type, to)];
  const before = new Map(textsOf(older.definition, ""));
  const after = new Map(textsOf(newer.definition, ""));
  const changes = [...new Set([...before.keys(), ...after.keys()])]
    .filter((field) => before.get(field) !== after.get(field))
    .sort()
    .map((field) => ({ field, before: before.get(field) ?? null, after: after.get(field) ?? null }));
  return { from: older.revision, to: newer.revision, changes };
}
