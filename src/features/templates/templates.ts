import { type Actor, actorName, audit } from "../../audit.js";
import type { Config } from "../../config/config.js";
import type { Database, Queryable } from "../../db/database.js";
import { iso, type Page } from "../../http/shared/schemas.js";
import { CHANNELS } from "../../providers/adapter.js";
import { invalid, notFound } from "../../refused.js";
import type { Services } from "../../services.js";
import { previewTemplate } from "../../templates/check.js";
import { type CompiledTemplate, compileTemplate } from "../../templates/compile.js";
import { DEFAULT_CATEGORY, InvalidTemplateError, type TemplateDefinition } from "../../templates/definition.js";
import { examplesFor } from "../../templates/folder.js";
import { DEFAULT_LOCALE, readLocale } from "../../templates/locale.js";
import { type Revision, readRevision, saveRevision } from "../../templates/revisions.js";
import { DEFAULT_MAX_SEGMENTS, inShop, type ShopSettings } from "../../templates/sample.js";
import { firstSample } from "../../templates/sample-schema.js";
import type { PreviewRequest, SavedTemplate, TemplateDetail, TemplatePreview, TemplateRevision } from "./schema.js";

/** A definition with its texts left out. */
interface Outline {
  email?: unknown;
  sms?: { fallback?: boolean | null } | null;
  category?: string | null;
  defaultLocale?: string | null;
  locales?: object | null;
}

type Listed = Omit<Revision, "definition"> & { definition: Outline };

// A thousand whole definitions could be half a gigabyte.
const OUTLINE = `
  type, revision, source, created_at as "createdAt", restored_from as "restoredFrom", inherited,
  case when not inherited then created_by end as "createdBy",
  jsonb_build_object('email', definition ? 'email', 'sms', (definition -> 'sms') - 'text',
    'category', definition -> 'category', 'defaultLocale', definition -> 'defaultLocale',
    'locales', (select jsonb_object_agg(tag, true) from jsonb_object_keys(definition -> 'locales') tag)) as definition`;

const LIST_LATEST = `
  select ${OUTLINE} from counterfoil.usable_template_revisions join (
    select type, max(revision) as revision from counterfoil.usable_template_revisions
    where type > $1 group by type order by type limit $2) latest using (type, revision)
  order by type`;

const LIST_REVISIONS = `
  select ${OUTLINE} from counterfoil.usable_template_revisions
  where type = $1 and revision < $2::bigint order by revision desc limit $3`;

function summarise({ definition, createdAt, ...revision }: Listed): TemplateRevision {
  const translations = Object.keys(definition.locales ?? {}).map((tag) => readLocale(tag) ?? tag);
  return {
    ...revision,
    createdAt: iso(createdAt),
    category: definition.category ?? DEFAULT_CATEGORY,
    channels: CHANNELS.filter((channel) => definition[channel]),
    locales: [...new Set([readLocale(definition.defaultLocale ?? "") ?? DEFAULT_LOCALE, ...translations.sort()])],
    smsFallback: definition.sms?.fallback ?? false,
  };
}

function pageBy(key: "type" | "revision", rows: Listed[], limit: number): Page<TemplateRevision> {
  const items = rows.slice(0, limit).map(summarise);
  return { items, nextCursor: rows.length > limit ? String(items.at(-1)?.[key]) : null };
}

async function requireRevision(db: Queryable, type: string, revision?: number): Promise<Revision> {
  const stored = await readRevision(db, type, { revision });
  if (stored) return stored;
  throw notFound(revision ? `revision ${revision} of the template ${type}` : `template of the type ${type}`);
}

export async function listTemplates(db: Queryable, after: string, limit: number): Promise<Page<TemplateRevision>> {
  return pageBy("type", await db.query<Listed>(LIST_LATEST, [after, limit + 1]), limit);
}

export async function listRevisions(
  db: Queryable,
  type: string,
  before: number,
  limit: number,
): Promise<Page<TemplateRevision>> {
  const rows = await db.query<Listed>(LIST_REVISIONS, [type, before, limit + 1]);
  if (rows.length === 0) await requireRevision(db, type);
  return pageBy("revision", rows, limit);
}

export async function getTemplate(
  { db, config }: Pick<Services, "db" | "config">,
  type: string,
  revision?: number,
): Promise<TemplateDetail> {
  const stored = await requireRevision(db, type, revision);
  return {
    ...summarise(stored),
    definition: stored.definition,
    sample: firstSample((await examplesFor(type, stored.definition, config.templates)).samples),
  };
}

export function putTemplate(
  db: Database,
  type: string,
  definition: TemplateDefinition,
  actor: Actor,
): Promise<SavedTemplate> {
  return db.transaction(async (tx) => {
    const saved = await saveRevision(tx, type, definition, { source: "api", createdBy: actorName(actor) });
    if (saved.created) await audit(tx, actor, { action: "template.put", details: { type, revision: saved.revision } });
    return { type, ...saved };
  });
}

/** A copy, so that the latest revision is always the one in use. Events already recorded keep theirs. */
export function rollBackTemplate(
  db: Database,
  type: string,
  restoredFrom: number,
  actor: Actor,
): Promise<SavedTemplate> {
  return db.transaction(async (tx) => {
    const { definition } = await requireRevision(tx, type, restoredFrom);
    const origin = { source: "rollback", createdBy: actorName(actor), restoredFrom } as const;
    const saved = await saveRevision(tx, type, definition, origin);
    const details = { type, revision: saved.revision, restoredFrom };
    if (saved.created) await audit(tx, actor, { action: "template.rollback", details });
    return { type, ...saved };
  });
}

function compileDraft(definition: TemplateDefinition): CompiledTemplate {
  try {
    return compileTemplate(definition);
  } catch (error) {
    if (!(error instanceof InvalidTemplateError)) throw error;
    throw invalid(error.field ? `definition.${error.field}` : "definition", error.problem);
  }
}

function settingsOf({ brand, timeZone, categories, http }: Config): ShopSettings {
  return { brand, timeZone, categories, publicUrl: http.publicUrl };
}

export async function preview(
  { db, config }: Pick<Services, "db" | "config">,
  type: string,
  asked: PreviewRequest,
): Promise<TemplatePreview> {
  const { definition, revision } = asked.definition
    ? { definition: asked.definition, revision: null }
    : await requireRevision(db, type, asked.revision);
  const template = revision === null ? compileDraft(definition) : compileTemplate(definition);
  const sample = asked.sample ?? firstSample((await examplesFor(type, definition, config.templates)).samples);
  const rendered = previewTemplate(template, {
    type,
    sample: inShop(sample, template.category, settingsOf(config)),
    locale: asked.locale ?? config.locale,
    maxSegments: config.channels.sms?.maxSegments ?? DEFAULT_MAX_SEGMENTS,
  });
  return { ...rendered, revision, locales: [...new Set(template.locales)] };
}
