import type { Routes } from "../../http/common/app.js";
import { readDeliverability, readRecentOutcomes } from "./report.js";
import { deliverability, deliverabilityQuery, outcomesQuery, recentOutcomes } from "./schema.js";

const tags = ["deliverability"];
const config = { access: ["read"], perTenant: "or_all" } as const;

export const deliverabilityRoutes: Routes = (app) => {
  app.get(
    "/v1/deliverability",
    {
      config,
      schema: {
        summary:
          "Delivered, bounced and complained emails over time, by provider, sender, template or receiving domain",
        tags,
        querystring: deliverabilityQuery,
        response: { 200: deliverability },
      },
    },
    ({ query, services }) => readDeliverability(services.db, query),
  );

  app.get(
    "/v1/outcomes",
    {
      config,
      schema: {
        summary: "How many tasks of each channel were delivered, failed or were skipped today",
        tags,
        querystring: outcomesQuery,
        response: { 200: recentOutcomes },
      },
    },
    ({ query, services }) => readRecentOutcomes(services.db, query),
  );
};
