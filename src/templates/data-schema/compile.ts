// Checks an event's data with Ajv. The schema's author may be any tenant, and the check runs in the API and in workers,
// so its work is counted in steps and stopped at a limit: see `Meter`.
import { Ajv2020, type ErrorObject, type Options } from "ajv/dist/2020.js";
import { LRUCache } from "lru-cache";
import { RE2JS } from "re2js";
import { z } from "zod";
import { InvalidTemplateError } from "../definition.js";
import { canonicalJson, fingerprintOf } from "../fingerprint.js";
import { TEMPLATE_LIMITS } from "../limits.js";
import type { DataProblem } from "../template.js";
import { isObject, listedValues, mapChildren, resolveSchema, type Schema } from "./resolve.js";

export type DataCheck = (data: Record<string, unknown>) => DataProblem | undefined;

const CACHED_SCHEMAS = 200;
const CHARACTERS_PER_STEP = 16;
const MAX_NAME_LENGTH = 60;
const MAX_FIELD_LENGTH = 200;
const MAX_LISTED_VALUES = 10;

const RFC_3339 = z.regexes.datetime({ offset: true });

/** Each takes time in proportion to its input. Any other format is only a note, as JSON Schema has it. */
const FORMATS: Options["formats"] = {
  date: (text) => z.regexes.date.test(text),
  "date-time": (text) => RFC_3339.test(text.toUpperCase().replace(" ", "T")),
  email: (text) => /^[^\s@]+@[^\s@]+$/.test(text),
  uri: (text) => text.length <= 8_192 && URL.canParse(text),
  uuid: (text) => z.regexes.guid.test(text),
};

const compiled = new LRUCache<string, DataCheck>({ max: CACHED_SCHEMAS });

/**
 * Validates schemas against JSON Schema's meta-schema, which is slow to compile. No template's schema is added to it.
 */
const metaAjv = new Ajv2020({ strict: false, logger: false });

class OutOfSteps extends Error {}

/** Counts the work of one check. A check never awaits, so one meter serves all the checks of a schema. */
class Meter {
  left: number = 0;

  spend(steps: number): true {
    this.left -= steps;
    if (this.left < 0) throw new OutOfSteps();
    return true;
  }
}

function sizeOf(value: unknown): number {
  if (typeof value === "string") return value.length / CHARACTERS_PER_STEP;
  if (Array.isArray(value)) return value.length / CHARACTERS_PER_STEP;
  return isObject(value) ? Object.keys(value).length : 0;
}

/**
 * Adds to every subschema the keyword `steps`, which charges the meter before it is checked. Also replaces
 * `uniqueItems`, which Ajv checks pair by pair.
 */
function metered(schema: Schema): Schema {
  if (typeof schema === "boolean") return schema;
  const { uniqueItems, ...rest } = mapChildren(schema, (child) => metered(child as Schema));
  const steps = 1 + (listedValues(schema) + Object.keys(schema.properties ?? {}).length) / CHARACTERS_PER_STEP;
  return { ...rest, steps, ...(uniqueItems === true && { distinctItems: true }) };
}

/**
 * RE2 never backtracks: its time is at most the text's length times the pattern's size, so the meter is charged that.
 */
function patternCompiler(meter: Meter): NonNullable<NonNullable<Options["code"]>["regExp"]> {
  const { patternLength, patternSize } = TEMPLATE_LIMITS;
  const programs = new Map<string, RE2JS>();
  let totalSize = 0;
  const compile = (pattern: string): RE2JS => {
    if (pattern.length > patternLength) throw new Error(`a pattern must be at most ${patternLength} characters`);
    let program: RE2JS;
    try {
      program = RE2JS.compile(RE2JS.translateRegExp(pattern));
    } catch (error) {
      const cause = (error as Error).message;
      throw new Error(`the pattern ${pattern} is not RE2 syntax, which has no lookaround or backreferences: ${cause}`);
    }
    totalSize += program.programSize();
    if (totalSize > patternSize) {
      throw new Error(`with their repeats written out, its patterns have more than ${patternSize} instructions`);
    }
    return program;
  };
  const create = (pattern: string): { test(text: string): boolean; toString(): string } => {
    const program = programs.get(pattern) ?? compile(pattern);
    programs.set(pattern, program);
    const stepsPerCharacter = program.programSize() / CHARACTERS_PER_STEP;
    return {
      test: (text) => meter.spend(1 + text.length * stepsPerCharacter) && program.matcher(text).find(),
      // Ajv tells patterns apart by this.
      toString: () => pattern,
    };
  };
  return Object.assign(create, { code: "re2" });
}

