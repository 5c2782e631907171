// Holds a template's JSON Schema to the limits, and writes its references out. All else works on the result.
import { InvalidTemplateError } from "../definition.js";
import { TEMPLATE_LIMITS } from "../limits.js";

export type Scalar = string | number | boolean | null;

/** A schema with no `$ref` left. Only the keywords that our own code reads are typed. */
export type Schema = boolean | SchemaObject;

export interface SchemaObject {
  type?: string | string[];
  description?: string;
  enum?: Scalar[];
  const?: Scalar;
  required?: string[];
  properties?: Record<string, Schema>;
  patternProperties?: Record<string, Schema>;
  additionalProperties?: Schema;
  items?: Schema;
  prefixItems?: Schema[];
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  [keyword: string]: unknown;
}

const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

const HOLD_ONE = words("additionalProperties unevaluatedProperties propertyNames items not if then else");
const HOLD_LIST = words("allOf anyOf oneOf prefixItems");
const HOLD_MAP = words("properties patternProperties dependentSchemas");
const ASSERTIONS = words(`type enum const required dependentRequired minProperties maxProperties minItems maxItems
  uniqueItems minLength maxLength pattern format minimum maximum exclusiveMinimum exclusiveMaximum multipleOf`);
const NOTES = words("title description default examples deprecated readOnly writeOnly $comment");
const ROOT_ONLY = words("$schema $id $defs definitions");

const REFERENCE = /^#\/(\$defs|definitions)\/([^/]+)$/;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A copy of `schema` in which `change` has been applied to each schema directly inside it. */
export function mapChildren(schema: SchemaObject, change: (child: unknown, key: string) => Schema): SchemaObject {
  const changed = Object.entries(schema).map(([keyword, value]): [string, unknown] => {
    if (HOLD_ONE.has(keyword)) return [keyword, change(value, keyword)];
    if (HOLD_LIST.has(keyword) && Array.isArray(value)) {
      return [keyword, value.map((child, index) => change(child, `${keyword}[${index}]`))];
    }
    if (HOLD_MAP.has(keyword) && isObject(value)) {
      const children = Object.entries(value).map(([name, child]) => [name, change(child, `${keyword}.${name}`)]);
      return [keyword, Object.fromEntries(children)];
    }
    return [keyword, value];
  });
  return Object.fromEntries(changed);
}

/** How many names and values a check of this schema goes through, apart from the schemas inside it. */
export function listedValues({ enum: values, required, dependentRequired }: SchemaObject): number {
  const dependent = isObject(dependentRequired) ? Object.entries(dependentRequired).flat(2) : [];
  return [values, required, dependent].reduce((sum, list) => sum + (Array.isArray(list) ? list.length : 0), 0);
}

function isNote(keyword: string): boolean {
  return NOTES.has(keyword) || keyword.startsWith("x-");
}

// An unknown keyword is refused, because JSON Schema would ignore a misspelt `requried` and check nothing.
function refuseUnsupported(schema: SchemaObject, field: string): void {
  for (const keyword of Object.keys(schema)) {
    if (isNote(keyword) || [ASSERTIONS, HOLD_ONE, HOLD_LIST, HOLD_MAP].some((known) => known.has(keyword))) continue;
    const problem = ROOT_ONLY.has(keyword) ? "is allowed only at the top of the schema" : "is not a supported keyword";
    throw new InvalidTemplateError(`${field}.${keyword}`, problem);
  }
  for (const keyword of ["enum", "const"]) {
    const values = keyword === "enum" && Array.isArray(schema.enum) ? schema.enum : [schema[keyword]];
    if (values.some((value) => typeof value === "object" && value !== null)) {
      throw new InvalidTemplateError(`${field}.${keyword}`, "may hold only text, numbers, true, false and null");
    }
  }
}

/** Throws `InvalidTemplateError` for a schema that is past a limit, refers to itself, or refers to anything outside. */
export function resolveSchema(root: Record<string, unknown>): Schema {
  const { schemaBytes, schemaParts, schemaValues, schemaDepth } = TEMPLATE_LIMITS;
  if (Buffer.byteLength(JSON.stringify(root)) > schemaBytes) {
    throw new InvalidTemplateError("schema", `must be at most ${schemaBytes} bytes as JSON`);
  }
  let parts = 0;
  let values = 0;

  const resolve = (written: unknown, field: string, outer: readonly string[]): Schema => {
    parts += 1;
    values += isObject(written) ? listedValues(written) : 0;
    if (parts > schemaParts || values > schemaValues) {
      const limit = `${schemaParts} subschemas or ${schemaValues} values in enum and required`;
      throw new InvalidTemplateError("schema", `with its references written out, has more than ${limit}`);
    }
    if (outer.length > schemaDepth) throw new InvalidTemplateError(field, `is nested more than ${schemaDepth} deep`);
    if (typeof written === "boolean") return written;
    if (!isObject(written)) throw new InvalidTemplateError(field, "must be a schema: an object, true or false");

    const { $ref, ...rest } = written;
    refuseUnsupported(rest, field);
    const inside = [...outer, field];
    const own = mapChildren(rest, (child, key) => resolve(child, `${field}.${key}`, inside));
    if ($ref === undefined) return own;

    const [, group = "", name = ""] = (typeof $ref === "string" && REFERENCE.exec($ref)) || [];
    const named = root[group];
    if (!isObject(named) || !Object.hasOwn(named, name)) {
      throw new InvalidTemplateError(`${field}.$ref`, "must name an entry of this schema's own $defs, as #/$defs/NAME");
    }
    const targetField = `schema.${group}.${name}`;
    if (inside.includes(targetField)) throw new InvalidTemplateError(`${field}.$ref`, "must not lead back to itself");
    const target = resolve(named[name], targetField, inside);
    return isObject(target) && Object.keys(own).every(isNote) ? { ...target, ...own } : { allOf: [target, own] };
  };

  return resolve(Object.fromEntries(Object.entries(root).filter(([keyword]) => !ROOT_ONLY.has(keyword))), "schema", []);
}
