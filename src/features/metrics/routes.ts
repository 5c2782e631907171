import type { Routes } from "../../http/common/app.js";
import { Metrics } from "./metrics.js";

export const metricsRoutes: Routes = (app, services) => {
  const metrics = new Metrics(services);
  app.get(
    "/metrics",
    { config: { access: ["read"] }, schema: { summary: "Metrics, in Prometheus's text format", tags: ["health"] } },
    async (_request, reply) => reply.type(metrics.contentType).send(await metrics.scrape()),
  );
};
