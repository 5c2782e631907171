// Writes TypeScript types from templates' schemas. What a type cannot say, such as a pattern, is left to the server.
import { resolveSchema, type Schema, type SchemaObject } from "./resolve.js";

const INDENT = "  ";
const SCALARS: Readonly<Record<string, string>> = {
  string: "string",
  number: "number",
  integer: "number",
  boolean: "boolean",
  null: "null",
};

function commentOf(schema: Schema, indent: string): string {
  const text = typeof schema === "object" && schema.description;
  return text ? `${indent}/** ${text.replace(/\s+/g, " ").replaceAll("*/", "*\\/")} */\n` : "";
}

/** Fields that the schema does not list are a compile error, unless it says that there may be others. */
function objectType(schema: SchemaObject, indent: string): string {
  const { properties = {}, required = [], additionalProperties, patternProperties } = schema;
  const inner = indent + INDENT;
  const names = [...new Set([...Object.keys(properties), ...required])].sort();
  const members = names.map((name) => {
    const field = Object.hasOwn(properties, name) ? (properties[name] as Schema) : true;
    const key = /^[A-Za-z_$][\w$]*$/.test(name) ? name : JSON.stringify(name);
    return `${commentOf(field, inner)}${inner}${key}${required.includes(name) ? "" : "?"}: ${typeOf(field, inner)};\n`;
  });
  if (members.length === 0) {
    return `Record<string, ${patternProperties ? "unknown" : typeOf(additionalProperties ?? true, indent)}>`;
  }
  if (additionalProperties || patternProperties) members.push(`${inner}[name: string]: unknown;\n`);
  return `{\n${members.join("")}${indent}}`;
}

function ownTypes(schema: SchemaObject, indent: string): string[] {
  const values = "const" in schema ? [schema.const] : schema.enum;
  if (values) return values.map((value) => JSON.stringify(value));
  const implied = schema.properties || schema.required ? "object" : schema.items ? "array" : [];
  return [schema.type ?? implied].flat().map((type) => {
    if (type === "object") return objectType(schema, indent);
    if (type !== "array") return SCALARS[type] ?? "unknown";
    return `ReadonlyArray<${schema.prefixItems ? "unknown" : typeOf(schema.items ?? true, indent)}>`;
  });
}

function typeOf(schema: Schema, indent: string): string {
  if (typeof schema === "boolean") return schema ? "unknown" : "never";
  const typesOf = (list: Schema[] = []): string[] => list.map((inner) => typeOf(inner, indent));
  // Fields that only a condition brings in are listed as optional, or using one would be a compile error.
  const conditional = [schema.then, schema.else, ...Object.values(schema.dependentSchemas ?? {})] as Schema[];
  const unions = [
    ownTypes(schema, indent),
    typesOf(schema.anyOf),
    typesOf(schema.oneOf),
    ...typesOf(schema.allOf).map((type) => [type]),
    ...conditional.map((inner) => {
      const names = Object.keys((typeof inner === "object" && inner.properties) || {});
      return names.length > 0 ? [`{ ${names.map((name) => `${JSON.stringify(name)}?: unknown`).join("; ")} }`] : [];
    }),
  ];
  const parts = unions.filter((union) => union.length > 0).map((union) => [...new Set(union)].join(" | "));
  return parts.length > 1 ? parts.map((part) => `(${part})`).join(" & ") : (parts[0] ?? "unknown");
}

/** A declaration file that gives the SDK's `EventTypes` the data of each of these types. */
export function declarationsOf(schemas: ReadonlyMap<string, Record<string, unknown>>): string {
  const indent = INDENT.repeat(2);
  const members = [...schemas.keys()].sort().map((type) => {
    const schema = resolveSchema(schemas.get(type) ?? {});
    return `${commentOf(schema, indent)}${indent}${JSON.stringify(type)}: ${typeOf(schema, indent)};\n`;
  });
  return `// Written by \`counterfoil types\` from the templates' schemas. Run it again after changing one.
import "counterfoil";

declare module "counterfoil" {
  interface EventTypes {
${members.join("")}  }
}
`;
}
