import { actorOf } from "../../http/common/actor.js";
import type { Routes } from "../../http/common/app.js";
import { readDestinations } from "./health.js";
import {
  alertsStatus,
  alertTest,
  alertTestRequest,
  silence,
  silenceRequest,
  unsilenced,
  unsilenceRequest,
} from "./schema.js";
import { endSilences, readSilences, silenceAlerts } from "./silences.js";
import { testAlerts } from "./test-alert.js";

const tags = ["alerts"];
const config = { access: ["admin"] } as const;

export const alertRoutes: Routes = (app, services) => {
  const { db } = services;

  app.get(
    "/v1/alerts",
    {
      config: { access: ["read"] },
      schema: { summary: "The alert destinations, and the silences in force", tags, response: { 200: alertsStatus } },
    },
    async () => ({ destinations: await readDestinations(db, services.config), silences: await readSilences(db) }),
  );

  app.post(
    "/v1/alerts/test",
    {
      config,
      schema: { summary: "Send a test alert and its end", tags, body: alertTestRequest, response: { 200: alertTest } },
    },
    ({ body, caller }) => testAlerts(services, body, caller),
  );

  app.post(
    "/v1/alerts/silence",
    {
      config,
      schema: { summary: "Hold back new alerts for a time", tags, body: silenceRequest, response: { 200: silence } },
    },
    (request) => silenceAlerts(db, request.body, actorOf(request)),
  );

  app.post(
    "/v1/alerts/unsilence",
    {
      config,
      schema: { summary: "End a silence early", tags, body: unsilenceRequest, response: { 200: unsilenced } },
    },
    (request) => endSilences(db, request.body.code, actorOf(request)),
  );
};
