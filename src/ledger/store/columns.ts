// Writes a page of rows with one statement. The rows of a page are mostly alike, so a value that they all share is sent
// once. Only the columns that differ from row to row are sent as arrays, which cost far more to build and to parse.

/**
 * `time` is a `timestamptz` that we hold as epoch milliseconds. A `jsonb` value is given as its text. A `line` is text
 * that is never empty and has no line break, such as JSON, and so can be sent without escaping its quotes.
 */
export type ColumnType = "bigint" | "int" | "boolean" | "text" | "uuid" | "bytea" | "jsonb" | "time" | "line";

export interface Column<Row> {
  name: string;
  type: ColumnType;
  /** Null and undefined are both stored as null. */
  of(row: Row): unknown;
}

/** A column for each field. Each has a function of its own, which V8 runs several times faster than `row[field]`. */
export type ColumnTable<Field extends string, Row> = Record<
  Field,
  [name: string, type: ColumnType, of: (row: Row) => unknown]
>;

export function columnsOf<Row>(table: ColumnTable<string, Row>): Column<Row>[] {
  return Object.values(table).map(([name, type, of]) => ({ name, type, of }));
}

/** The parameters of one statement, and the SQL expressions that read them. */
export class Parameters {
  readonly values: unknown[] = [];

  /** The same value for every row. */
  shared(type: ColumnType, value: unknown): string {
    if (type === "line") return this.add(value, "text");
    return type === "time" ? `counterfoil.from_ms(${this.add(value, "bigint")})` : this.add(value, type);
  }

  /** One value for each row. It belongs in a select list: in `from`, `unnest` would first copy it to a temporary store. */
  each(type: ColumnType, values: unknown[]): string {
    if (type === "line") return `unnest(string_to_array(${this.add(values.join("\n"), "text")}, E'\\n', ''))`;
    if (type === "time") return `counterfoil.from_ms(unnest(${this.add(values, "bigint[]")}))`;
    return `unnest(${this.add(values, `${type}[]`)})`;
  }

  private add(value: unknown, type: string): string {
    return `$${this.values.push(value)}::${type}`;
  }
}

export function valuesOf<Row>(column: Column<Row>, rows: readonly Row[]): unknown[] {
  return rows.map((row) => column.of(row) ?? null);
}

/** The value that every row has in this column, or undefined if they differ. */
export function sharedValue<Row>({ of }: Pick<Column<Row>, "of">, rows: readonly Row[]): unknown {
  const first = of(rows[0] as Row) ?? null;
  for (const row of rows) if ((of(row) ?? null) !== first) return undefined;
  return first;
}

/** An insert of at least one row. A column that is null in every row is left out. */
export function insertStatement<Row>(
  table: string,
  columns: readonly Column<Row>[],
  rows: readonly Row[],
): [sql: string, parameters: unknown[]] {
  const parameters = new Parameters();
  const names: string[] = [];
  const expressions: string[] = [];
  for (const [index, column] of columns.entries()) {
    // The first column is always an array, because its length is what makes the rows.
    const shared = index > 0 ? sharedValue(column, rows) : undefined;
    if (shared === null) continue;
    names.push(column.name);
    expressions.push(
      shared === undefined
        ? parameters.each(column.type, valuesOf(column, rows))
        : parameters.shared(column.type, shared),
    );
  }
  return [`insert into ${table} (${names.join(", ")}) select ${expressions.join(", ")}`, parameters.values];
}
