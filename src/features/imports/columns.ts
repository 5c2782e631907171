import { isCurrency } from "../../templates/format.js";
import type { Format } from "./formats/format.js";
import { FileError, quote } from "./problems.js";

/** What a kind of file holds. Headers match whatever their case, spaces, accents and punctuation. */
export interface Schema {
  /** Each field's other headers. One that ends in "?" is used only when the file has no better column. */
  fields: Record<string, readonly string[]>;
  /** The file must have at least one field of each list. */
  required: readonly (readonly string[])[];
  /** Whether columns named or mapped `data.NAME` are kept. */
  data?: boolean;
  /** Unknown headers that are too important to pass over, and what to do about them. */
  mustNotIgnore?: { headers: RegExp; advice: string };
  /** The exports that are known by their headers. The first that fits is used. */
  formats?: readonly Format[];
}

export interface ColumnOptions {
  /** `COLUMN=field` each. */
  map?: readonly string[];
  ignore?: readonly string[];
}

export interface Column {
  index: number;
  header: string;
  /** A field of the schema, or `data.NAME`. */
  field: string;
  mapped: boolean;
  /** What the header adds to its name: `minor`, `utc` or a currency's code. */
  unit?: string;
  /** The indexes of the columns to try, in order, when this one's cell is empty. */
  fallbacks?: number[];
}

export interface Layout {
  columns: Column[];
  byField: Record<string, Column | undefined>;
  ignored: string[];
  format?: Format;
  /** Finds any of the file's columns by its header, whether or not it is used. */
  indexOf(header: string): number | undefined;
}

/** Of the columns that could be a field, the one with the highest rank is used. */
type Candidate = Column & { rank: number };
const RANK = { lastResort: 0, usual: 1, format: 2, mapped: 3 };

const DATA_PATH = /^data(\.[^.]+)+$/i;
const MINOR_UNITS = /(in)?(cents|pence|minor(units)?)$/;
const BRACKETED = /^(.+?)\s*[([]([^()[\]]*)[)\]]$/;
const SYMBOLS: Record<string, string> = { "€": "EUR", "£": "GBP" };

