// What is known about the names that a template can use, from its schema, its samples and real events.
import { isObject, resolveSchema, type Schema } from "./data-schema/resolve.js";
import type { TemplateDefinition } from "./definition.js";
import { type Sample, sampleSchema } from "./sample-schema.js";

/** Data that uses ids as keys would otherwise grow a shape without end. */
const MAX_FIELDS = 500;
const MAX_FIELDS_IN_ALL = 10_000;
const MAX_ITEMS_READ = 50;

export const VALUE_TYPES = ["string", "number", "boolean", "object", "array", "unknown"] as const;
export type ValueType = (typeof VALUE_TYPES)[number];

export class Shape {
  type: ValueType = "unknown";
  description: string | undefined;
  /** The schema requires it of its parent. */
  required: boolean = false;
  /** It may have fields besides those that are known. */
  open: boolean = false;
  readonly fields: Map<string, Shape> = new Map();
  /** Of a list. */
  item: Shape | undefined;

  /** `room` is shared by a shape and all that are inside it. */
  constructor(private readonly room: { fields: number } = { fields: MAX_FIELDS_IN_ALL }) {}

  /** Finds or adds a field. Past the limits it gives a shape that is not kept, and marks this one as open. */
  field(name: string): Shape {
    this.type = "object";
    const known = this.fields.get(name);
    if (known) return known;
    const field = new Shape(this.room);
    if (this.fields.size < MAX_FIELDS && this.room.fields-- > 0) this.fields.set(name, field);
    else this.open = true;
    return field;
  }

  addValue(value: unknown): void {
    if (Array.isArray(value)) {
      this.type = "array";
      this.item ??= new Shape(this.room);
      for (const item of value.slice(0, MAX_ITEMS_READ)) this.item.addValue(item);
    } else if (isObject(value)) {
      this.type = "object";
      for (const [name, inner] of Object.entries(value)) this.field(name).addValue(inner);
    } else if (value !== null && value !== undefined) {
      this.addType(typeof value);
    }
  }

  addSchema(schema: Schema | undefined, isAlternative: boolean = false): void {
    if (typeof schema !== "object") return;
    this.description ??= schema.description;
    for (const type of [schema.type ?? []].flat()) this.addType(type === "integer" ? "number" : type);
    for (const value of schema.enum ?? []) this.addValue(value);
    for (const [name, inner] of Object.entries(schema.properties ?? {})) this.field(name).addSchema(inner);
    for (const name of schema.required ?? []) this.field(name).required ||= !isAlternative;
    const listsNoFields = schema.type === "object" && !schema.properties && schema.additionalProperties !== false;
    if (schema.additionalProperties || schema.patternProperties || listsNoFields) this.open = true;
    if (this.type === "array" || schema.items) this.addValue([]);
    for (const inner of [schema.items, ...(schema.prefixItems ?? [])]) this.item?.addSchema(inner);
    for (const inner of schema.allOf ?? []) this.addSchema(inner, isAlternative);
    const dependent = Object.values(schema.dependentSchemas ?? {});
    for (const inner of [schema.anyOf, schema.oneOf, schema.then, schema.else, dependent].flat()) {
      this.addSchema(inner as Schema | undefined, true);
    }
  }

  private addType(name: string): void {
    if (this.type === "unknown") this.type = VALUE_TYPES.find((known) => known === name) ?? "unknown";
  }
}

/** The shape of all that a template sees. The schema must be one that compiles. */
export function contextShape(
  { schema, digest }: Pick<TemplateDefinition, "schema"> & { digest?: unknown },
  samples: Iterable<Sample>,
): Shape {
  const context = new Shape();
  for (const group of ["recipient", "event", "brand", "links"] as const) {
    for (const name of Object.keys(sampleSchema.shape[group].unwrap().shape)) {
      context.field(group).field(name).type = "string";
    }
  }
  context.field("event").field("type").type = "string";
  for (const name of ["id", "type", "occurredAt"]) context.field("event").field(name).required = true;
  context.field("recipient").field("id").required = true;
  // No schema describes what is stored about a recipient.
  Object.assign(context.field("recipient").field("data"), { type: "object", open: true });
  context.field("data").addSchema(schema && resolveSchema(schema));
  for (const { data, recipient, earlier = [] } of samples) {
    context.addValue({ data, recipient });
    for (const event of earlier) context.addValue({ data: event.data });
  }
  if (digest) {
    context.addValue({ digest: { count: 1, events: [{ id: "", occurredAt: "" }] } });
    context.field("digest").field("events").item?.fields.set("data", context.field("data"));
  }
  return context;
}

export interface Variable {
  /** Like `data.items[].name`, which is written `{{name}}` inside `{{#data.items}}`. */
  name: string;
  type: ValueType;
  required: boolean;
  description?: string;
}

export function variablesOf(shape: Shape, prefix: string = ""): Variable[] {
  const own = [...shape.fields].flatMap(([key, field]): Variable[] => {
    const name = prefix === "" ? key : `${prefix}.${key}`;
    const { type, required, description } = field;
    return [{ name, type, required, description }, ...variablesOf(field, name)];
  });
  return shape.item ? [...own, ...variablesOf(shape.item, `${prefix}[]`)] : own;
}
