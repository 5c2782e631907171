import { notFound } from "../../refused.js";
import type { Services } from "../../services.js";
import { previewTemplate } from "../../templates/check.js";
import { compileTemplate } from "../../templates/compile.js";
import { examplesFor } from "../../templates/folder.js";
import { readRevision } from "../../templates/revisions.js";
import { DEFAULT_MAX_SEGMENTS, inShop } from "../../templates/sample.js";
import { firstSample } from "../../templates/sample-schema.js";
import { lookOf, withTenantName } from "../../tenants/brands.js";
import { readTenant } from "../../tenants/tenants.js";
import { givenFields } from "./brands.js";
import type { BrandPreview, BrandPreviewRequest } from "./schema.js";

/** Renders the sample of the tenant's template with a draft brand, and with nothing of any other brand. */
export async function previewBrand(
  { db, config }: Pick<Services, "db" | "config">,
  { brand: draft, type = "order.settled", locale }: BrandPreviewRequest,
): Promise<BrandPreview> {
  const tenant = await readTenant(db);
  const revision = await readRevision(db, type, {});
  if (!revision) throw notFound(`template of the type ${type}`);
  const template = compileTemplate(revision.definition);
  const { samples } = await examplesFor(type, revision.definition, config.templates);
  const sample = { ...firstSample(samples), brand: {} };
  const shop = {
    brand: lookOf(withTenantName(tenant, givenFields(draft))),
    timeZone: tenant.timeZone ?? config.timeZone,
    categories: config.categories,
    publicUrl: config.http.publicUrl,
  };
  return previewTemplate(template, {
    type,
    sample: inShop(sample, template.category, shop),
    locale: locale ?? tenant.locale ?? config.locale,
    maxSegments: config.channels.sms?.maxSegments ?? DEFAULT_MAX_SEGMENTS,
  });
}
