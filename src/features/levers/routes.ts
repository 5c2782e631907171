import { z } from "zod";
import { actorOf } from "../../http/common/actor.js";
import type { Routes } from "../../http/common/app.js";
import { identifier, pageOf } from "../../http/common/schemas.js";
import { readOwnPauses } from "../../monitoring/pauses.js";
import { pauseInForce } from "../../monitoring/schema.js";
import { Refused } from "../../refused.js";
import { pauseSending, readLevers, resumeSending, setLimits } from "./levers.js";
import { leverResult, levers, limitsRequest, pauseRequest } from "./schema.js";
import { stillStopped } from "./still-stopped.js";

const tags = ["levers"];
const response = { 200: leverResult };

const VERBS = [
  { verb: "pause", summary: "Pause all dispatch, a channel, a provider, a tenant or a batch", apply: pauseSending },
  { verb: "resume", summary: "Lift a pause, or probe a stopped provider now", apply: resumeSending },
] as const;

export const leverRoutes: Routes = (app) => {
  app.get(
    "/v1/levers",
    {
      config: { access: ["read"] },
      schema: { summary: "The pauses and limits in force", tags, response: { 200: levers } },
    },
    ({ services }) => readLevers(services),
  );

  app.get(
    "/v1/levers/pauses",
    {
      config: { access: ["read"], perTenant: true },
      schema: { summary: "The pauses of a tenant and of its batches", tags, response: { 200: pageOf(pauseInForce) } },
    },
    async ({ services }) => ({ items: await readOwnPauses(services.db), nextCursor: null }),
  );

  for (const { verb, summary, apply } of VERBS) {
    app.post(
      `/v1/levers/${verb}`,
      {
        config: { access: ["admin"], perTenant: true },
        schema: {
          summary,
          description:
            "A batch is looked for in the request's tenant. The other scopes are the installation's, whatever the header. A bound key may name only a batch, and is answered with only its tenant's pauses.",
          tags,
          body: pauseRequest,
          response,
        },
      },
      async ({ body, caller, services }) => {
        const isBound = caller.tenant !== null;
        // This includes the scope `tenant`: a tenant that was paused for its complaints must not resume itself.
        if (isBound && body.scope !== "batch") {
          const message = `This key is bound to the tenant ${caller.tenant}, and can ${verb} only its batches`;
          throw new Refused("forbidden", "installation_only", message);
        }
        const changed = await apply(services, body, actorOf({ caller, body }));
        const state = isBound
          ? { pauses: await readOwnPauses(services.db), providers: [] }
          : await readLevers(services);
        return {
          ...state,
          changed,
          ...(verb === "resume" && { stillStopped: stillStopped(state, body, services.db.tenant) }),
        };
      },
    );
  }

  app.patch(
    "/v1/levers/limits/:provider",
    {
      config: { access: ["admin"] },
      schema: {
        summary: "Change a provider's rate, concurrency or poll budget",
        tags,
        params: z.object({ provider: identifier }),
        body: limitsRequest,
        response,
      },
    },
    async ({ params, body, caller, services }) => {
      const changed = await setLimits(services, params.provider, body, actorOf({ caller, body }));
      return { ...(await readLevers(services)), changed };
    },
  );
};
