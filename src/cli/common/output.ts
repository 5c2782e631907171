import { AsyncLocalStorage } from "node:async_hooks";
import Table from "cli-table3";
import type { Page } from "../../sdk/index.js";

type Cell = string | number | boolean | null | undefined;

/** An error whose message is all that the user needs. */
export class UsageError extends Error {
  override readonly name: string = "UsageError";
}

/** Text from customers and providers could hold terminal escape codes, so they are replaced. Line breaks and tabs stay. */
export function plain(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

const captured = new AsyncLocalStorage<string[]>();

/** Gives what `work` would have printed, for a command that runs another. */
export async function capture(work: () => Promise<unknown>): Promise<string> {
  const lines: string[] = [];
  await captured.run(lines, work);
  return lines.join("\n");
}

function writeLine(line: string): void {
  const lines = captured.getStore();
  if (lines) lines.push(line);
  else process.stdout.write(`${line}\n`);
}

export function print(text: string = ""): void {
  writeLine(plain(text));
}

/** Prints `value` as JSON for scripts, or in the words that `forPeople` gives. */
export function show<Value>(options: { json?: boolean }, value: Value, forPeople: (value: Value) => string): void {
  if (options.json) writeLine(JSON.stringify(value, null, 2));
  else print(forPeople(value));
}

export function count(amount: number): string {
  return amount.toLocaleString("en");
}

const NO_LINES = Object.fromEntries(
  "top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid"
    .split(" ")
    .map((name) => [name, ""]),
);

/** Columns of numbers are right-aligned. */
export function table(head: string[], rows: Cell[][]): string {
  const drawn = new Table({
    head: head.map((name) => name.toUpperCase()),
    chars: { ...NO_LINES, middle: "  " },
    style: { head: [], border: [], "padding-left": 0, "padding-right": 0 },
    colAligns: head.map((_, column) => (rows.some((row) => typeof row[column] === "number") ? "right" : "left")),
  });
  for (const row of rows)
    drawn.push(row.map((cell) => (typeof cell === "number" ? count(cell) : plain(String(cell ?? "-")))));
  return drawn.toString().replace(/ +$/gm, "");
}

export function pageTable<Item>(
  page: Page<Item>,
  empty: string,
  head: string[],
  rowOf: (item: Item) => Cell[],
): string {
  if (page.items.length === 0) return empty;
  return (
    table(head, page.items.map(rowOf)) + (page.nextCursor ? `\n\nThere are more: add --cursor ${page.nextCursor}` : "")
  );
}

export function bar(done: number, total: number, width: number = 30): string {
  const filled = total === 0 ? 0 : Math.floor((width * done) / total);
  return "█".repeat(filled) + "░".repeat(width - filled);
}

/** Redraws its lines in place on a terminal. Elsewhere it prints each different text once. */
export class LiveText {
  private shown: string = "";

  constructor(private readonly stream: NodeJS.WriteStream = process.stdout) {}

  update(text: string): void {
    const next = plain(text);
    if (next === this.shown) return;
    if (this.stream.isTTY && this.shown) {
      const width = this.stream.columns || 80;
      const rows = this.shown.split("\n").reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / width)), 0);
      this.stream.moveCursor(0, -rows);
      this.stream.clearScreenDown();
    }
    this.stream.write(`${next}\n`);
    this.shown = next;
  }
}

export function indent(text: string, by: string = "  "): string {
  return text
    .split("\n")
    .map((line) => (by + line).trimEnd())
    .join("\n");
}

/** Leaves out those that are empty. */
export function paragraphs(parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}
