import type { Routes } from "../../http/common/app.js";
import { listFailures } from "./failures.js";
import { failures, failuresQuery } from "./schema.js";

export const failureRoutes: Routes = (app) => {
  app.get(
    "/v1/failures",
    {
      config: { access: ["read"], perTenant: "or_all" },
      schema: {
        summary: "Failed and troubled tasks, grouped by reason",
        tags: ["support"],
        querystring: failuresQuery,
        response: { 200: failures },
      },
    },
    ({ query, services }) => listFailures(services, { ...query, skipped: query.skipped === "true" }),
  );
};
