import { LRUCache } from "lru-cache";
import type { ColumnMatcher, Layout } from "./columns.js";
import { FileError } from "./problems.js";
import { LONGEST_ROW, makeRow, NO_COLUMNS, type Row } from "./row.js";

export interface JsonLinesSettings {
  matcher: ColumnMatcher;
  /** Objects that are taken as they are, with no columns. */
  isWhole?: (object: Record<string, unknown>) => boolean;
  onLayout: (layout: Layout) => void;
}

const DEEPEST = 20;
const MOST_KEYS = 1000;

/** Each line's keys are its header. A nested key is named by its path, as in `customer.email`. */
export async function* jsonRows(text: AsyncIterable<string>, settings: JsonLinesSettings): AsyncGenerator<Row> {
  const layouts = new LRUCache<string, Layout, string[]>({
    max: 100,
    memoMethod: (_header, _stale, { context: keys }) => {
      const layout = settings.matcher.layout(keys);
      settings.onLayout(layout);
      return layout;
    },
  });
  const read = (written: string, line: number): Row => {
    const bad = (problem: string): Row => ({ line, values: {}, layout: NO_COLUMNS, cells: [], problem });
    let object: unknown;
    try {
      object = JSON.parse(written);
    } catch {
      // The parser's own message quotes the line, addresses and all.
      return bad(`is not valid JSON${/,\s*[}\]]?$/.test(written.slice(-20)) ? ": it has a comma too many" : ""}`);
    }
    if (!isObject(object)) return bad("is not a JSON object");
    const problem = valueProblem(object, 0);
    if (problem) return bad(problem);
    if (settings.isWhole?.(object)) return { line, values: {}, layout: NO_COLUMNS, cells: [], object };

    const leaves = flatten(object, "");
    if (leaves.length > MOST_KEYS) return bad(`has more than ${MOST_KEYS} keys`);
    const keys = leaves.map(([key]) => key);
    const layout = layouts.memo(keys.join("\n"), { context: keys });
    const cells = leaves.map(([, value]) => value);
    return Object.assign(makeRow(line, layout, cells), { object });
  };

  let line = 0;
  let rest = "";
  for await (const piece of text) {
    const lines = piece.split("\n");
    lines[0] = rest + lines[0];
    if (lines[0].length > LONGEST_ROW) throw new FileError(`Line ${line + 1} is longer than 8 MB.`);
    rest = lines.pop() ?? "";
    for (const written of lines) {
      line++;
      if (written.trim() !== "") yield read(written.trim(), line);
    }
  }
  if (rest.trim() !== "") yield read(rest.trim(), line + 1);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function valueProblem(value: unknown, depth: number): string | undefined {
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    return "holds a number too large to keep exactly; write it as a string";
  }
  if (typeof value !== "object" || value === null) return undefined;
  if (depth === DEEPEST) return `is nested more than ${DEEPEST} levels deep`;
  for (const inner of Object.values(value)) {
    const problem = valueProblem(inner, depth + 1);
    if (problem) return problem;
  }
  return undefined;
}

function flatten(object: Record<string, unknown>, prefix: string): [string, unknown][] {
  return Object.entries(object).flatMap(([key, value]): [string, unknown][] =>
    isObject(value) ? flatten(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
}
