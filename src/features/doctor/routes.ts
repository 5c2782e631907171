import type { Routes } from "../../http/common/app.js";
import { pipeline, series, seriesQuery } from "./schema.js";
import { readSeries } from "./series.js";
import { readSnapshot } from "./snapshot.js";

const tags = ["pipeline"];
const config = { access: ["read"] } as const;

export const pipelineRoutes: Routes = (app, services) => {
  app.get(
    "/v1/pipeline",
    {
      config,
      schema: {
        summary: "The stages' clocks, workers, providers, the objective, and what is wrong",
        tags,
        response: { 200: pipeline },
      },
    },
    () => readSnapshot(services),
  );

  app.get(
    "/v1/pipeline/series",
    {
      config,
      schema: {
        summary: "Throughput and lag over the last hour or day",
        tags,
        querystring: seriesQuery,
        response: { 200: series },
      },
    },
    ({ query }) => readSeries(services, query),
  );
};
