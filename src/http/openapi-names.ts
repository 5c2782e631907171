// Names for the OpenAPI document, from which generated clients take their methods and types. They are all derived, so
// that a new route has them without asking.
import { z } from "zod";
import * as alerts from "../features/alerts/schema.js";
import * as audit from "../features/audit/schema.js";
import * as batches from "../features/batches/schema.js";
import * as brands from "../features/brands/schema.js";
import * as cancel from "../features/cancel/schema.js";
import * as capacity from "../features/capacity/schema.js";
import * as compare from "../features/compare/schema.js";
import * as deliverability from "../features/deliverability/schema.js";
import * as doctor from "../features/doctor/schema.js";
import * as events from "../features/events/schema.js";
import * as explain from "../features/explain/schema.js";
import * as failures from "../features/failures/schema.js";
import * as imports from "../features/imports/schema.js";
import * as keys from "../features/keys/schema.js";
import * as levers from "../features/levers/schema.js";
import * as privacy from "../features/privacy/schema.js";
import * as recipients from "../features/recipients/schema.js";
import * as reconcile from "../features/reconcile/schema.js";
import * as repairs from "../features/repairs/schema.js";
import * as rollout from "../features/rollout/schema.js";
import * as search from "../features/search/schema.js";
import * as sessions from "../features/sessions/schema.js";
import * as suppressions from "../features/suppressions/schema.js";
import * as tasks from "../features/tasks/schema.js";
import * as templates from "../features/templates/schema.js";
import * as tenants from "../features/tenants/schema.js";
import * as verify from "../features/verify/schema.js";
import * as webhooks from "../features/webhooks/schema.js";
import { templateDefinitionSchema } from "../templates/definition.js";
import { canonicalJson } from "../templates/fingerprint.js";
import { sampleSchema } from "../templates/sample-schema.js";
import { approval, channel, priority, reason, state } from "./common/schemas.js";

type Json = Record<string, unknown>;

export type Direction = "request" | "response";

/** A schema that one of these exports goes by the name of that export. Any other body is named after its operation. */
const MODULES: readonly object[] = [
  { approval, channel, priority, reason, state, templateDefinition: templateDefinitionSchema, sample: sampleSchema },
  audit,
  batches,
  brands,
  cancel,
  capacity,
  compare,
  deliverability,
  doctor,
  events,
  explain,
  failures,
  imports,
  keys,
  levers,
  privacy,
  recipients,
  repairs,
  rollout,
  search,
  sessions,
  suppressions,
  tasks,
  templates,
  tenants,
  verify,
  webhooks,
  alerts,
  reconcile,
];

function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** `GET /v1/events/:id/recipients` gives `getEventsByIdRecipients`. */
export function operationIdOf(method: string, url: string): string {
  const words = url
    .replace(/^\/v1\//, "")
    .replaceAll(":", "by/")
    .split(/[^A-Za-z0-9]+/);
  return method.toLowerCase() + words.map(capitalised).join("");
}

/**
 * Splits off the description and the default, which belong to one use of a schema and not to the named schema itself.
 */
function splitUse({ description, default: fallback, ...own }: Json): { own: Json; use: Json } {
  return {
    own,
    use: { ...(description !== undefined && { description }), ...(fallback !== undefined && { default: fallback }) },
  };
}

/** Moves schemas into the document's components, and leaves references in their place. */
export class NamedSchemas {
  readonly components: Record<string, Json> = {};
  /** Names by content: those that exports suggest, and those that have been given. */
  private readonly suggested: Map<string, string> = new Map();
  private readonly given: Map<string, string> = new Map();

  constructor(toJson: (schema: z.ZodType, direction: Direction) => Json) {
    for (const [exported, schema] of MODULES.flatMap((module) => Object.entries(module))) {
      if (!(schema instanceof z.ZodObject || schema instanceof z.ZodEnum) || /(?:Query|Params)$/.test(exported))
        continue;
      for (const direction of ["response", "request"] as const) {
        const content = canonicalJson(splitUse(toJson(schema, direction)).own);
        if (!this.suggested.has(content)) this.suggested.set(content, capitalised(exported));
      }
    }
  }

  /** An object that no export names takes `fallbackName`, if there is one. */
  refer(schema: Json, fallbackName?: string): Json {
    const { own, use } = splitUse(schema);
    const content = canonicalJson(own);
    const wanted = this.suggested.get(content) ?? (own.properties ? fallbackName : undefined);
    if (wanted === undefined) return this.referInside(schema);
    let name = this.given.get(content);
    if (name === undefined) {
      name = wanted;
      // Two features may export the same name, and one schema may differ between a request and a response.
      for (let count = 2; name in this.components; count++) name = `${wanted}${count}`;
      this.given.set(content, name);
      this.components[name] = {};
      this.components[name] = this.referInside(own);
    }
    return { $ref: `#/components/schemas/${name}`, ...use };
  }

  private referInside(schema: Json): Json {
    const inner = { ...schema };
    // Generators know base64 by this name. Fastify's plugin renames it in a route, but never sees a component.
    if (schema.contentEncoding === "base64") inner.format = "byte";
    for (const key of ["items", "additionalProperties"]) {
      if (typeof schema[key] === "object") inner[key] = this.refer(schema[key] as Json);
    }
    for (const key of ["anyOf", "oneOf", "allOf"]) {
      if (schema[key]) inner[key] = (schema[key] as Json[]).map((choice) => this.refer(choice));
    }
    if (schema.properties) {
      const fields = Object.entries(schema.properties as Record<string, Json>);
      inner.properties = Object.fromEntries(fields.map(([name, field]) => [name, this.refer(field)]));
    }
    return inner;
  }
}

export function bodyNameOf(operationId: string, direction: Direction): string {
  return capitalised(operationId) + capitalised(direction);
}
