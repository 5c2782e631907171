import type { z } from "zod";
import type { Database } from "../../db/database.js";
import { actorOf } from "../../http/shared/actor.js";
import type { Routes } from "../../http/shared/app.js";
import { approval, idParams } from "../../http/shared/schemas.js";
import { cancel, cancelOutcome } from "../cancel/cancel.js";
import { type CancelledBatch, cancelledBatch, cancelledEvent } from "../cancel/schema.js";
import { eventStatus, type Progress, progress } from "../events/schema.js";
import { batchStatus, eventStatus as readEventStatus } from "./status.js";

interface Counted {
  scope: "event" | "batch";
  path: string;
  status: z.ZodType<Progress>;
  cancelled: z.ZodType<CancelledBatch>;
  read: (db: Database, id: string) => Promise<Progress>;
}

const COUNTED: Counted[] = [
  { scope: "event", path: "events", status: eventStatus, cancelled: cancelledEvent, read: readEventStatus },
  { scope: "batch", path: "batches", status: progress, cancelled: cancelledBatch, read: batchStatus },
];

export const progressRoutes: Routes = (app, services) => {
  for (const { scope, path, status, cancelled, read } of COUNTED) {
    const common = { tags: [path], params: idParams, response: { 200: status } };
    app.get(
      `/v1/${path}/:id`,
      { config: { access: ["ingest", "read"] }, schema: { ...common, summary: `Count the ${scope}'s tasks by state` } },
      ({ params }) => read(services.db, params.id),
    );

    app.post(
      `/v1/${path}/:id/cancel`,
      {
        config: { access: scope === "event" ? ["ingest", "support"] : ["admin"] },
        schema: {
          ...common,
          summary: `Withdraw all of the ${scope} that has not been sent`,
          description: "It includes recipients that are not yet expanded. What may already have left settles.",
          body: approval,
          response: { 200: cancelled },
        },
      },
      async ({ params, body, caller }) => {
        // A mistyped id is refused, and leaves no marker for a later event to meet.
        await read(services.db, params.id);
        const exact = await cancel(services, { scope, key: params.id }, actorOf({ caller, body }));
        const after = await read(services.db, params.id);
        return { ...after, cancellation: cancelOutcome(after, exact) };
      },
    );
  }
};
