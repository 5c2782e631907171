// Both drivers exchange values as Postgres text through these two functions, so they cannot disagree.
import parseArray from "postgres-array";

type Parser = (text: string) => unknown;

const NEEDS_ESCAPE = /["\\]/;

const asText: Parser = (text) => text;

/** A type's id, its array type's id, and its parser. Not `pg.types`, which the host program may change for itself. */
const TYPES: [oid: number, arrayOid: number, parser: Parser][] = [
  [16, 1000, (text) => text === "t"], // boolean
  [17, 1001, (text) => Buffer.from(text.slice("\\x".length), "hex")], // bytea
  [19, 1003, asText], // name
  [20, 1016, Number], // bigint
  [21, 1005, Number], // smallint
  [23, 1007, Number], // integer
  [25, 1009, asText], // text
  [26, 1028, Number], // oid
  [114, 199, JSON.parse], // json
  [700, 1021, Number], // real
  [701, 1022, Number], // double precision
  [1043, 1015, asText], // varchar
  [1184, 1185, (text) => new Date(text)], // timestamptz
  [1700, 1231, Number], // numeric
  [2950, 2951, asText], // uuid
  [3802, 3807, JSON.parse], // jsonb
];

export const PARSERS: ReadonlyMap<number, Parser> = new Map(
  TYPES.flatMap(([oid, arrayOid, parser]): [number, Parser][] => [
    [oid, parser],
    [arrayOid, (text) => parseArray.parse(text, parser)],
  ]),
);

export function parserFor(oid: number): Parser {
  return PARSERS.get(oid) ?? asText;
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

/** A page's column is nearly always of numbers or of plain text, and then one `join` writes it all. */
function toArray(values: unknown[]): string {
  if (values.every((value) => typeof value === "number")) return `{${values.join()}}`;
  if (values.every((value) => typeof value === "string" && !NEEDS_ESCAPE.test(value)))
    return `{"${values.join('","')}"}`;
  return `{${values.map(toElement).join()}}`;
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
  return `"${NEEDS_ESCAPE.test(text) ? text.replace(/["\\]/g, "\\$&") : text}"`;
}
