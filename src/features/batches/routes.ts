import type { Routes } from "../../http/shared/app.js";
import { pageOf } from "../../http/shared/schemas.js";
import { progress } from "../events/schema.js";
import { listBatches } from "./batches.js";
import { batchQuery } from "./schema.js";

const config = { access: ["read"], perTenant: true } as const;

export const batchRoutes: Routes = (app) => {
  app.get(
    "/v1/batches",
    {
      config,
      schema: {
        summary: "List batches with their counts, newest first",
        tags: ["batches"],
        querystring: batchQuery,
        response: { 200: pageOf(progress) },
      },
    },
    ({ query, services }) => listBatches(services.db, query),
  );
};
