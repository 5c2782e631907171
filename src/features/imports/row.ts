import type { Layout } from "./columns.js";

export interface Row {
  /** Where the row starts, counted from 1 as an editor shows it. */
  line: number;
  /** Trimmed text by field. An empty cell is absent. */
  values: Record<string, string | undefined>;
  layout: Layout;
  /** Every cell in the file's order: text from CSV, any value from JSON. */
  cells: readonly unknown[];
  /** The line as parsed, in JSON Lines. */
  object?: Record<string, unknown>;
  /** Why the row cannot be trusted. Its values may be in the wrong fields. */
  problem?: string;
}

export const LONGEST_ROW = 8 * 1024 * 1024;

export const NO_COLUMNS: Layout = { columns: [], byField: {}, ignored: [], indexOf: () => undefined };

export function makeRow(line: number, layout: Layout, cells: readonly unknown[]): Row {
  const values: Row["values"] = {};
  for (const { index, fallbacks, field } of layout.columns) {
    const text = textOf(cells[index]) ?? fallbacks?.map((at) => textOf(cells[at])).find(Boolean);
    if (text !== undefined) values[field] = text;
  }
  return { line, values, layout, cells };
}

/** A cell by its header, whichever field the column was taken for, and even if it was left out. */
export function cellUnder({ layout, cells }: Row, header: string): string | undefined {
  const index = layout.indexOf(header);
  return index === undefined ? undefined : textOf(cells[index]);
}

function textOf(cell: unknown): string | undefined {
  if (cell === undefined || cell === null) return undefined;
  return (typeof cell === "object" ? JSON.stringify(cell) : String(cell)).trim() || undefined;
}
