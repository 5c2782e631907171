import type { Routes } from "../../http/common/app.js";
import { idParams, pageOf } from "../../http/common/schemas.js";
import { deleteBrand, getBrand, listBrands, putBrand } from "./brands.js";
import { previewBrand } from "./preview.js";
import { brandInput, brandPreview, brandPreviewRequest, brandQuery, brandRecord } from "./schema.js";

const tags = ["brands"];
const read = { access: ["read"], perTenant: true } as const;
const admin = { access: ["admin"], perTenant: true } as const;

export const brandRoutes: Routes = (app) => {
  app.put(
    "/v1/brands/:id",
    {
      config: admin,
      schema: {
        summary: "Create a brand, or replace its fields",
        description: "A sender that the installation's admin stores here is thereby given to the tenant.",
        tags,
        params: idParams,
        body: brandInput,
        response: { 200: brandRecord, 201: brandRecord },
      },
    },
    async ({ params, body, caller, services }, reply) => {
      const { brand, created } = await putBrand(services, params.id, body, caller);
      return reply.code(created ? 201 : 200).send(brand);
    },
  );

  app.get(
    "/v1/brands",
    {
      config: read,
      schema: { summary: "List brands, by id", tags, querystring: brandQuery, response: { 200: pageOf(brandRecord) } },
    },
    ({ query, services }) => listBrands(services, query.cursor ?? "", query.limit),
  );

  app.get(
    "/v1/brands/:id",
    { config: read, schema: { summary: "Read a brand", tags, params: idParams, response: { 200: brandRecord } } },
    ({ params, services }) => getBrand(services, params.id),
  );

  app.delete(
    "/v1/brands/:id",
    {
      config: admin,
      schema: {
        summary: "Delete a brand",
        description: "Events that name it fail as unknown_brand. The brand default goes back to how it began.",
        tags,
        params: idParams,
        response: { 200: brandRecord },
      },
    },
    ({ params, caller, services }) => deleteBrand(services, params.id, caller),
  );

  app.post(
    "/v1/brands/preview",
    {
      config: read,
      schema: {
        summary: "Render the receipt's sample with a draft brand",
        tags,
        body: brandPreviewRequest,
        response: { 200: brandPreview },
      },
    },
    ({ body, services }) => previewBrand(services, body),
  );
};
