import swagger from "@fastify/swagger";
import { jsonSchemaTransform } from "fastify-type-provider-zod";
import { z } from "zod";
import { SCOPES } from "../features/keys/schema.js";
import { VERSION } from "../version.js";
import { mayCall, TENANT_HEADER } from "./access.js";
import type { App } from "./common/app.js";
import { problem } from "./common/schemas.js";
import { bodyNameOf, type Direction, NamedSchemas, operationIdOf } from "./openapi-names.js";

declare module "fastify" {
  interface FastifyContextConfig {
    /** What the document shows as the body, where the route's own schema is looser. */
    documentedBody?: z.ZodType;
  }
}

const PROBLEM_RESPONSE = {
  description: "A problem",
  content: { "application/problem+json": { schema: { $ref: "#/components/schemas/Problem" } } },
};

function tenantHeader(takesAll: boolean): z.ZodType {
  const description = `The tenant to work for. Unless given, it is the key's own, or else "default"`;
  const header = z.string().optional();
  return z.object({ [TENANT_HEADER]: header.describe(takesAll ? `${description}. * means all of them` : description) });
}

type Json = Record<string, unknown>;
type TransformInput = Parameters<typeof jsonSchemaTransform>[0];

function toJson(input: TransformInput, schema: z.ZodType, direction: Direction): Json {
  const only = direction === "request" ? { body: schema } : { response: { 200: schema } };
  const { body, response } = jsonSchemaTransform({ ...input, schema: only }).schema;
  return (body ?? (response as Json)[200]) as Json;
}

/** Must come before the routes that it describes. */
export async function describeRoutes(app: App): Promise<void> {
  // Made when the document is first asked for, so that starting a server does not pay for it.
  let names: NamedSchemas | undefined;
  await app.register(swagger, {
    openapi: {
      openapi: "3.1.0",
      info: { title: "Counterfoil", version: VERSION, description: "Order receipts and event notifications" },
      components: {
        securitySchemes: { apiKey: { type: "http", scheme: "bearer" } },
        schemas: { Problem: z.toJSONSchema(problem) as object },
      },
    },
    transform(input) {
      const { access = "public", documentedBody, perTenant } = input.route.config ?? {};
      const schema = {
        ...input.schema,
        ...(documentedBody && { body: documentedBody }),
        ...(perTenant && access !== "public" && { headers: tenantHeader(perTenant === "or_all") }),
      };
      const described = jsonSchemaTransform({ ...input, schema });
      if (described.schema.hide) return described;
      names ??= new NamedSchemas((named, direction) => toJson(input, named, direction));
      const operationId = operationIdOf([input.route.method].flat().join(), input.url);
      const refer = (body: unknown, direction: Direction): unknown =>
        names?.refer(body as Json, bodyNameOf(operationId, direction));
      const { body, response = {} } = described.schema;
      const responses = Object.entries(response as Json).map(([status, answer]) => [status, refer(answer, "response")]);
      const scopes = access === "public" ? [] : SCOPES.filter((scope) => mayCall(scope, access));
      return {
        url: described.url,
        schema: {
          ...described.schema,
          operationId,
          ...(body !== undefined && { body: refer(body, "request") }),
          response: { ...Object.fromEntries(responses), default: PROBLEM_RESPONSE },
          security: access === "public" ? [] : [{ apiKey: [] }],
          "x-scopes": scopes,
        },
      };
    },
    transformObject(input) {
      const document = "openapiObject" in input ? input.openapiObject : {};
      const schemas = { ...document.components?.schemas, ...names?.components };
      return { ...document, components: { ...document.components, schemas } } as typeof document;
    },
  });
  app.get("/openapi.json", { config: { access: "public" }, schema: { hide: true } }, () => app.swagger());
}
