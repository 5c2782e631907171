import { z } from "zod";
import { actorOf } from "../../http/common/actor.js";
import { MEGABYTE, type Routes } from "../../http/common/app.js";
import { eachAlone, parseOrRefuse } from "../../http/common/bulk.js";
import { MAX_BULK_ITEMS, pageOf } from "../../http/common/schemas.js";
import { invalid } from "../../refused.js";
import { itemResults } from "../recipients/schema.js";
import {
  bulkSuppressions,
  liftRequest,
  liftResult,
  suppression,
  suppressionInput,
  suppressionQuery,
} from "./schema.js";
import { addSuppressions, liftSuppressions, listSuppressions, suppressionFrom } from "./suppressions.js";

const tags = ["suppressions"];

export const suppressionRoutes: Routes = (app) => {
  app.get(
    "/v1/suppressions",
    {
      config: { access: ["read"], perTenant: "or_all" },
      schema: {
        summary: "List the suppressions in force, newest first",
        tags,
        querystring: suppressionQuery,
        response: { 200: pageOf(suppression) },
      },
    },
    ({ services, query, caller }) => listSuppressions(services, query, caller),
  );

  app.post(
    "/v1/suppressions",
    {
      config: { access: ["support"], perTenant: true },
      schema: {
        summary: "Suppress an address",
        tags,
        body: suppressionInput,
        response: { 200: suppression, 201: suppression },
      },
    },
    async ({ services, body, caller }, reply) => {
      const wanted = suppressionFrom(body, services.config, services.db.tenant, caller);
      const [created] = await addSuppressions(services, [wanted], caller);
      const query = { address: body.address, reason: wanted.reason, limit: MAX_BULK_ITEMS };
      const { items } = await listSuppressions(services, query, caller);
      const stored = items.find(({ stream }) => (stream ?? "") === wanted.stream);
      if (!stored) throw invalid("expiresAt", "has already passed");
      return reply.code(created ? 201 : 200).send(stored);
    },
  );

  app.post(
    "/v1/suppressions/bulk",
    {
      bodyLimit: 4 * MEGABYTE,
      config: {
        access: ["support"],
        perTenant: true,
        checksOwnBody: true,
        documentedBody: z.object({ suppressions: z.array(suppressionInput).max(MAX_BULK_ITEMS) }),
      },
      schema: {
        summary: "Suppress up to 1,000 addresses",
        tags,
        body: bulkSuppressions,
        response: { 200: itemResults },
      },
    },
    ({ services, body, caller }) =>
      eachAlone(
        body.suppressions,
        (item) =>
          suppressionFrom(
            parseOrRefuse(suppressionInput, item, "suppression"),
            services.config,
            services.db.tenant,
            caller,
          ),
        async (wanted) =>
          (await addSuppressions(services, wanted, caller)).map((added) => (added ? "created" : "unchanged")),
      ),
  );

  app.delete(
    "/v1/suppressions",
    {
      config: { access: ["support"], perTenant: true },
      schema: {
        summary: "Lift an address's suppressions, here and at the providers",
        description: "The fields go in a JSON body, or in the query for clients that cannot send one with DELETE.",
        tags,
        querystring: liftRequest.partial(),
        response: { 200: liftResult },
      },
    },
    async ({ services, body, query, caller }) => {
      const request = parseOrRefuse(liftRequest, body ?? query, "body");
      return liftSuppressions(services, request, actorOf({ caller, body: request }), {
        isBoundKey: caller.tenant !== null,
      });
    },
  );
};
