import { ColumnMatcher, type ColumnOptions, type Layout, type Schema } from "./columns.js";
import { csvRows, findHeader } from "./csv.js";
import { type JsonLinesSettings, jsonRows } from "./json-lines.js";
import { FileError } from "./problems.js";
import type { Row } from "./row.js";
import { fileSize, type OnProgress, readText } from "./text.js";

export type { Schema } from "./columns.js";
export type { Row } from "./row.js";

export interface TableOptions extends ColumnOptions {
  /** A WHATWG label; UTF-8 by default. */
  encoding?: string;
}

export interface Table {
  format: "csv" | "jsonl";
  bytes: number;
  headerLine?: number;
  /** Each field's header, and the headers not used. For JSON Lines they fill as rows are read. */
  used: Map<string, string>;
  ignored: Set<string>;
  /** The names of the known exports that it was read as. */
  formats: Set<string>;
  /** Streams the file from its start, each time it is called. Blank rows are left out; broken ones have a `problem`. */
  rows(onProgress?: OnProgress): AsyncGenerator<Row>;
}

const START_LENGTH = 32_000;
const MOST_LISTED = 200;

/**
 * Opens a CSV or JSON Lines file whose columns are a schema's fields. Throws FileError, here or from `rows`, when the
 * file as a whole cannot be read. In JSON Lines any line may lack a required field, so callers check each row.
 */
export async function openTable(
  path: string,
  schema: Schema & Pick<JsonLinesSettings, "isWhole">,
  options: TableOptions = {},
): Promise<Table> {
  const matcher = new ColumnMatcher(schema, options);
  const bytes = await fileSize(path);
  const text = (onProgress?: OnProgress) => readText(path, options.encoding, onProgress);
  let start = "";
  for await (const piece of text()) {
    start += piece;
    if (start.length >= START_LENGTH) break;
  }
  if (start.trim() === "" && start.length < START_LENGTH) throw new FileError("The file is empty.");
  if (/^\s*(\[\s*[{\]]|\{[ \t]*\n)/.test(start)) {
    throw new FileError("The file is one JSON document, not one object a line. Convert it, as with jq -c '.[]'.");
  }

  const used = new Map<string, string>();
  const ignored = new Set<string>();
  const formats = new Set<string>();
  const onLayout = (layout: Layout): void => {
    if (layout.format) formats.add(layout.format.name);
    for (const { field, header } of layout.columns) if (used.size < MOST_LISTED) used.set(field, header);
    for (const header of layout.ignored) if (ignored.size < MOST_LISTED) ignored.add(header);
  };
  if (/\.(jsonl|ndjson)$/i.test(path) || /^\s*\{\s*"/.test(start)) {
    const settings = { matcher, onLayout, isWhole: schema.isWhole };
    return {
      format: "jsonl",
      bytes,
      used,
      ignored,
      formats,
      rows: (onProgress) => jsonRows(text(onProgress), settings),
    };
  }
  const header = findHeader(start, matcher);
  onLayout(header.layout);
  const rows = (onProgress?: OnProgress) => csvRows(text(onProgress), header);
  return { format: "csv", bytes, headerLine: header.line, used, ignored, formats, rows };
}
