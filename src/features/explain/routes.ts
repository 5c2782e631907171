import type { Routes } from "../../http/shared/app.js";
import { listFailures } from "../failures/failures.js";
import { failures, failuresQuery } from "../failures/schema.js";
import { explain } from "./explain.js";
import { explanation, recipientParams } from "./schema.js";

const tags = ["support"];
const config = { access: ["read"] } as const;

export const supportRoutes: Routes = (app, services) => {
  app.get(
    "/v1/events/:id/recipients/:rid",
    {
      config: { ...config, perTenant: true },
      schema: {
        summary: "What happened to a recipient, and what happens next",
        tags,
        params: recipientParams,
        response: { 200: explanation },
      },
    },
    ({ services, params }) => explain(services, params.id, params.rid),
  );

  app.get(
    "/v1/failures",
    {
      config,
      schema: {
        summary: "Failed and troubled tasks, grouped by reason",
        tags,
        querystring: failuresQuery,
        response: { 200: failures },
      },
    },
    ({ query }) => listFailures(services, { ...query, skipped: query.skipped === "true" }),
  );
};
