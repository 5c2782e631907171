import { actorOf } from "../../http/common/actor.js";
import type { Routes } from "../../http/common/app.js";
import { approval, idParams } from "../../http/common/schemas.js";
import { batchStatus, eventStatus } from "../status/status.js";
import { cancel, cancelOutcome } from "./cancel.js";
import { cancelledBatch, cancelledEvent } from "./schema.js";

const SCOPES = [
  { scope: "event", path: "events", access: ["ingest", "support"], shape: cancelledEvent, read: eventStatus },
  { scope: "batch", path: "batches", access: ["admin"], shape: cancelledBatch, read: batchStatus },
] as const;

export const cancelRoutes: Routes = (app) => {
  for (const { scope, path, access, shape, read } of SCOPES) {
    app.post(
      `/v1/${path}/:id/cancel`,
      {
        config: { access, perTenant: true },
        schema: {
          summary: `Withdraw all of the ${scope} that has not been sent`,
          description: "It includes recipients that are not yet expanded. What may already have left settles.",
          tags: [path],
          params: idParams,
          body: approval,
          response: { 200: shape },
        },
      },
      async ({ params, body, caller, services }) => {
        // A mistyped id is refused here. Otherwise its marker would cancel an event that is later recorded under it.
        await read(services.db, params.id);
        const exact = await cancel(services, { scope, key: params.id }, actorOf({ caller, body }));
        const after = await read(services.db, params.id);
        return { ...after, cancellation: cancelOutcome(after, exact) };
      },
    );
  }
};
