import type { Routes } from "../../http/common/app.js";
import { pageOf } from "../../http/common/schemas.js";
import { listBatches } from "./batches.js";
import { batchQuery, listedBatch } from "./schema.js";

const config = { access: ["read"], perTenant: "or_all" } as const;

export const batchRoutes: Routes = (app) => {
  app.get(
    "/v1/batches",
    {
      config,
      schema: {
        summary: "List batches with their counts, newest first",
        tags: ["batches"],
        querystring: batchQuery,
        response: { 200: pageOf(listedBatch) },
      },
    },
    ({ query, services }) => listBatches(services.db, query),
  );
};
