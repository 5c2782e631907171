import { actorOf } from "../../http/common/actor.js";
import type { Routes } from "../../http/common/app.js";
import { parseOrRefuse } from "../../http/common/bulk.js";
import { approval, pageOf } from "../../http/common/schemas.js";
import { withFigures } from "../../monitoring/tenants.js";
import { wrongTenant } from "../../tenants/tenants.js";
import { beginErasure } from "./erase.js";
import { tenantInput, tenantParams, tenantQuery, tenantRecord, tenantWithFigures } from "./schema.js";
import { getTenant, listTenants, putTenant } from "./tenants.js";

const tags = ["tenants"];

export const tenantRoutes: Routes = (app) => {
  app.put(
    "/v1/tenants/:id",
    {
      config: { access: ["admin"] },
      schema: {
        summary: "Create a tenant, or replace its settings",
        tags,
        params: tenantParams,
        body: tenantInput,
        response: { 200: tenantRecord, 201: tenantRecord },
      },
    },
    async ({ params, body, caller, services }, reply) => {
      const { tenant, created } = await putTenant(services, params.id, body, caller);
      return reply.code(created ? 201 : 200).send(tenant);
    },
  );

  app.get(
    "/v1/tenants",
    {
      config: { access: ["read"] },
      schema: {
        summary: "List tenants, by id",
        tags,
        querystring: tenantQuery,
        response: { 200: pageOf(tenantWithFigures) },
      },
    },
    async ({ query, services: { db } }) => {
      const page = await listTenants(db, query.cursor ?? "", query.limit);
      return { ...page, items: await withFigures(db, page.items) };
    },
  );

  app.get(
    "/v1/tenants/:id",
    {
      config: { access: ["read"], perTenant: "or_all" },
      schema: {
        summary: "Read a tenant",
        description: "A bound key may read its own.",
        tags,
        params: tenantParams,
        response: { 200: tenantWithFigures },
      },
    },
    async ({ params, caller, services }) => {
      if (caller.tenant !== null && caller.tenant !== params.id) throw wrongTenant(caller.tenant);
      return (await withFigures(services.db, [await getTenant(services.db, params.id)]))[0];
    },
  );

  app.delete(
    "/v1/tenants/:id",
    {
      config: { access: ["admin"] },
      schema: {
        summary: "Erase a tenant and all its data",
        description:
          "It cannot be undone. The erasure goes on in steps: reading the tenant shows them, and gives 404 at the end.",
        tags,
        params: tenantParams,
        querystring: approval,
        response: { 202: tenantRecord },
      },
    },
    async ({ params, query, body, caller, services }, reply) => {
      const actor = actorOf({ caller, body: parseOrRefuse(approval, body ?? query, "body") });
      return reply.code(202).send(await beginErasure(services, params.id, actor));
    },
  );
};
