import { z } from "zod";
import type { Routes } from "../../http/shared/app.js";
import { idBefore, listQuery, pageOf, toPage } from "../../http/shared/schemas.js";
import { createKey, listKeys, revokeKey } from "./keys.js";
import { apiKey, keyInput, keyName, newKey } from "./schema.js";

const tags = ["keys"];
const config = { access: ["admin"] } as const;

export const keyRoutes: Routes = (app, { db }) => {
  app.post(
    "/v1/keys",
    { config, schema: { summary: "Create an API key", tags, body: keyInput, response: { 201: newKey } } },
    async ({ body, caller }, reply) => reply.code(201).send(await createKey(db, body, caller)),
  );

  app.get(
    "/v1/keys",
    { config, schema: { summary: "List API keys", tags, querystring: listQuery, response: { 200: pageOf(apiKey) } } },
    async ({ query: { cursor, limit } }) => toPage(await listKeys(db, idBefore(cursor), limit + 1), limit),
  );

  app.delete(
    "/v1/keys/:name",
    {
      config,
      schema: { summary: "Revoke an API key", tags, params: z.object({ name: keyName }), response: { 200: apiKey } },
    },
    ({ params, caller }) => revokeKey(db, params.name, caller),
  );
};
