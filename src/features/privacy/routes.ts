import { actorOf } from "../../http/common/actor.js";
import type { Routes } from "../../http/common/app.js";
import { idParams } from "../../http/common/schemas.js";
import { eraseRecipient } from "./erase.js";
import { exportRecipient } from "./export.js";
import { eraseRequest, erasure, recipientExport } from "./schema.js";

const tags = ["recipients"];

export const privacyRoutes: Routes = (app) => {
  app.get(
    "/v1/recipients/:id/export",
    {
      config: { access: ["support"], perTenant: true, isDownload: true },
      schema: {
        summary: "Everything that is kept about one recipient",
        tags,
        params: idParams,
        response: { 200: recipientExport },
      },
    },
    ({ services, params, caller }, reply) => {
      reply.header("cache-control", "no-store");
      return exportRecipient(services, params.id, caller);
    },
  );

  app.post(
    "/v1/recipients/:id/erase",
    {
      config: { access: ["support"], perTenant: true },
      schema: {
        summary: "Cancel a recipient's open work, and remove their name, addresses and messages",
        description: "Counts, suppressions, opt-outs and event ids stay. It cannot be undone.",
        tags,
        params: idParams,
        body: eraseRequest,
        response: { 200: erasure },
      },
    },
    (request) => eraseRecipient(request.services, request.params.id, actorOf(request), request.body.dryRun ?? false),
  );
};
