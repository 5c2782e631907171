import type { Routes } from "../../http/shared/app.js";
import { defaults } from "./schema.js";

export const defaultsRoutes: Routes = (app, { config }) => {
  app.get(
    "/v1/defaults",
    {
      config: { access: ["ingest", "read"] },
      schema: {
        summary: "What the server assumes, for clients that check their input first",
        tags: ["recipients"],
        response: { 200: defaults },
      },
    },
    () => ({
      region: config.channels.sms?.defaultRegion ?? null,
      streams: [...new Set(Object.values(config.categories).flatMap(({ stream }) => stream ?? []))],
      stripeReceiptsFor: config.sources.stripe?.receiptsFor ?? null,
    }),
  );
};
