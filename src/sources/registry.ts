import type { WebhookSourceConfig } from "../config/sources.js";
import { type Database, DEFAULT_TENANT } from "../db/database.js";
import type { DropCauses } from "../pipeline/record/causes/cause.js";
import { SOURCE_CAUSES } from "../pipeline/record/drops.js";
import type { Origin } from "./orders/origin.js";
import type { Reading, Source } from "./source.js";

export type SourceType = WebhookSourceConfig["type"];

export interface Gathered {
  status: "accepted" | "duplicate";
  /** Unknown for an invoice that does not name its payment. */
  id?: string;
}

/** A built-in source may have causes of its own, and may store a part of an event for a sweep to complete. */
export interface BuiltInReading extends Reading<string> {
  gather?(db: Database, origin: Origin): Promise<Gathered>;
}

export interface OpenSource {
  type: SourceType;
  settings: WebhookSourceConfig;
  source: Source<WebhookSourceConfig, BuiltInReading>;
  origin: Origin;
}

/** The header by which a request shows that it is a shop's webhook, even where no source is there to check it. */
export const SIGNATURE_HEADERS = {
  stripe: "stripe-signature",
  shopify: "x-shopify-hmac-sha256",
  woocommerce: "x-wc-webhook-signature",
} as const;

async function load(name: string, settings: WebhookSourceConfig): Promise<Source<never, BuiltInReading>> {
  switch (settings.type) {
    case "stripe":
      return (await import("./stripe/index.js")).stripe;
    case "shopify":
      return (await import("./shopify/index.js")).shopify;
    case "woocommerce":
      return (await import("./woocommerce/index.js")).woocommerce;
    case "custom":
      return (await import("./custom.js")).loadCustomSource(name, settings.module);
  }
}

export async function openSource(name: string, settings: WebhookSourceConfig): Promise<OpenSource> {
  const source = (await load(name, settings)) as OpenSource["source"];
  const { type, tenant = DEFAULT_TENANT, brand, events } = settings;
  const keepsOrders = events.some((event) => source.withoutBuyer?.includes(event));
  const waitForOrder = "waitForOrder" in settings ? settings.waitForOrder : 0;
  return { type, settings, source, origin: { name, type, tenant, brand, events, keepsOrders, waitForOrder } };
}

/** A cause in words, with its detail in brackets. */
export function meaningOf(type: SourceType, cause: string, detail?: string | null): string {
  const meaning = (SOURCE_CAUSES[type] as DropCauses)[cause]?.meaning ?? cause;
  return detail ? `${meaning} (${detail})` : meaning;
}
