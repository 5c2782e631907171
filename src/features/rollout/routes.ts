import { DEFAULT_TENANT } from "../../db/database.js";
import { actorOf } from "../../http/common/actor.js";
import type { Routes } from "../../http/common/app.js";
import { approval } from "../../http/common/schemas.js";
import { finishRollout, readRollout, removeRule, setRule, startShadow } from "./rules.js";
import { rollout, rolloutRemoval, rolloutRuleInput } from "./schema.js";

const tags = ["rollout"];
const read = { access: ["read"] } as const;
const config = { access: ["admin"] } as const;
const response = { 200: rollout };

export const rolloutRoutes: Routes = (app, services) => {
  app.get("/v1/rollout", { config: read, schema: { summary: "Who sends what", tags, response } }, () =>
    readRollout(services.db.forTenant(DEFAULT_TENANT), services),
  );
  app.put(
    "/v1/rollout/rules",
    { config, schema: { summary: "Set Counterfoil's share of some events", tags, body: rolloutRuleInput, response } },
    (request) => setRule(services, request.body, actorOf(request)),
  );
  app.delete(
    "/v1/rollout/rules",
    { config, schema: { summary: "Remove a rule", tags, querystring: rolloutRemoval, response } },
    ({ caller, query }) => removeRule(services, query, actorOf({ caller, body: query })),
  );
  app.post(
    "/v1/rollout/shadow",
    { config, schema: { summary: "Leave everything to the old sender", tags, body: approval, response } },
    (request) => startShadow(services, actorOf(request)),
  );
  app.post(
    "/v1/rollout/finish",
    { config, schema: { summary: "Remove every rule, and send everything", tags, body: approval, response } },
    (request) => finishRollout(services, actorOf(request)),
  );
};
