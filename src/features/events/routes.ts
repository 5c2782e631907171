import { z } from "zod";
import { MEGABYTE, type Routes } from "../../http/common/app.js";
import { idParams, MAX_BULK_ITEMS } from "../../http/common/schemas.js";
import { addAudience, sealEvent } from "../../pipeline/record/audience.js";
import { EventGatherer } from "../../pipeline/record/gather.js";
import { recordEvents } from "../../pipeline/record/record.js";
import { Refused } from "../../refused.js";
import { wrongTenant } from "../../tenants/tenants.js";
import { recipientInput } from "../recipients/schema.js";
import { eventStatus as readEventStatus } from "../status/status.js";
import { traceRecording } from "../tracing/recording.js";
import { dryRunEvent } from "./dry-run.js";
import { missingEvents } from "./missing.js";
import {
  audienceResult,
  bulkEvents,
  bulkQuery,
  eventInput,
  eventStatus,
  missingEventsRequest,
  type RecordResult,
  recordOrDryRun,
  recordQuery,
  recordResult,
} from "./schema.js";

const tags = ["events"];
const MAX_AUDIENCE_PART = 10_000;

export const eventRoutes: Routes = (app, { db }) => {
  const gatherer = new EventGatherer(db);
  app.post(
    "/v1/events",
    {
      bodyLimit: 8 * MEGABYTE,
      config: { access: ["ingest"], perTenant: true, checksOwnBody: true, documentedBody: eventInput },
      schema: {
        summary: "Record an event",
        description:
          "202 for a new event, 200 for a repeat, and 409 for the same id with other content. A dry run answers 200.",
        tags,
        querystring: recordQuery,
        response: { 200: recordOrDryRun, 202: recordResult },
      },
    },
    async ({ body, query, headers, caller, namedTenant, services }, reply) => {
      const options = { ownTenantOnly: namedTenant !== undefined, checkData: true, gatherer };
      const record = (events: unknown[]): Promise<RecordResult[]> => recordEvents(services, events, options);
      const result = query.dryRun
        ? await dryRunEvent(services, body ?? null, options)
        : ((await traceRecording(headers.traceparent, [body ?? null], record))[0] as RecordResult);
      const { status, id, field, problem, senders } = result;
      if (field === "tenant" && caller.tenant !== null) throw wrongTenant(caller.tenant, { id, senders });
      if (status === "invalid" || status === "conflict") {
        throw new Refused(status, status, `${field}: ${problem}`, { id, field, senders });
      }
      return reply.code(status === "created" && !query.dryRun ? 202 : 200).send(result);
    },
  );

  app.post(
    "/v1/events/bulk",
    {
      bodyLimit: 16 * MEGABYTE,
      config: {
        access: ["ingest"],
        perTenant: true,
        checksOwnBody: true,
        documentedBody: z.object({ events: z.array(eventInput).max(MAX_BULK_ITEMS) }),
      },
      schema: {
        summary: "Record up to 1,000 events, with a result for each",
        tags,
        querystring: bulkQuery,
        body: bulkEvents,
        response: { 200: z.object({ items: z.array(recordResult) }) },
      },
      // The results come from SQL in just this shape, so a thousand of them need not be checked and copied.
      serializerCompiler: () => JSON.stringify,
    },
    async ({ body, headers, namedTenant, services }) => ({
      items: await traceRecording(headers.traceparent, body.events, (events) =>
        recordEvents(services, events, { ownTenantOnly: namedTenant !== undefined, checkData: true }),
      ),
    }),
  );

  app.post(
    "/v1/events/missing",
    {
      config: { access: ["ingest", "read"], perTenant: true },
      schema: {
        summary: "Which of up to 1,000 event ids have not been recorded",
        tags,
        body: missingEventsRequest,
        response: { 200: z.object({ missing: z.array(z.string()) }) },
      },
    },
    async ({ body, services }) => ({ missing: await missingEvents(services.db, body.ids) }),
  );

  app.post(
    "/v1/events/:id/recipients",
    {
      bodyLimit: 8 * MEGABYTE,
      config: {
        access: ["ingest"],
        perTenant: true,
        documentedBody: z.object({ recipients: z.array(recipientInput).max(MAX_AUDIENCE_PART) }),
      },
      schema: {
        summary: "Add up to 10,000 recipients to an open event",
        tags,
        params: idParams,
        body: z.strictObject({ recipients: z.array(z.unknown()).max(MAX_AUDIENCE_PART) }),
        response: { 200: audienceResult },
      },
    },
    ({ params, body, services }) => addAudience(services, params.id, body.recipients),
  );

  app.post(
    "/v1/events/:id/seal",
    {
      config: { access: ["ingest"], perTenant: true },
      schema: { summary: "Close an open event's audience", tags, params: idParams, response: { 200: eventStatus } },
    },
    async ({ params, services }) => {
      await sealEvent(services.db, params.id);
      return readEventStatus(services.db, params.id);
    },
  );
};
