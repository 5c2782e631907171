import { open, stat } from "node:fs/promises";
import { type ClientFlags, connect } from "../../cli/common/options.js";
import { bar, count, show, UsageError } from "../../cli/common/output.js";
import type { Counterfoil } from "../../sdk/index.js";
import { BYTE_ORDER_MARK, spreadsheetLines } from "../export/spreadsheet.js";
import { listHeaders } from "./columns.js";
import { eventStore, withoutEarlier } from "./event-store.js";
import { openEvents } from "./events.js";
import { type Counts, load, type Store } from "./load.js";
import { checkOptions, type ImportOptions, type Source, sourceOptions } from "./options.js";
import type { EventRecord } from "./orders.js";
import { openAudience, openRecipients } from "./people.js";
import { type BadRow, quote } from "./problems.js";
import { audienceStore, recipientStore, suppressionStore } from "./stores.js";
import { openSuppressions } from "./suppressions.js";
import { fileSize, type OnProgress } from "./text.js";

export type Kind = "events" | "recipients" | "suppressions" | "audience";

export interface ImportFlags extends ClientFlags, ImportOptions {
  dryRun?: boolean;
  report?: string;
  seal?: boolean;
}

interface Summary extends Counts {
  kind: Kind;
  dryRun: boolean;
  /** Each field's header. */
  columns: Record<string, string>;
  ignored: string[];
  notes: string[];
  problems: BadRow[];
  /** How many things were wrong with rows that were loaded all the same, and the first of them. */
  warned: number;
  warnings: BadRow[];
  /** In a dry run. */
  first?: unknown;
  sealed?: boolean;
  /** Why the import stopped before the file's end. */
  error?: string;
}

interface Importer<T> {
  open(path: string, options: ImportOptions, onChecking: OnProgress): Promise<Source<T>>;
  store(client: Counterfoil, options: ImportOptions): Store<T>;
}

const IMPORTERS: Record<Kind, Importer<unknown>> = {
  events: { open: openEvents, store: eventStore } as Importer<unknown>,
  recipients: { open: openRecipients, store: recipientStore } as Importer<unknown>,
  suppressions: { open: openSuppressions, store: suppressionStore } as Importer<unknown>,
  audience: {
    open: openAudience,
    store: (client, { event = "" }) => audienceStore(client, event),
  } as Importer<unknown>,
};

const PROBLEMS_KEPT = 1_000;
const PROBLEMS_PRINTED = 50;

export async function runImport(kind: Kind, file: string, flags: ImportFlags): Promise<void> {
  const { dryRun = false, event = "" } = flags;
  const summary: Summary = {
    ...{ kind, dryRun, loaded: 0, unchanged: 0, refused: 0 },
    ...{ columns: {}, ignored: [], notes: [], problems: [], warned: 0, warnings: [] },
  };
  const preview: Store<unknown> = async (records) => {
    summary.first ??= kind === "events" ? withoutEarlier(records[0] as EventRecord) : records[0];
    return records.map(() => "loaded");
  };
  const cleanUps: (() => unknown)[] = [];
  let source: Source<unknown> | undefined;
  try {
    checkOptions(flags);
    const progress = progressBar(await fileSize(file));
    cleanUps.push(progress.clear);
    const client = dryRun && !flags.key ? undefined : connect(flags);
    const server = await client?.recipients.defaults();
    const serverRegion = server?.region ?? undefined;
    if (client && dryRun && kind === "audience") await checkEventExists(client, event);
    const options = {
      ...flags,
      region: flags.region?.toUpperCase() ?? serverRegion,
      serverRegion,
      serverStreams: server?.streams,
      ...sourceOptions(server),
    };
    source = await IMPORTERS[kind].open(file, options, progress.of("Checking"));

    const report = flags.report === undefined ? undefined : await openReport(flags.report, file);
    cleanUps.push(() => report?.close());
    const store = client && !dryRun ? IMPORTERS[kind].store(client, options) : preview;
    const onBadRows = async (rows: BadRow[]): Promise<void> => {
      summary.problems.push(...rows.slice(0, PROBLEMS_KEPT - summary.problems.length));
      await report?.appendFile(spreadsheetLines(rows.map(({ line, problem }) => [line, problem])));
    };
    const onWarning = (warning: BadRow): void => {
      if (summary.warned++ < PROBLEMS_KEPT) summary.warnings.push(warning);
    };
    await load(source.entries(progress.of(dryRun ? "Reading" : "Loading")), store, summary, onBadRows, onWarning);
    if (summary.loaded + summary.unchanged + summary.refused === 0) throw new UsageError("The file has no rows.");
    if (client && flags.seal && !dryRun) {
      // A sealed event could not take the refused rows once they are put right.
      if (summary.refused === 0) await client.events.seal(event);
      summary.sealed = summary.refused === 0;
    }
  } catch (error) {
    summary.error = (error as Error).message;
    throw error;
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
    if (source) describeSource(summary, source);
    const readAny = summary.loaded + summary.unchanged + summary.refused > 0;
    if (flags.json || readAny) show(flags, summary, () => inWords(summary, flags));
    if (summary.refused > 0) process.exitCode = 1;
  }
}

