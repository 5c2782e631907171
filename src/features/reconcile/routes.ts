import type { ReconcileConfig } from "../../config/reconcile.js";
import { actorOf } from "../../http/common/actor.js";
import type { Routes } from "../../http/common/app.js";
import { Refused } from "../../refused.js";
import { runReconcile } from "./reconcile.js";
import { dismissed, dismissRequest, reconciliation } from "./schema.js";
import { dismissMissing, readReconciliation } from "./store.js";

const tags = ["reconcile"];
const response = { 200: reconciliation };

export const reconcileRoutes: Routes = (app, services) => {
  const settings = (): ReconcileConfig => {
    if (services.config.reconcile) return services.config.reconcile;
    throw new Refused("conflict", "not_configured", "This server's configuration has no reconcile.query");
  };

  app.get(
    "/v1/reconcile",
    {
      config: { access: ["read"] },
      schema: { summary: "The payments that have no event, and how the last comparison went", tags, response },
    },
    async () => readReconciliation(services.db, settings()),
  );

  app.post(
    "/v1/reconcile/run",
    {
      config: { access: ["admin"] },
      schema: { summary: "Compare the shop's payments with the events now", tags, response },
    },
    async () => {
      await runReconcile(services, settings());
      return readReconciliation(services.db, settings());
    },
  );

  app.post(
    "/v1/reconcile/dismiss",
    {
      config: { access: ["admin"] },
      schema: {
        summary: "Stop reporting payments that are to get no receipt",
        tags,
        body: dismissRequest,
        response: { 200: dismissed },
      },
    },
    (request) => dismissMissing(services.db, request.body, actorOf(request)),
  );
};
