import { z } from "zod";
import { actorOf } from "../../http/common/actor.js";
import type { Routes } from "../../http/common/app.js";
import { rowId } from "../../http/common/schemas.js";
import { recipientParams } from "../explain/schema.js";
import { task } from "../tasks/schema.js";
import { previewRedecision, redecide } from "./redecide.js";
import { replay } from "./replay.js";
import { resolveTask } from "./resolve.js";
import { redecideFilter, redecideRequest, redecision, replayRequest, replayResult, resolveRequest } from "./schema.js";

const tags = ["support"];

export const repairRoutes: Routes = (app) => {
  app.post(
    "/v1/events/:id/recipients/:rid/replay",
    {
      config: { access: ["support"], perTenant: true },
      schema: {
        summary: "Send one closed task again",
        description: "A refusal is a 409 whose code is the cause, and which lists every check.",
        tags,
        params: recipientParams,
        body: replayRequest,
        response: { 200: replayResult },
      },
    },
    (request) =>
      replay(
        request.services,
        { eventId: request.params.id, recipientId: request.params.rid },
        request.body,
        actorOf(request),
      ),
  );

  app.post(
    "/v1/tasks/:id/resolve",
    {
      config: { access: ["support"], perTenant: true },
      schema: {
        summary: "Settle an uncertain task",
        tags,
        params: z.object({ id: rowId }),
        body: resolveRequest,
        response: { 200: task },
      },
    },
    (request) => resolveTask(request.services, request.params.id, request.body, actorOf(request)),
  );

  app.post(
    "/v1/redecide/preview",
    {
      config: { access: ["admin"], perTenant: true },
      schema: {
        summary: "Show what deciding again would do to tasks that never had an attempt",
        tags,
        body: redecideFilter,
        response: { 200: redecision },
      },
    },
    ({ services, body }) => previewRedecision(services, body),
  );

  app.post(
    "/v1/redecide",
    {
      config: { access: ["admin"], perTenant: true },
      schema: { summary: "Decide again, as previewed", tags, body: redecideRequest, response: { 200: redecision } },
    },
    (request) => redecide(request.services, request.body, actorOf(request)),
  );
};
