import { z } from "zod";
import { actorOf } from "../../http/shared/actor.js";
import type { Routes } from "../../http/shared/app.js";
import { identifier } from "../../http/shared/schemas.js";
import { pauseSending, readLevers, resumeSending, setLimits } from "./levers.js";
import { leverResult, levers, limitsRequest, pauseRequest } from "./schema.js";

const tags = ["levers"];
const config = { access: ["admin"] } as const;
const response = { 200: leverResult };

export const leverRoutes: Routes = (app, services) => {
  app.get(
    "/v1/levers",
    {
      config: { access: ["read"] },
      schema: { summary: "The pauses and limits in force", tags, response: { 200: levers } },
    },
    () => readLevers(services.db, services),
  );

  app.post(
    "/v1/levers/pause",
    {
      config,
      schema: { summary: "Pause all dispatch, a channel, a provider or a batch", tags, body: pauseRequest, response },
    },
    (request) => pauseSending(services, request.body, actorOf(request)),
  );

  app.post(
    "/v1/levers/resume",
    {
      config,
      schema: { summary: "Lift a pause, or probe a stopped provider now", tags, body: pauseRequest, response },
    },
    (request) => resumeSending(services, request.body, actorOf(request)),
  );

  app.patch(
    "/v1/levers/limits/:provider",
    {
      config,
      schema: {
        summary: "Change a provider's rate, concurrency or poll budget",
        tags,
        params: z.object({ provider: identifier }),
        body: limitsRequest,
        response,
      },
    },
    (request) => setLimits(services, request.params.provider, request.body, actorOf(request)),
  );
};
