import { DEFAULT_TENANT } from "../../db/database.js";
import type { Routes } from "../../http/shared/app.js";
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
    ({ services: { config, db } }) => ({
      region: config.channels.sms?.defaultRegion ?? null,
      streams: [...new Set(Object.values(config.categories).flatMap(({ stream }) => stream ?? []))],
      // The Stripe source records for the default tenant only, so it has no bearing on the event ids of any other.
      stripeReceiptsFor: db.tenant === DEFAULT_TENANT ? (config.sources.stripe?.receiptsFor ?? null) : null,
    }),
  );
};
