import { z } from "zod";
import type { Routes } from "../../http/common/app.js";
import { identifier, pageOf } from "../../http/common/schemas.js";
import { listEndpoints, retryEndpoint, testEndpoint } from "./endpoints.js";
import { webhookEndpoint, webhooksQueued } from "./schema.js";

const tags = ["webhooks"];
const config = { access: ["admin"] } as const;
const action = { tags, params: z.object({ name: identifier }), response: { 200: webhooksQueued } };

export const webhookRoutes: Routes = (app, services) => {
  app.get(
    "/v1/webhooks",
    {
      config: { access: ["read"] },
      schema: { summary: "The endpoints, and what waits for each", tags, response: { 200: pageOf(webhookEndpoint) } },
    },
    async () => ({ items: await listEndpoints(services), nextCursor: null }),
  );
  app.post(
    "/v1/webhooks/:name/test",
    { config, schema: { summary: "Queue a test message", ...action } },
    ({ params, caller }) => testEndpoint(services, params.name, caller),
  );
  app.post(
    "/v1/webhooks/:name/retry",
    { config, schema: { summary: "Enable the endpoint, and make all its messages due now", ...action } },
    ({ params, caller }) => retryEndpoint(services, params.name, caller),
  );
};
