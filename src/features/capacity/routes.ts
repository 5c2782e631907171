import type { Routes } from "../../http/common/app.js";
import { proposeCapacity } from "./capacity.js";
import { capacity, capacityQuery } from "./schema.js";

export const capacityRoutes: Routes = (app, services) => {
  app.get(
    "/v1/pipeline/capacity",
    {
      config: { access: ["read"] },
      schema: {
        summary: "Warning thresholds and poll budgets, proposed from measurements",
        tags: ["pipeline"],
        querystring: capacityQuery,
        response: { 200: capacity },
      },
    },
    ({ query }) => proposeCapacity(services, query),
  );
};
