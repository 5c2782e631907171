import type { Routes } from "../../http/common/app.js";
import { idParams } from "../../http/common/schemas.js";
import { eventStatus as eventStatusShape, progress } from "../events/schema.js";
import { batchStatus, eventStatus } from "./status.js";

const SCOPES = [
  { scope: "event", path: "events", shape: eventStatusShape, read: eventStatus },
  { scope: "batch", path: "batches", shape: progress, read: batchStatus },
] as const;

export const progressRoutes: Routes = (app) => {
  for (const { scope, path, shape, read } of SCOPES) {
    app.get(
      `/v1/${path}/:id`,
      {
        config: { access: ["ingest", "read"], perTenant: true },
        schema: {
          summary: `Count the ${scope}'s tasks by state`,
          tags: [path],
          params: idParams,
          response: { 200: shape },
        },
      },
      ({ params, services }) => read(services.db, params.id),
    );
  }
};
