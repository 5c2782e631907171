import { stringify } from "csv-stringify/sync";

export type Cell = string | number | boolean | null | undefined;

/** Without it, Excel reads UTF-8 in the machine's own code page. */
export const BYTE_ORDER_MARK = "\ufeff";

// A spreadsheet that splits on semicolons or tabs starts a cell after each, whatever our quotes say.
const FORMULA_START = /(?<=^|[;\t\r\n])(?=[\s"]*[-=+@＝＋－＠])/g;

/** CSV lines in which no text can run as a formula: an apostrophe goes before anything that would. */
export function spreadsheetLines(rows: readonly (readonly Cell[])[]): string {
  return stringify(rows as Cell[][], {
    record_delimiter: "windows",
    quoted_match: /[;\t\r\n]/,
    cast: { boolean: String, string: (text) => text.replace(FORMULA_START, "'") },
  });
}
