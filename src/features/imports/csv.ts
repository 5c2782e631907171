import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseSync } from "csv-parse/sync";
import { type ColumnMatcher, type Layout, listHeaders } from "./columns.js";
import { FileError } from "./problems.js";
import { LONGEST_ROW, makeRow, type Row } from "./row.js";

export interface CsvHeader {
  line: number;
  delimiter: string;
  headers: string[];
  /** How many cells a row has, which is one more than the header's when only the rows end in a separator. */
  width: number;
  layout: Layout;
}

const DELIMITERS = [",", ";", "\t", "|"];
const HEADER_WITHIN_ROWS = 50;
const ADDRESS = /\S@\S+\.\S|^\+\d{7}/;
const LENIENT: Options = { record_delimiter: "\n", relax_column_count: true, relax_quotes: true, trim: true };

/** The header is the row, and the separator the character, that give the columns we are looking for. */
export function findHeader(start: string, matcher: ColumnMatcher): CsvHeader {
  const candidates = DELIMITERS.flatMap((delimiter) => {
    const rows = firstRows(start, delimiter);
    let next = 1;
    return rows.map((headers, at) => {
      const line = next;
      next += linesIn(headers);
      const fields = headers.some((cell) => ADDRESS.test(cell)) ? new Set<string>() : matcher.fieldsOf(headers);
      return {
        line,
        delimiter,
        headers,
        below: rows.slice(at + 1),
        known: fields.size,
        missing: matcher.missing(fields),
      };
    });
  }).sort((a, b) => a.line - b.line || b.known - a.known || b.headers.length - a.headers.length);

  // One known word may be a title or a label above the table, so a row with more is preferred.
  const complete = candidates.filter(({ missing }) => !missing);
  const found = complete.find(({ known }) => known > 1) ?? complete[0];
  if (!found) {
    const closest = candidates.toSorted((a, b) => b.known - a.known)[0];
    const wanted = closest?.missing ?? matcher.schema.required[0] ?? [];
    const fix = `--map "COLUMN=${wanted[0]}"`;
    if (!closest?.known) {
      throw new FileError(
        `Found no header in the first ${HEADER_WITHIN_ROWS} rows. Add one that names ${wanted.join(" or ")}, or name your column with ${fix}.`,
      );
    }
    matcher.checkMappings(closest.headers);
    throw new FileError(
      `Line ${closest.line} has no column for ${wanted.join(" or ")}: it has ${listHeaders(closest.headers)}. Name it with ${fix}.`,
    );
  }

  const { line, delimiter, headers } = found;
  matcher.checkMappings(headers);
  const below = found.below.filter((cells) => !isBlank(cells));
  const trailing = below.length > 1 && below.every((cells) => cells.length === headers.length + 1 && !cells.at(-1));
  return { line, delimiter, headers, width: headers.length + Number(trailing), layout: matcher.layout(headers) };
}

export async function* csvRows(text: AsyncIterable<string>, header: CsvHeader): AsyncGenerator<Row> {
  const { headers, width, layout, delimiter } = header;
  const named = headers.findLastIndex((name) => name !== "") + 1;
  let next = header.line;
  try {
    for await (const records of parseInPieces(text, { ...LENIENT, delimiter, from_line: header.line })) {
      for (const cells of records) {
        const line = next;
        next += linesIn(cells);
        // The header comes again where two exports were joined.
        if (isBlank(cells) || headers.every((name, at) => name === cells[at]?.replace(/^\ufeff/, ""))) continue;
        const row = makeRow(line, layout, cells);
        if (cells.length > width || !isBlank(cells.slice(named))) {
          row.problem = `has more cells than the header's ${named}; put quotes around a value that contains the separator`;
        } else if (cells.length < named) {
          row.problem = `has ${cells.length} of the header's ${named} cells`;
        }
        yield row;
      }
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause =
      error.code === "CSV_MAX_RECORD_SIZE"
        ? "the row is longer than 8 MB, or a quote in it is not closed"
        : "a quote is not closed, or text follows the closing quote";
    throw new FileError(`Line ${next}: ${cause}, so the rest of the file cannot be read.`);
  }
}

/** A failed stream drops what it has buffered. This gives every record before the fault, so its line is known. */
async function* parseInPieces(text: AsyncIterable<string>, options: Options): AsyncGenerator<string[][]> {
  const records: string[][] = [];
  const parser = parse({ ...options, max_record_size: LONGEST_ROW, on_record: (cells) => void records.push(cells) });
  parser.on("error", () => {});
  for await (const piece of text) {
    const failure = await new Promise((resolve) => parser.write(piece, resolve));
    yield records.splice(0);
    if (failure) throw failure;
  }
  const failure = await new Promise((resolve) => parser.end(resolve as () => void));
  yield records;
  if (failure) throw failure;
}

function firstRows(start: string, delimiter: string): string[][] {
  const rows: string[][] = [];
  try {
    parseSync(start.split("\n", 4 * HEADER_WITHIN_ROWS).join("\n"), {
      ...LENIENT,
      delimiter,
      on_record: (cells) => void rows.push(cells),
    });
  } catch (error) {
    // With the wrong separator, or text cut short, the rows before the fault are all there is to judge by.
    if (!(error instanceof CsvError)) throw error;
  }
  return rows.slice(0, HEADER_WITHIN_ROWS);
}

function linesIn(cells: readonly string[]): number {
  let lines = 1;
  for (const cell of cells) if (cell.includes("\n")) lines += cell.split("\n").length - 1;
  return lines;
}

function isBlank(cells: readonly string[]): boolean {
  return cells.every((cell) => cell.trim() === "");
}
