import type { Routes } from "../../http/common/app.js";
import { searchQuery, searchResult } from "./schema.js";
import { search } from "./search.js";

export const searchRoutes: Routes = (app) => {
  app.get(
    "/v1/search",
    {
      config: { access: ["read"], perTenant: "or_all" },
      schema: {
        summary: "Find recipients by an id or an address",
        tags: ["support"],
        querystring: searchQuery,
        response: { 200: searchResult },
      },
    },
    ({ services, query }) => search(services, query),
  );
};
