import { z } from "zod";
import { MEGABYTE, type Routes } from "../../http/common/app.js";
import { pageOf } from "../../http/common/schemas.js";
import { listShadowed, matchMessages } from "./decisions.js";
import { decision, match, matchRequest, shadowedQuery } from "./schema.js";

const tags = ["rollout"];
const config = { access: ["read"], perTenant: true } as const;

export const compareRoutes: Routes = (app) => {
  app.post(
    "/v1/rollout/match",
    {
      config,
      bodyLimit: 4 * MEGABYTE,
      schema: {
        summary: "Find the decision for each of the old sender's messages",
        tags,
        body: matchRequest,
        response: { 200: z.object({ items: z.array(match) }) },
      },
    },
    async ({ body, services }) => ({ items: await matchMessages(services, body) }),
  );
  app.get(
    "/v1/rollout/shadowed",
    {
      config,
      schema: {
        summary: "List the messages that were left to the old sender",
        description: "A page may be empty and still have a nextCursor.",
        tags,
        querystring: shadowedQuery,
        response: { 200: pageOf(decision) },
      },
    },
    ({ query, services }) => listShadowed(services, query),
  );
};
