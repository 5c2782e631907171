import { batchQuery } from "../../api/batches.js";
import { pageOf } from "../../api/common.js";
import { progress } from "../../api/events.js";
import { listBatches } from "../../operations/batch-list.js";
import type { Routes } from "../app.js";

const config = { access: ["read"] } as const;

export const batchRoutes: Routes = (app, { db }) => {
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
    ({ query }) => listBatches(db, query),
  );
};
