// Plants a fault, sees that the doctor names it, does what the doctor says, and sees that it clears.

import { readPipeline } from "../../features/doctor/command.js";
import { describeFinding } from "../../features/doctor/print.js";
import type { Finding } from "../../sdk/index.js";
import { inScratch, type ScratchOptions, type Setup } from "../scratch.js";
import { BACKGROUND_FAULTS } from "./background.js";
import { DECIDING_FAULTS } from "./deciding.js";
import { DAY, type Fault, PLACEHOLDER_ADDRESS, type Repair } from "./fault.js";
import type { FaultName } from "./names.js";
import { RECORDING_FAULTS } from "./recording.js";
import { SENDING_FAULTS } from "./sending.js";
import { Shop } from "./shop.js";
import { SOURCE_FAULTS, SOURCES } from "./sources.js";

export const FAULTS: Record<FaultName, Fault> = {
  ...RECORDING_FAULTS,
  ...SOURCE_FAULTS,
  ...DECIDING_FAULTS,
  ...SENDING_FAULTS,
  ...BACKGROUND_FAULTS,
};

const PATIENCE_MS = 45_000;
const TIMING = { retry: { base: "50ms", cap: "200ms" }, poll: { first: "5s", cap: "30s" } };

// The lease is long, so that it outlasts the jumps of the clock. The sensitive category is there because without one,
// wipes are looked for only once a minute.
const SETUP: Setup = {
  callbacks: true,
  provider: { pollsPerSecond: 100, syncSuppressionsEvery: false, breaker: { failures: 3 } },
  email: TIMING,
  sms: TIMING,
  config: {
    lease: "2h",
    categories: { newsletter: { optional: true }, codes: { sensitive: true } },
    sources: SOURCES,
  },
};

/** Runs a `counterfoil` command against a server, and gives what it printed. */
export type RunCommand = (args: string[], server: { url: string; key: string }) => Promise<string>;

export interface FaultResult {
  name: FaultName;
  story: string;
  /** `skipped` when it needs Postgres, and there is only the embedded database. */
  outcome: "passed" | "failed" | "skipped";
  /** What the doctor said while it lasted. */
  finding?: Finding;
  /** What was done about it, in order. */
  steps: string[];
  problem?: string;
}

/** Splits a command into words. It handles no escaped quotes, which the doctor's commands do not have. */
function wordsOf(command: string): string[] {
  return (command.match(/(?:'[^']*'|\S)+/g) ?? []).map((word) => word.replaceAll("'", ""));
}

/**
 * Runs the finding's own command. `psql` and `serve` are not clients of the API, so their effect is reproduced here.
 */
async function runFindingCommand(shop: Shop, run: RunCommand, command: string): Promise<void> {
  const [program, ...args] = wordsOf(command);
  const server = { url: shop.scratch.server.url, key: shop.scratch.key };
  if (program === "psql") return shop.sql(args.at(-1) as string);
  if (args[0] === "serve") return shop.reconfigure();
  const token = /--confirm (\w+)/.exec(await run(args, server))?.[1];
  if (token) await run([...args, "--confirm", token, "--approved-by", "drill", "--reason", "drill"], server);
}

async function findingsOf({ client }: Shop): Promise<Finding[]> {
  const pipeline = await readPipeline(client);
  return "finding" in pipeline ? [pipeline.finding] : pipeline.findings;
}

/** Waits until the findings are as wanted. If they never are, the error says what they were. */
async function untilFindings(
  shop: Shop,
  what: string,
  areWanted: (findings: Finding[]) => boolean,
): Promise<Finding[]> {
  let latest: Finding[] = [];
  const read = async (): Promise<Finding[]> => (latest = await findingsOf(shop));
  return shop.scratch.until(what, read, areWanted).catch((error: Error) => {
    if (error.name !== "AbortError")
      error.message += `. It said:\n${latest.map(describeFinding).join("\n") || "nothing"}`;
    throw error;
  });
}

function isNamed(fault: Fault, { symptoms = [] }: Repair, [finding, ...others]: Finding[]): boolean {
  if (finding?.code !== fault.code || others.length > 0) return false;
  const folded = finding.symptoms.map(({ code }) => code);
  return describeFinding(finding).includes(fault.names) && symptoms.every((code) => folded.includes(code));
}

async function rehearse(shop: Shop, run: RunCommand, result: FaultResult): Promise<void> {
  const fault = FAULTS[result.name];
  // Whatever an earlier fault left behind is now too old to be remembered.
  await shop.pass(9 * DAY);
  await untilFindings(shop, "the doctor to find nothing at first", (findings) => findings.length === 0);
  const repair = await fault.plant(shop);
  const [finding] = await untilFindings(shop, "the doctor to name it, and nothing else", (findings) =>
    isNamed(fault, repair, findings),
  );
  result.finding = finding as Finding;

  await repair.first?.run();
  if (repair.first) result.steps.push(repair.first.what);
  await runFindingCommand(shop, run, result.finding.command);
  result.steps.push(`$ ${result.finding.command}`);
  await repair.afterwards?.();
  await shop.settle();
  await untilFindings(shop, "the finding to clear", (findings) => findings.length === 0);
}

async function checkBooks({ client, postmark }: Shop): Promise<void> {
  if (!(await client.books.verify()).balanced) throw new Error("The books do not balance");
  const gotTwo = (to: string): boolean => to !== PLACEHOLDER_ADDRESS && postmark.receivedBy(to).length > 1;
  if (postmark.received.some(({ to }) => gotTwo(to))) throw new Error("Someone got two copies");
}

/** The faults share one installation. After one that fails, the rest get a new one. */
export async function drillFaults(
  names: readonly FaultName[],
  where: ScratchOptions,
  { run, onResult }: { run: RunCommand; onResult?: (result: FaultResult) => void },
): Promise<FaultResult[]> {
  const results: FaultResult[] = [];
  while (results.length < names.length) {
    await inScratch({ patienceMs: PATIENCE_MS, ...where }, SETUP, async (scratch) => {
      const shop = new Shop(scratch);
      for (const name of names.slice(results.length)) {
        const { story, needsPostgres } = FAULTS[name];
        const result: FaultResult = {
          name,
          story,
          outcome: needsPostgres && !where.databaseUrl ? "skipped" : "passed",
          steps: [],
        };
        try {
          if (result.outcome !== "skipped") await rehearse(shop, run, result).then(() => checkBooks(shop));
        } catch (error) {
          where.signal.throwIfAborted();
          Object.assign(result, { outcome: "failed", problem: (error as Error).message });
        }
        results.push(result);
        onResult?.(result);
        if (result.outcome === "failed") return;
      }
    });
  }
  return results;
}
