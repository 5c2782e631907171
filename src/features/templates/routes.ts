import { z } from "zod";
import { actorOf } from "../../http/common/actor.js";
import type { Routes } from "../../http/common/app.js";
import { idBefore, listQuery, pageOf } from "../../http/common/schemas.js";
import { digestWarnings } from "../../messages/digests.js";
import { templateDefinitionSchema } from "../../templates/definition.js";
import { templateCategoryWarnings, withWarnings } from "../recipients/category-warnings.js";
import { shareWarnings } from "../rollout/rules.js";
import { backtestDraft } from "./backtest.js";
import { diffRevisions } from "./diff.js";
import { readDraft } from "./draft.js";
import { listTemplateFailures, markFailing } from "./failing.js";
import { inspectTemplate } from "./inspect.js";
import { putTemplate, rollBackTemplate } from "./save.js";
import {
  backtest,
  backtestRequest,
  diffQuery,
  inspectRequest,
  templateParams as params,
  previewRequest,
  restoreQuery,
  rollbackRequest,
  savedTemplate,
  saveQuery,
  starter,
  starterDetail,
  templateDetail,
  templateDiff,
  templateFailures,
  templateInspection,
  templateListQuery,
  templatePreview,
  templateQuery,
  templateRevision,
  templateSummary,
  testSend,
  testSendRequest,
} from "./schema.js";
import { getStarter, listStarters } from "./starters.js";
import { getTemplate, listRevisions, listTemplates, preview } from "./templates.js";
import { sendTest } from "./test-send.js";

const tags = ["templates"];
const readers = { access: ["read"], perTenant: true } as const;
const admins = { access: ["admin"], perTenant: true } as const;

export const templateRoutes: Routes = (app) => {
  app.get(
    "/v1/templates",
    {
      config: readers,
      schema: {
        summary: "List the latest revision of each template, by type",
        tags,
        querystring: templateListQuery,
        response: { 200: pageOf(templateSummary) },
      },
    },
    async ({ query, services }) => {
      const { items, nextCursor } = await listTemplates(services.db, query.cursor ?? "", query.limit);
      return { items: await markFailing(services, items), nextCursor };
    },
  );

  app.get(
    "/v1/templates/:type",
    {
      config: readers,
      schema: {
        summary: "Read one revision of a template",
        tags,
        params,
        querystring: templateQuery,
        response: { 200: templateDetail },
      },
    },
    ({ params: { type }, query, services }) => getTemplate(services, type, query.revision),
  );

  app.get(
    "/v1/templates/:type/revisions",
    {
      config: readers,
      schema: {
        summary: "List a template's revisions, newest first",
        tags,
        params,
        querystring: listQuery,
        response: { 200: pageOf(templateRevision) },
      },
    },
    ({ params: { type }, query, services }) => listRevisions(services.db, type, idBefore(query.cursor), query.limit),
  );

  app.put(
    "/v1/templates/:type",
    {
      config: admins,
      schema: {
        summary: "Store a template as a new revision, unless it is the same as the latest",
        tags,
        params,
        querystring: saveQuery,
        body: templateDefinitionSchema,
        response: { 200: savedTemplate },
      },
    },
    async ({ params: { type }, query, body, caller, services }) =>
      withWarnings(await putTemplate(services, type, body, query, caller), [
        ...templateCategoryWarnings(services.config, body.category),
        ...digestWarnings(services.config, body),
      ]),
  );

  app.post(
    "/v1/templates/:type/preview",
    {
      config: readers,
      schema: {
        summary: "Render a stored revision or a draft with sample data, storing and sending nothing",
        tags,
        params,
        body: previewRequest,
        response: { 200: templatePreview },
      },
    },
    ({ params: { type }, body, services }) => preview(services, type, body),
  );

  app.post(
    "/v1/templates/:type/rollback",
    {
      config: admins,
      schema: {
        summary: "Store a copy of an earlier revision as the latest",
        description: "Events that are already recorded keep the revision that they have.",
        tags,
        params,
        querystring: restoreQuery,
        body: rollbackRequest,
        response: { 200: savedTemplate },
      },
    },
    ({ params: { type }, query, body, caller, services }) =>
      rollBackTemplate(services, type, body.revision, query, actorOf({ caller, body })),
  );

  app.post(
    "/v1/templates/:type/inspect",
    {
      config: readers,
      schema: {
        summary: "Give a draft's problems, variables and phrases, for an editor",
        description: "A broken draft is answered with its problems, and not refused. No real event is read.",
        tags,
        params,
        body: inspectRequest,
        response: { 200: templateInspection },
      },
    },
    ({ params: { type }, body, services }) => inspectTemplate(services, type, body),
  );

  app.post(
    "/v1/templates/:type/backtest",
    {
      config: admins,
      schema: {
        summary: "Try a draft on its samples and on the latest real events of its type",
        description: "Stores and sends nothing. Events of a sensitive category are not read.",
        tags,
        params,
        body: backtestRequest,
        response: { 200: backtest },
      },
    },
    async ({ params: { type }, body, services }) => {
      const result = await backtestDraft(services, await readDraft(services.db, type, body), body.limit);
      const inUse = result.comparedWith ?? 0;
      return withWarnings(result, await shareWarnings(services, type, inUse, inUse + 1));
    },
  );

  app.post(
    "/v1/templates/:type/test",
    {
      config: admins,
      schema: {
        summary: "Send a sample to an address, marked as a test",
        description: "It is a real message, which obeys the guard and suppressions, and is left out of the objective.",
        tags,
        params,
        body: testSendRequest,
        response: { 202: testSend },
      },
    },
    async ({ params: { type }, body, caller, services }, reply) =>
      reply.code(202).send(await sendTest(services, type, body, caller)),
  );

  app.get(
    "/v1/templates/:type/diff",
    {
      config: readers,
      schema: {
        summary: "Compare two revisions of a template",
        tags,
        params,
        querystring: diffQuery,
        response: { 200: templateDiff },
      },
    },
    ({ params: { type }, query, services }) => diffRevisions(services.db, type, query.from, query.to),
  );

  app.get(
    "/v1/templates/:type/failures",
    {
      config: readers,
      schema: {
        summary: "Count the tasks that a template's revisions could not render",
        tags,
        params,
        response: { 200: templateFailures },
      },
    },
    ({ params: { type }, services }) => listTemplateFailures(services.db, type),
  );

  app.get(
    "/v1/starters",
    {
      config: readers,
      schema: {
        summary: "List the templates to start from",
        tags,
        response: { 200: z.object({ items: z.array(starter) }) },
      },
    },
    async ({ services }) => ({ items: await listStarters(services) }),
  );

  app.get(
    "/v1/starters/:type",
    {
      config: readers,
      schema: {
        summary: "Read a starter, whose definition can be stored as a template",
        tags,
        params,
        response: { 200: starterDetail },
      },
    },
    ({ params: { type }, services }) => getStarter(services, type),
  );
};
