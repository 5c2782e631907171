import { actorOf } from "../../http/shared/actor.js";
import type { Routes } from "../../http/shared/app.js";
import { idBefore, listQuery, pageOf } from "../../http/shared/schemas.js";
import { templateDefinitionSchema } from "../../templates/definition.js";
import { templateCategoryWarnings, withWarnings } from "../recipients/category-warnings.js";
import {
  templateParams as params,
  previewRequest,
  rollbackRequest,
  savedTemplate,
  templateDetail,
  templateListQuery,
  templatePreview,
  templateQuery,
  templateRevision,
} from "./schema.js";
import { getTemplate, listRevisions, listTemplates, preview, putTemplate, rollBackTemplate } from "./templates.js";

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
        response: { 200: pageOf(templateRevision) },
      },
    },
    ({ query, services }) => listTemplates(services.db, query.cursor ?? "", query.limit),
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
        body: templateDefinitionSchema,
        response: { 200: savedTemplate },
      },
    },
    async ({ params: { type }, body, caller, services }) =>
      withWarnings(
        await putTemplate(services.db, type, body, caller),
        templateCategoryWarnings(services.config, body.category),
      ),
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
        body: rollbackRequest,
        response: { 200: savedTemplate },
      },
    },
    ({ params: { type }, body, caller, services }) =>
      rollBackTemplate(services.db, type, body.revision, actorOf({ caller, body })),
  );
};
