import { DEFAULT_CATEGORY } from "./definition.js";
import { sampleDigest } from "./digest.js";
import type { Sample } from "./sample-schema.js";
import type { Brand, RenderContext } from "./template.js";

export const DEFAULT_MAX_SEGMENTS = 4;

/** The parts of the configuration that reach a message. */
export interface ShopSettings {
  brand: Brand;
  timeZone?: string;
  categories: Record<string, { optional?: boolean; essential?: boolean; sensitive?: boolean }>;
  publicUrl?: string;
}

const PREFERENCES = "https://example.com/preferences";
const UNSUBSCRIBE = "https://example.com/unsubscribe";

/** Gives a sample the brand, the zone and the kinds of link that a real message from this shop would have. */
export function inShop(sample: Sample, category: string, shop: ShopSettings): Sample {
  const unsubscribe = shop.categories[category]?.optional ? UNSUBSCRIBE : undefined;
  return {
    ...sample,
    brand: { ...shop.brand, ...sample.brand },
    links: sample.links ?? (shop.publicUrl ? { preferences: PREFERENCES, unsubscribe } : {}),
    timeZone: sample.timeZone ?? shop.timeZone,
  };
}

/** Fills in only what every real message has, so that a template which needs more fails here first. */
export function sampleContext(sample: Sample, type: string, category: string, locale: string): RenderContext {
  const context: RenderContext = {
    data: sample.data ?? {},
    recipient: { id: "sample-recipient", ...sample.recipient },
    event: { id: "sample-event", occurredAt: "2026-03-01T12:00:00Z", ...sample.event, type },
    brand: sample.brand ?? {},
    links: sample.links ?? {
      preferences: PREFERENCES,
      ...(category === DEFAULT_CATEGORY ? {} : { unsubscribe: UNSUBSCRIBE }),
    },
    locale,
    timeZone: sample.timeZone ?? "UTC",
  };
  return sample.earlier ? { ...context, digest: sampleDigest(sample.earlier, context) } : context;
}
