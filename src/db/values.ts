// Both drivers exchange values as Postgres text through these two functions, so they cannot disagree.
import pg from "pg";

type Parser = (text: string) => unknown;

const { INT8, NUMERIC } = pg.types.builtins;
const INT8_ARRAY = 1016;
const NUMERIC_ARRAY = 1231;
const FLOAT8_ARRAY = 1022;

const standardParser = pg.types.getTypeParser as (oid: number) => Parser;

export function parserFor(oid: number): Parser {
  if (oid === INT8 || oid === NUMERIC) return Number;
  return standardParser(oid === INT8_ARRAY || oid === NUMERIC_ARRAY ? FLOAT8_ARRAY : oid);
}

export function toParameter(value: unknown): string | null {
  if (value === null || value === undefined) return null;
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return toArray(value);
  if (value instanceof Date) return value.toISOString();
  if (value instanceof Uint8Array) {
    return `\\x${Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString("hex")}`;
  }
  return JSON.stringify(value);
}

/** A page's column is mostly one value over and over, so a run is written once and repeated. */
function toArray(values: unknown[]): string {
  const runs: string[] = [];
  for (let start = 0, end = 1; start < values.length; start = end++) {
    const value = values[start];
    while (end < values.length && values[end] === value) end++;
    const element = toElement(value);
    runs.push(end - start === 1 ? element : `${element},`.repeat(end - start - 1) + element);
  }
  return `{${runs.join()}}`;
}

function toElement(value: unknown): string {
  if (typeof value === "number") return String(value);
  if (typeof value === "string") return quoted(value);
  if (Buffer.isBuffer(value)) return `"\\\\x${value.toString("hex")}"`;
  const text = toParameter(value);
  if (text === null) return "NULL";
  return Array.isArray(value) ? text : quoted(text);
}

function quoted(text: string): string {
  return `"${text.includes('"') || text.includes("\\") ? text.replace(/["\\]/g, "\\$&") : text}"`;
}

/** A column for `unnest` beside a whole one, which pads it: with nothing but nulls, it need not be sent. */
export function sparse<Value>(column: Value[]): Value[] {
  return column.every((value) => value === null || value === undefined) ? [] : column;
}
