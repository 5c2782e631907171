// Turns a JSON Schema into one entry for each field, named by its path, such as `body.recipients[].email`.

export const MINIMUMS = ["minimum", "exclusiveMinimum", "minLength", "minItems"];
export const MAXIMUMS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"];
export const FORMS = ["pattern", "format", "multipleOf"];

function alternatives(schema, document) {
  if (schema.$ref) {
    const target = schema.$ref.split("/").slice(1);
    return alternatives(
      target.reduce((parent, key) => parent[key], document),
      document,
    );
  }
  return (schema.anyOf ?? schema.oneOf)?.flatMap((inner) => alternatives(inner, document)) ?? [schema];
}

const valuesOf = (schema) => schema.enum ?? ("const" in schema ? [schema.const] : undefined);
const unique = (list) => [...new Set(list)];

/** `direction` is "in" for what a user writes and "out" for what a user reads, whose limits are not kept. */
export function fieldsOf(schema, path, { direction, required = false, document = schema }) {
  const choices = alternatives(schema, document);
  const types = unique(choices.filter((choice) => !valuesOf(choice)).flatMap(({ type }) => type ?? "any"));
  const values = unique(choices.flatMap((choice) => valuesOf(choice) ?? []));
  const objects = choices.filter(({ type }) => [type].flat().includes("object"));
  const field = { [direction]: types };
  if (values.length > 0) field.values = values;
  if (required) field.required = true;
  if (direction === "in") {
    for (const key of ["default", ...MINIMUMS, ...MAXIMUMS, ...FORMS]) {
      const value = [schema, ...choices].find((choice) => key in choice)?.[key];
      // Zod gives every integer the bounds of a safe one, which say nothing.
      if (value !== undefined && Math.abs(value) !== Number.MAX_SAFE_INTEGER) field[key] = value;
    }
    if (objects.length > 0 && objects.every((object) => object.additionalProperties === false)) field.closed = true;
  }

  const fields = { [path]: field };
  const add = (name, schemas) => {
    const given = schemas.filter((inner) => typeof inner === "object" && Object.keys(inner).length > 0);
    if (given.length === 0) return;
    const inner = given.length === 1 ? given[0] : { anyOf: given };
    Object.assign(fields, fieldsOf(inner, path + name, { direction, document }));
  };
  for (const name of unique(objects.flatMap(({ properties = {} }) => Object.keys(properties)))) {
    const schemas = objects.map(({ properties }) => properties?.[name]).filter(Boolean);
    const always = objects.every(({ required }) => required?.includes(name));
    const inner = schemas.length === 1 ? schemas[0] : { anyOf: schemas };
    Object.assign(fields, fieldsOf(inner, `${path}.${name}`, { direction, required: always, document }));
  }
  add(
    ".*",
    objects.map(({ additionalProperties }) => additionalProperties),
  );
  add(
    "[]",
    choices.map(({ items }) => items),
  );
  return fields;
}