/** A key that may only record events is not allowed to read one, so a 403 skips the check. */
async function checkEventExists(client: Counterfoil, id: string): Promise<void> {
  await client.events.get(id).catch((error: { status?: number }) => {
    if (error.status !== 403) throw error;
  });
}

async function openReport(path: string, file: string): ReturnType<typeof open> {
  const [existing, input] = await Promise.all([stat(path).catch(() => undefined), stat(file)]);
  if (existing?.ino === input.ino && existing.dev === input.dev) {
    throw new UsageError("--report names the file that is being imported.");
  }
  const report = await open(path, "w");
  await report.appendFile(BYTE_ORDER_MARK + spreadsheetLines([["line", "problem"]]));
  return report;
}

function describeSource(summary: Summary, { table, notes }: Source<unknown>): void {
  summary.columns = Object.fromEntries(table.used);
  summary.ignored = [...table.ignored];
  summary.notes = [...[...table.formats].map((name) => `The file was read as ${name}.`), ...notes];
  if ((table.headerLine ?? 1) > 1) {
    summary.notes.unshift(`The header is on line ${table.headerLine}. The lines above it were not imported.`);
  }
}

function inWords(summary: Summary, flags: ImportFlags): string {
  const { loaded, unchanged, refused, problems, ignored, warned, warnings } = summary;
  const columns = Object.entries(summary.columns).map(([field, header]) => `${quote(header)} as ${field}`);
  const unlisted = refused - PROBLEMS_PRINTED;
  const where = flags.report ? `see ${flags.report}` : "--report FILE lists them all";
  const refusals = `${count(refused)} ${refused === 1 ? "row" : "rows"} refused`;
  return [
    columns.length > 0 && `Read ${columns.join(", ")}.`,
    ignored.length > 0 && `Left out ${listHeaders(ignored)}. Use --map to take a column.`,
    ...summary.notes,
    summary.first !== undefined && `The first record: ${JSON.stringify(summary.first, null, 2).slice(0, 4_000)}`,
    ...warnings.slice(0, PROBLEMS_PRINTED).map(({ line, problem }) => `warning, line ${line}: ${problem}`),
    warned > PROBLEMS_PRINTED && `… and ${count(warned - PROBLEMS_PRINTED)} more warnings.`,
    ...problems.slice(0, PROBLEMS_PRINTED).map(({ line, problem }) => `line ${line}: ${problem}`),
    unlisted > 0 && `… and ${count(unlisted)} more; ${where}.`,
    summary.dryRun
      ? `Dry run: ${count(loaded)} ready, ${refusals}. Nothing was stored or sent.`
      : `${count(loaded)} loaded, ${count(unchanged)} already there, ${refusals}.`,
    summary.sealed === true && `Event ${flags.event} is sealed.`,
    summary.sealed === false && `Event ${flags.event} stays open for the refused rows.`,
    summary.error !== undefined && "The import stopped early. It is safe to run again.",
  ]
    .filter((line) => line !== false)
    .join("\n");
}

/** One line on a terminal's standard error, and nothing elsewhere. */
function progressBar(bytes: number): { of(label: string): OnProgress; clear(): void } {
  const { stderr } = process;
  let shown = "";
  const draw = (text: string): void => {
    if (!stderr.isTTY || text === shown) return;
    stderr.write(`\r${text}`);
    stderr.clearLine(1);
    shown = text;
  };
  return {
    of: (label) => (read) => {
      const done = Math.min(read, bytes);
      draw(`${label.padEnd(8)} ${bar(done, bytes)} ${Math.floor((100 * done) / bytes)}%`);
    },
    clear: () => draw(""),
  };
}
