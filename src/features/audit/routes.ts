import { DEFAULT_TENANT } from "../../db/database.js";
import type { Routes } from "../../http/common/app.js";
import { pageOf } from "../../http/common/schemas.js";
import { listAudit } from "./audit-log.js";
import { auditQuery, auditRecord } from "./schema.js";

export const auditRoutes: Routes = (app) => {
  app.get(
    "/v1/audit",
    {
      config: { access: ["read"], perTenant: "or_all" },
      schema: {
        summary: "What operators have done, newest first",
        description:
          "For a key that is not bound, the default tenant's log includes the entries about the whole installation.",
        tags: ["audit"],
        querystring: auditQuery,
        response: { 200: pageOf(auditRecord) },
      },
    },
    ({ query, caller, tenant, services }) =>
      listAudit(services.db, query, { withInstallation: caller.tenant === null && tenant === DEFAULT_TENANT }),
  );
};
