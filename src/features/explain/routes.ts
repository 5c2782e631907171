import type { Routes } from "../../http/common/app.js";
import { explain } from "./explain.js";
import { explanation, recipientParams } from "./schema.js";

const tags = ["support"];
const config = { access: ["read"] } as const;

export const supportRoutes: Routes = (app) => {
  app.get(
    "/v1/events/:id/recipients/:rid",
    {
      config: { ...config, perTenant: true },
      schema: {
        summary: "What happened to a recipient, and what happens next",
        tags,
        params: recipientParams,
        response: { 200: explanation },
      },
    },
    ({ services, params, caller }) => explain(services, params.id, params.rid, { isBoundKey: caller.tenant !== null }),
  );
};