export function headerKey(header: string): string {
  return header
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** Decides which column is which field. */
export class ColumnMatcher {
  readonly #known = new Map<string, { field: string; rank: number }>();
  readonly #mapped: { header: string; field: string }[];
  readonly #ignored: Set<string>;

  constructor(
    readonly schema: Schema,
    options: ColumnOptions,
  ) {
    for (const [field, headers] of Object.entries(schema.fields)) {
      for (const header of [field, ...headers]) {
        this.#known.set(headerKey(header), { field, rank: header.endsWith("?") ? RANK.lastResort : RANK.usual });
      }
    }
    this.#mapped = (options.map ?? []).map((pair) => this.#readMapping(pair));
    this.#ignored = new Set(options.ignore?.map(mappingKey));
  }

  /** The fields that a row would give if it were the header. */
  fieldsOf(headers: readonly string[]): Set<string> {
    return new Set(this.#match(headers).candidates.map(({ field }) => field));
  }

  missing(fields: ReadonlySet<string>): readonly string[] | undefined {
    return this.schema.required.find((choices) => !choices.some((field) => fields.has(field)));
  }

  /** A mapping that matches no column is a typing mistake, and would leave its field empty. */
  checkMappings(headers: readonly string[]): void {
    const keys = new Set(headers.map(mappingKey));
    const absent = this.#mapped.find(({ header }) => !keys.has(mappingKey(header)));
    if (absent) {
      throw new FileError(`--map names the column ${quote(absent.header)}, but the file has ${listHeaders(headers)}.`);
    }
  }

  layout(headers: readonly string[]): Layout {
    const { candidates, format, indexOf } = this.#match(headers);
    const byField: Layout["byField"] = Object.create(null);
    for (const column of candidates) {
      if (candidates.some(({ field, rank }) => field === column.field && rank > column.rank)) continue;
      if (!column.mapped && column.field.startsWith("data.") && column.header !== column.field) {
        throw new FileError(
          `Names in data are case-sensitive, and ${quote(column.header)} may have had its case changed. Spell it out, as in --map ${quote(`${column.header}=${column.field.toLowerCase()}`)}.`,
        );
      }
      const rival = byField[column.field];
      if (rival) {
        const fix =
          mappingKey(rival.header) === mappingKey(column.header)
            ? "Rename or remove one."
            : `Choose one, as in --map ${quote(`${rival.header}=${column.field}`)}.`;
        throw new FileError(`Both ${quote(rival.header)} and ${quote(column.header)} could be ${column.field}. ${fix}`);
      }
      byField[column.field] = column;
    }
    const columns = Object.values(byField) as Column[];
    const used = new Set(columns.flatMap(({ index, fallbacks = [] }) => [index, ...fallbacks]));
    const ignored = headers.filter((header, at) => header !== "" && !used.has(at));
    const guard = this.schema.mustNotIgnore;
    const important = ignored.find(
      (header) => guard?.headers.test(headerKey(header)) && !this.#ignored.has(mappingKey(header)),
    );
    if (important) {
      throw new FileError(
        `The column ${quote(important)} ${guard?.advice} To leave it out, pass --ignore ${quote(important)}.`,
      );
    }
    return { columns, byField, ignored, format, indexOf };
  }

  #match(headers: readonly string[]): Pick<Layout, "format" | "indexOf"> & { candidates: Candidate[] } {
    const indexOf = headerFinder(headers);
    const has = (header: string): boolean => indexOf(header) !== undefined;
    const format = this.schema.formats?.find(
      ({ signatures, neverHas }) => signatures.some((signature) => signature.every(has)) && !neverHas?.some(has),
    );
    const usual = headers.flatMap((header, index) => this.#candidates(header, index));
    if (!format) return { candidates: usual, indexOf };

    const isUnclaimed = (index: number): boolean =>
      !this.#ignored.has(mappingKey(headers[index] ?? "")) && !usual.some((one) => one.mapped && one.index === index);
    const own = Object.entries(format.columns).flatMap(([field, names]): Candidate[] => {
      const [index, ...fallbacks] = names.flatMap((name) => indexOf(name) ?? []).filter(isUnclaimed);
      if (index === undefined) return [];
      const header = headers[index] ?? "";
      return [{ index, header, field, fallbacks, unit: splitUnit(header).unit, mapped: false, rank: RANK.format }];
    });
    const taken = new Set([...Object.values(format.columns).flat(), ...(format.misleading ?? [])].map(indexOf));
    const rest = usual.filter(
      ({ mapped, index, field }) => mapped || !(taken.has(index) || format.withoutFields?.includes(field)),
    );
    return { candidates: [...own, ...rest], format, indexOf };
  }

  #candidates(header: string, index: number): Candidate[] {
    if (header === "" || this.#ignored.has(mappingKey(header))) return [];
    const { name, unit } = splitUnit(header);
    const known = this.#known.get(headerKey(header)) ?? this.#known.get(name);
    const mapped = this.#mapped.filter((mapping) => mappingKey(mapping.header) === mappingKey(header));
    if (mapped.length > 0)
      return mapped.map(({ field }) => ({ index, header, field, unit, mapped: true, rank: RANK.mapped }));
    if (known) return [{ index, header, unit, mapped: false, ...known }];
    if (!this.schema.data || !DATA_PATH.test(header)) return [];
    return [{ index, header, field: `data${header.slice(4)}`, mapped: false, rank: RANK.usual }];
  }

  #readMapping(pair: string): { header: string; field: string } {
    const at = pair.lastIndexOf("=");
    const header = pair.slice(0, at).trim();
    const target = pair.slice(at + 1).trim();
    const field = this.#known.get(headerKey(target))?.field;
    if (at > 0 && field) return { header, field };
    if (at > 0 && this.schema.data && DATA_PATH.test(target)) return { header, field: `data${target.slice(4)}` };
    const fields = [...Object.keys(this.schema.fields), ...(this.schema.data ? ["data.NAME"] : [])];
    throw new FileError(`--map ${quote(pair)} must be COLUMN=field, where field is one of ${fields.join(", ")}.`);
  }
}

export function listHeaders(headers: readonly string[]): string {
  const named = headers.filter((header) => header !== "");
  return named.slice(0, 30).map(quote).join(", ") + (named.length > 30 ? ", …" : "");
}

/** Remembers each answer, since the same few headers are asked for on every row. */
function headerFinder(headers: readonly string[]): Layout["indexOf"] {
  const keys = headers.map(headerKey);
  const found = new Map<string, number>();
  return (header) => {
    const index = found.get(header) ?? keys.indexOf(headerKey(header));
    found.set(header, index);
    return index < 0 ? undefined : index;
  };
}

/** A header such as "#" has no letters to match by. */
function mappingKey(header: string): string {
  return headerKey(header) || header.trim();
}

/** Only units are taken off a name: "Total (net)" is not the total. */
function splitUnit(header: string): { name: string; unit?: string } {
  const key = headerKey(header);
  if (MINOR_UNITS.test(key)) return { name: key.replace(MINOR_UNITS, ""), unit: "minor" };
  if (key.endsWith("utc")) return { name: key.slice(0, -3), unit: "utc" };
  const [, name = "", inside = ""] = BRACKETED.exec(header.slice(0, 200)) ?? [];
  const currency = SYMBOLS[inside] ?? inside.toUpperCase();
  if (isCurrency(currency)) return { name: headerKey(name), unit: currency };
  return { name: /^(optional|required)$/i.test(inside) ? headerKey(name) : key };
}
