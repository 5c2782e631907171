import type { Routes } from "../../http/shared/app.js";
import { listFailures } from "../failures/failures.js";
import { failures, failuresQuery } from "../failures/schema.js";
import { search } from "../search/search.js";
import { explain } from "./explain.js";
import { explanation, recipientParams, searchQuery, searchResult } from "./schema.js";

const tags = ["support"];
const config = { access: ["read"] } as const;

export const supportRoutes: Routes = (app, services) => {
  app.get(
    "/v1/events/:id/recipients/:rid",
    {
      config,
      schema: {
        summary: "What happened to a recipient, and what happens next",
        tags,
        params: recipientParams,
        response: { 200: explanation },
      },
    },
    ({ params }) => explain(services, params.id, params.rid),
  );

  app.get(
    "/v1/search",
    {
      config,
      schema: {
        summary: "Find recipients by an id or an address",
        tags,
        querystring: searchQuery,
        response: { 200: searchResult },
      },
    },
    ({ query }) => search(services, query),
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
