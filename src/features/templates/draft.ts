// What previews, checks and test sends have in common: a definition, compiled, in the tenant's own settings.
import type { Config } from "../../config/config.js";
import type { Queryable } from "../../db/database.js";
import { CHANNELS, type Channel } from "../../providers/adapter.js";
import { invalid, notFound } from "../../refused.js";
import { type CompiledTemplate, compileTemplate } from "../../templates/compile.js";
import { InvalidTemplateError, type TemplateDefinition } from "../../templates/definition.js";
import { type Revision, readRevision } from "../../templates/revisions.js";
import { DEFAULT_MAX_SEGMENTS, type ShopSettings } from "../../templates/sample.js";
import { effectiveBrand, lookOf } from "../../tenants/brands.js";
import { readTenant } from "../../tenants/tenants.js";

export interface Draft {
  type: string;
  definition: TemplateDefinition;
  template: CompiledTemplate;
  /** Null when it is not stored. */
  revision: number | null;
}

export interface Shop extends ShopSettings {
  locale: string;
  maxSegments: number;
  channels: Channel[];
  /** The look of one of the tenant's brands; `brand` is that of its default. */
  brandOf(id: string | null): ShopSettings["brand"];
}

export async function readShop(db: Queryable, config: Config): Promise<Shop> {
  const tenant = await readTenant(db);
  const brandOf = (id: string | null): ShopSettings["brand"] => lookOf(effectiveBrand(config, tenant, id) ?? {});
  return {
    brand: brandOf(null),
    brandOf,
    timeZone: tenant.timeZone ?? config.timeZone,
    locale: tenant.locale ?? config.locale,
    categories: config.categories,
    publicUrl: config.http.publicUrl,
    maxSegments: config.channels.sms?.maxSegments ?? DEFAULT_MAX_SEGMENTS,
    channels: CHANNELS.filter((channel) => config.channels[channel]),
  };
}

export async function requireRevision(db: Queryable, type: string, revision?: number): Promise<Revision> {
  const stored = await readRevision(db, type, { revision });
  if (stored) return stored;
  throw notFound(revision ? `revision ${revision} of the template ${type}` : `template of the type ${type}`);
}

export function draftOf(type: string, definition: TemplateDefinition, revision: number | null = null): Draft {
  return { type, definition, template: compileTemplate(definition), revision };
}

/** The definition that a request holds, or else the revision that it names, or else the latest. */
export async function readDraft(
  db: Queryable,
  type: string,
  asked: { definition?: TemplateDefinition; revision?: number },
): Promise<Draft> {
  if (!asked.definition) {
    const { definition, revision } = await requireRevision(db, type, asked.revision);
    return draftOf(type, definition, revision);
  }
  try {
    return draftOf(type, asked.definition);
  } catch (error) {
    if (!(error instanceof InvalidTemplateError)) throw error;
    throw invalid(error.field ? `definition.${error.field}` : "definition", error.problem, { line: error.line });
  }
}

/** The revision in use. Undefined when there is none, or when it no longer compiles. */
export async function readCurrent(db: Queryable, type: string): Promise<Draft | undefined> {
  const stored = await readRevision(db, type);
  try {
    return stored && draftOf(type, stored.definition, stored.revision);
  } catch (error) {
    if (error instanceof InvalidTemplateError) return undefined;
    throw error;
  }
}
