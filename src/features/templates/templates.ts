import { DEFAULT_TENANT, type Queryable } from "../../db/database.js";
import { iso, type Page } from "../../http/common/schemas.js";
import { CHANNELS } from "../../providers/adapter.js";
import type { Services } from "../../services.js";
import { previewTemplate } from "../../templates/check.js";
import { isFromFiles, readConflicts } from "../../templates/conflicts.js";
import { DEFAULT_CATEGORY } from "../../templates/definition.js";
import { examplesFor } from "../../templates/folder.js";
import { DEFAULT_LOCALE, readLocale } from "../../templates/locale.js";
import type { Revision } from "../../templates/revisions.js";
import { inShop } from "../../templates/sample.js";
import { firstSample } from "../../templates/sample-schema.js";
import { readDraft, readShop, requireRevision } from "./draft.js";
import type { PreviewRequest, TemplateDetail, TemplatePreview, TemplateRevision } from "./schema.js";

type Needs = Pick<Services, "db" | "config">;

/** A definition with its texts left out. */
interface Outline {
  email?: unknown;
  sms?: { fallback?: boolean | null } | null;
  category?: string | null;
  defaultLocale?: string | null;
  locales?: object | null;
}

type Listed = Omit<Revision, "definition"> & { definition: Outline };

// Lists read only an outline of each definition, since a thousand whole ones could be half a gigabyte.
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

export async function getTemplate({ db, config }: Needs, type: string, revision?: number): Promise<TemplateDetail> {
  const stored = await requireRevision(db, type, revision);
  const { definition, inherited } = stored;
  const { samples } = await examplesFor(type, definition, config.templates);
  const [conflict] = db.tenant === DEFAULT_TENANT ? await readConflicts(db, type) : [];
  return {
    ...summarise(stored),
    definition,
    sample: firstSample(samples),
    samples,
    edited: !inherited && (await isFromFiles(db, type, definition)) === false,
    conflict: conflict ? { foundAt: iso(conflict.foundAt), definition: conflict.definition } : null,
  };
}

export async function preview({ db, config }: Needs, type: string, asked: PreviewRequest): Promise<TemplatePreview> {
  const { definition, template, revision } = await readDraft(db, type, asked);
  const shop = await readShop(db, config);
  const sample = asked.sample ?? firstSample((await examplesFor(type, definition, config.templates)).samples);
  const rendered = previewTemplate(template, {
    type,
    sample: inShop(sample, template.category, shop),
    locale: asked.locale ?? shop.locale,
    maxSegments: shop.maxSegments,
  });
  return { ...rendered, revision, locales: [...new Set(template.locales)] };
}