function createAjv(meter: Meter): Ajv2020 {
  const ajv = new Ajv2020({
    meta: false,
    validateSchema: false,
    strict: false,
    logger: false,
    ownProperties: true,
    loopEnum: 10,
    loopRequired: 10,
    // Without it, 19.99 is not a multiple of 0.01.
    multipleOfPrecision: 9,
    formats: FORMATS,
    code: { optimize: false, regExp: patternCompiler(meter) },
  });
  ajv.addKeyword({
    keyword: "steps",
    before: "const",
    errors: false,
    validate: (steps: number, value: unknown) => meter.spend(steps + sizeOf(value)),
  });
  ajv.addKeyword({
    keyword: "distinctItems",
    type: "array",
    errors: false,
    error: { message: "must not have the same item twice" },
    validate(_: true, items: unknown[]) {
      const seen = new Set<string>();
      for (const item of items) {
        const text = canonicalJson(item);
        meter.spend(1 + text.length);
        seen.add(text);
      }
      return seen.size === items.length;
    },
  });
  return ajv;
}

function fieldOf(root: string, value: unknown, { instancePath, params }: ErrorObject): string {
  const named: unknown = params.missingProperty ?? params.additionalProperty ?? params.unevaluatedProperty;
  const keys = instancePath.split("/").slice(1);
  const path = keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  let field = root;
  let parent = value;
  for (const key of typeof named === "string" ? [...path, named] : path) {
    field += Array.isArray(parent) ? `[${key}]` : `.${key.slice(0, MAX_NAME_LENGTH)}`;
    parent = (parent as Record<string, unknown> | undefined)?.[key];
  }
  return field.slice(0, MAX_FIELD_LENGTH).toWellFormed();
}

/** Quotes the schema, and never the data. */
function wordsOf({ keyword, params, message }: ErrorObject): string {
  if (keyword === "required") return "is required";
  if (keyword === "additionalProperties" || keyword === "unevaluatedProperties") return "is not a known field";
  if (keyword === "type") return `must be of the type ${[params.type].flat().join(" or ")}`;
  if (keyword === "enum" && params.allowedValues.length <= MAX_LISTED_VALUES) {
    return `must be one of ${JSON.stringify(params.allowedValues).slice(1, -1)}`
      .slice(0, MAX_FIELD_LENGTH)
      .toWellFormed();
  }
  return message ?? "does not fit the schema";
}

/** Where alternatives all fail, the one that got furthest into the value is most likely the one that was meant. */
function problemOf(root: string, value: unknown, errors: readonly ErrorObject[]): DataProblem {
  const depthOf = ({ instancePath, keyword }: ErrorObject): number =>
    instancePath.split("/").length + (keyword === "required" || keyword === "additionalProperties" ? 1 : 0);
  const deepest = errors.reduce((best, error) => (depthOf(error) > depthOf(best) ? error : best));
  return { field: fieldOf(root, value, deepest), problem: wordsOf(deepest) };
}

function compile(written: Record<string, unknown>): DataCheck {
  const schema = resolveSchema(written);
  if (!metaAjv.validateSchema(schema)) {
    const { field, problem } = problemOf("schema", schema, metaAjv.errors ?? []);
    throw new InvalidTemplateError(field, problem);
  }
  const meter = new Meter();
  let validate: ReturnType<Ajv2020["compile"]>;
  try {
    validate = createAjv(meter).compile(metered(schema));
  } catch (error) {
    throw new InvalidTemplateError("schema", (error as Error).message);
  }
  const check: DataCheck = (data) => {
    meter.left = TEMPLATE_LIMITS.schemaSteps;
    try {
      return validate(data) ? undefined : problemOf("data", data, validate.errors ?? []);
    } catch (error) {
      if (!(error instanceof OutOfSteps)) throw error;
      return { field: "data", problem: `takes more than ${TEMPLATE_LIMITS.schemaSteps} steps to check` };
    }
  };
  // An event's data is checked for each of its recipients and channels, and the answer is the same for all.
  const answers = new WeakMap<object, DataProblem | undefined>();
  return (data) => {
    if (!answers.has(data)) answers.set(data, check(data));
    return answers.get(data);
  };
}

/** Throws `InvalidTemplateError` for a schema that cannot be used. */
export function compileDataSchema(written: Record<string, unknown>): DataCheck {
  const key = fingerprintOf(written);
  const check = compiled.get(key) ?? compile(written);
  compiled.set(key, check);
  return check;
}

/** With `"x-enforce": false`, a schema only describes the data, for types and for the editor. */
export function isEnforced(written: Record<string, unknown>): boolean {
  return written["x-enforce"] !== false;
}
