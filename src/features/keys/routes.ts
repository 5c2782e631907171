import { z } from "zod";
import { ALL_TENANTS } from "../../db/database.js";
import type { Routes } from "../../http/common/app.js";
import { idBefore, listQuery, pageOf, toPage } from "../../http/common/schemas.js";
import { invalid } from "../../refused.js";
import { wrongTenant } from "../../tenants/tenants.js";
import { createKey, listKeys, revokeKey } from "./keys.js";
import { apiKey, createKeyQuery, keyInput, keyName, newKey, revokeKeyQuery } from "./schema.js";

const tags = ["keys"];
const config = { access: ["admin"], perTenant: true } as const;

export const keyRoutes: Routes = (app) => {
  app.post(
    "/v1/keys",
    {
      config,
      schema: {
        summary: "Create an API key",
        tags,
        querystring: createKeyQuery,
        body: keyInput,
        response: { 201: newKey },
      },
    },
    async ({ body, query, caller, namedTenant, services }, reply) => {
      const tenant = body.tenant ?? namedTenant;
      if (namedTenant !== undefined && tenant !== namedTenant) {
        throw caller.tenant
          ? wrongTenant(caller.tenant)
          : invalid("tenant", "differs from the header Counterfoil-Tenant");
      }
      return reply.code(201).send(await createKey(services.db, { ...body, tenant }, caller, query.requestId));
    },
  );

  app.get(
    "/v1/keys",
    {
      config: { ...config, perTenant: "or_all" },
      schema: {
        summary: "List API keys",
        description: "Every key, unless a tenant is named.",
        tags,
        querystring: listQuery,
        response: { 200: pageOf(apiKey) },
      },
    },
    async ({ query: { cursor, limit }, namedTenant, services }) => {
      const tenant = namedTenant === ALL_TENANTS ? undefined : namedTenant;
      return toPage(await listKeys(services.db, tenant, idBefore(cursor), limit + 1), limit);
    },
  );

  app.delete(
    "/v1/keys/:name",
    {
      config,
      schema: {
        summary: "Revoke an API key",
        description:
          "A key of the whole installation, unless a tenant is named. 409 for the last admin key, unless forced.",
        tags,
        querystring: revokeKeyQuery,
        params: z.object({ name: keyName }),
        response: { 200: apiKey },
      },
    },
    ({ params, query, caller, namedTenant, services }) =>
      revokeKey(services, { tenant: namedTenant, name: params.name, force: query.force }, caller),
  );
};
