import { webhookSources } from "../../config/sources.js";
import { DEFAULT_TENANT } from "../../db/database.js";
import type { Routes } from "../../http/common/app.js";
import { defaults } from "./schema.js";

export const defaultsRoutes: Routes = (app) => {
  app.get(
    "/v1/defaults",
    {
      config: { access: ["ingest", "read"], perTenant: true },
      schema: {
        summary: "What the server assumes, for clients that check their input first",
        tags: ["recipients"],
        response: { 200: defaults },
      },
    },
    ({ services: { config, db } }) => {
      // Another tenant's sources have no bearing on this one's event ids.
      const sources = [...webhookSources(config.sources).values()].filter(
        ({ tenant = DEFAULT_TENANT }) => tenant === db.tenant,
      );
      const stripes = sources.flatMap((source) => (source.type === "stripe" ? source.receiptsFor : []));
      return {
        region: config.channels.sms?.defaultRegion ?? null,
        streams: [...new Set(Object.values(config.categories).flatMap(({ stream }) => stream ?? []))],
        stripeReceiptsFor: stripes[0] ?? null,
        hasShopify: sources.some(({ type }) => type === "shopify"),
        woocommercePrefixes: sources.flatMap((source) => (source.type === "woocommerce" ? source.idPrefix : [])),
      };
    },
  );
};
