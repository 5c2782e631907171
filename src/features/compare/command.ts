import { type ClientFlags, type Commands, clientCommand, connect, wholeNumber } from "../../cli/common/options.js";
import { count, indent, paragraphs, show, table, UsageError } from "../../cli/common/output.js";
import { amount } from "../../words.js";
import { withTableOptions } from "../imports/command.js";
import type { Counts } from "../imports/load.js";
import type { ImportOptions } from "../imports/options.js";
import type { BadRow } from "../imports/problems.js";
import type { ComparisonOptions, Report } from "./comparison.js";

const PROBLEMS_KEPT = 50;

type Flags = ClientFlags & ImportOptions & ComparisonOptions;

interface Result extends Report {
  same: boolean;
  rows: number;
  refused: number;
  problems: BadRow[];
  columns: Record<string, string>;
  ignored: string[];
}

function describeResult(result: Result): string {
  const { rows, refused, problems, counts, differences, renderingsCompared, since, until, ignored } = result;
  return paragraphs([
    `Compared ${amount(rows, "row")}, ${count(renderingsCompared)} of them by what was rendered${since ? `, for events recorded from ${since} to ${until}` : ""}.`,
    ignored.length > 0 &&
      `Left out ${ignored.map((name) => JSON.stringify(name)).join(", ")}. Use --map to take a column.`,
    counts.length > 0 &&
      table(
        ["channel", "outcome", "old sender", "counterfoil"],
        counts.map(({ channel, outcome, old, counterfoil }) => [channel, outcome, old, counterfoil]),
      ),
    ...differences.map(({ kind, description, count: found, samples }) => {
      const lines = samples.map((one) => [
        one.line,
        one.eventId,
        one.recipientId,
        one.channel,
        one.old,
        one.counterfoil,
      ]);
      const head = ["line", "event", "recipient", "channel", "old sender", "counterfoil"];
      return `${description}: ${count(found)} [${kind}]\n${indent(table(head, lines))}`;
    }),
    refused > 0 &&
      [
        `${amount(refused, "row")} could not be read:`,
        ...problems.map(({ line, problem }) => `line ${line}: ${problem}`),
      ].join("\n"),
    result.same && "No differences.",
  ]);
}

async function compare(file: string, flags: Flags): Promise<void> {
  const { Comparison } = await import("./comparison.js");
  const { openLog } = await import("./log.js");
  const { load } = await import("../imports/load.js");
  const comparison = new Comparison(connect(flags), flags);
  const log = await openLog(file, flags);
  const counts: Counts = { loaded: 0, unchanged: 0, refused: 0 };
  const problems: BadRow[] = [];
  await load(
    log.entries(),
    (rows) => comparison.add(rows).then(() => rows.map(() => "loaded")),
    counts,
    async (bad) => void problems.push(...bad.slice(0, PROBLEMS_KEPT - problems.length)),
  );
  const { loaded: rows, refused } = counts;
  if (rows + refused === 0) throw new UsageError("The file has no rows.");
  const report = await comparison.finish();
  const same = report.differences.length + refused === 0;
  const layout = { columns: Object.fromEntries(log.table.used), ignored: [...log.table.ignored] };
  show(flags, { same, rows, refused, ...report, problems, ...layout }, describeResult);
  if (!same) process.exitCode = 2;
}

export const compareCommands: Commands = (program) => {
  withTableOptions(
    clientCommand(program, "compare <file>", "compare an old sender's log with what Counterfoil decided"),
  )
    .option("--id-prefix <text>", "goes before an order id to make the event's id (default: order-)")
    .option("--since <time>", "the log is complete from this RFC 3339 time (default: its first event)")
    .option("--until <time>", "and up to this one (default: its last event)")
    .option("--type <type>", "the log has only events of this type")
    .option("--samples <count>", "how many of each kind of difference to show", wholeNumber, 5)
    .addHelpText(
      "after",
      `
The log is CSV or JSON Lines, with a row for each message: an event id or order id, a channel or an address, and
if it has them a recipient id, status, reason, and a hash or the subject, text and HTML. It exits with 2 if they differ.`,
    )
    .action(compare);
};
