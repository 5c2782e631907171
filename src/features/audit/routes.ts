import type { Routes } from "../../http/shared/app.js";
import { pageOf } from "../../http/shared/schemas.js";
import { listAudit } from "./audit-log.js";
import { auditQuery, auditRecord } from "./schema.js";

export const auditRoutes: Routes = (app, { db }) => {
  app.get(
    "/v1/audit",
    {
      config: { access: ["read"] },
      schema: {
        summary: "What operators have done, newest first",
        tags: ["audit"],
        querystring: auditQuery,
        response: { 200: pageOf(auditRecord) },
      },
    },
    ({ query }) => listAudit(db, query),
  );
};
