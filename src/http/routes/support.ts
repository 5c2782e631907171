import { explanation, recipientParams, searchQuery, searchResult } from "../../api/explain.js";
import { failures, failuresQuery } from "../../api/failures.js";
import { explain } from "../../operations/explain/explain.js";
import { search } from "../../operations/explain/search.js";
import { listFailures } from "../../operations/failures.js";
import type { Routes } from "../app.js";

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
