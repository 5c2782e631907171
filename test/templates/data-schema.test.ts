import { describe, expect, it } from "vitest";
import { compileDataSchema } from "../../src/templates/data-schema/compile.js";

const of = (field) => ({ type: "object", properties: { a: field } });
const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const TOO_LONG = { field: "data", problem: "takes more than 100000 steps to check" };

it.each([
  [{ required: ["total"] }, {}, "data.total: is required"],
  [{ required: ["constructor"] }, {}, "data.constructor: is required"],
  [{ additionalProperties: false }, { totl: 1 }, "data.totl: is not a known field"],
  [of({ items: of({ type: "integer" }) }), { a: [{ a: 1 }, { a: 4.2 }] }, "data.a[1].a: must be of the type integer"],
  [of({ anyOf: [{ type: "null" }, { required: ["b"] }] }), { a: {} }, "data.a.b: is required"],
  [of({ enum: ["x", "y"] }), { a: "secret" }, 'data.a: must be one of "x","y"'],
  [of({ pattern: "^[A-Z]{3}$" }), { a: "usd" }, 'data.a: must match pattern "^[A-Z]{3}$"'],
  [of({ format: "date-time" }), { a: "2026-03-01" }, 'data.a: must match format "date-time"'],
  [
    of({ uniqueItems: true }),
    {
      a: [
        { x: 1, y: 2 },
        { y: 2, x: 1 },
      ],
    },
    "data.a: must not have the same item twice",
  ],
  [{ ...of({ $ref: "#/$defs/n", maximum: 5 }), $defs: { n: { minimum: 1 } } }, { a: 0 }, "data.a: must be >= 1"],
])("names the field that does not fit %j", (schema, data, expected) => {
  const { field, problem } = compileDataSchema(schema)(data);
  expect(`${field}: ${problem}`).toBe(expected);
});

it("takes what fits, in a schema as other tools write it", () => {
  const check = compileDataSchema({
    $schema: "http://json-schema.org/draft-07/schema#",
    $id: "https://shop.example/order.json",
    properties: {
      price: { multipleOf: 0.01 },
      code: { $ref: "#/definitions/code" },
      sku: { pattern: "^\\d+$", format: "sku" },
      pattern: { uniqueItems: true },
    },
    definitions: { code: { pattern: "^\\p{Lu}\\u00e9" } },
  });
  expect(check({ price: 19.99, code: "Cé", sku: "12", pattern: [1, "1"] })).toBeUndefined();
});

const doubling = many(30, (n) => [`d${n}`, n < 29 ? { allOf: many(2, () => ({ $ref: `#/$defs/d${n + 1}` })) } : {}]);

it.each([
  [{ requried: ["a"] }, "schema.requried: is not a supported keyword"],
  [of({ type: "text" }), "schema.properties.a.type: must be one of"],
  [of({ $ref: "https://shop.example/other.json" }), "schema.properties.a.$ref: must name an entry"],
  [of({ $ref: "#" }), "must name an entry"],
  [{ $ref: "#/$defs/a", $defs: { a: of({ $ref: "#/$defs/a" }) } }, "must not lead back to itself"],
  [{ $ref: "#/$defs/d0", $defs: Object.fromEntries(doubling) }, "nested more than 16"],
  [{ allOf: many(501, () => ({})) }, "more than 500 subschemas"],
  [of({ enum: many(2001, String) }), "2000 values"],
  [of({ enum: [{}] }), "may hold only text"],
  [of({ pattern: "(?=a)b" }), "no lookaround"],
  [of({ pattern: "(?:abcdefgh){999}" }), "5000 instructions"],
  [{ description: "x".repeat(70_000) }, "65536 bytes"],
  [{ $async: true }, "not a supported keyword"],
])("refuses a schema that it cannot hold to the limits (%#)", (schema, message) => {
  expect(() => compileDataSchema(schema)).toThrow(message);
});

describe("with the most costly data", () => {
  it("answers a pattern that would make a backtracking engine hang", () => {
    const check = compileDataSchema({ ...of({ pattern: "^(a+)+$" }), patternProperties: { "^(b+)+$": false } });
    expect(check({ a: `${"a".repeat(5_000)}!`, [`${"b".repeat(5_000)}!`]: 1 })).toMatchObject({ field: "data.a" });
  });

  it("compares many items in one pass", () => {
    expect(compileDataSchema(of({ uniqueItems: true }))({ a: many(5_000, (n) => ({ n })) })).toBeUndefined();
  });

  it("takes a schema at the limit of its size", () => {
    const properties = Object.fromEntries(many(499, (n) => [`f${n}`, { type: "string", minLength: 1, maxLength: 9 }]));
    expect(compileDataSchema({ properties })({ f498: "" })).toMatchObject({ field: "data.f498" });
  });

  it.each([
    ["alternatives", { items: { anyOf: many(100, (n) => ({ const: 99 - n })) } }, many(100_000, () => 0)],
    ["an enum", { items: { enum: many(2_000, (n) => 1_999 - n) } }, many(100_000, () => 0)],
    ["a pattern", { pattern: "[ab]*a[ab]{900}c" }, "ab".repeat(100_000)],
    ["lengths", { allOf: many(100, () => ({ minLength: 1 })) }, "é".repeat(100_000)],
    ["uniqueness", { allOf: many(100, () => ({ uniqueItems: true })) }, many(30_000, Number)],
  ])("stops at the limit of steps: %s", (_, field, a) => {
    const check = compileDataSchema(of(field));
    expect(check({ a })).toEqual(TOO_LONG);
    expect(check({})).toBeUndefined();
  });
});
