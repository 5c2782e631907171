import { follow, progressBars } from "../../features/status/print.js";
import { describeVerification } from "../../features/verify/command.js";
import type { Comparison } from "../../rehearsal/demo.js";
import type { Scratch } from "../../rehearsal/scratch.js";
import { type Commands, wholeNumber } from "../common/options.js";
import { count, LiveText, print, table } from "../common/output.js";
import { portNumber, type RehearsalFlags, rehearsalCommand, rehearse } from "../rehearsing.js";

/** When the output is not a terminal, updates cannot overwrite each other, so they are printed less often. */
const PIPED_UPDATE_MS = 1_000;

interface Flags extends RehearsalFlags {
  serve?: boolean;
}

function access({ server, key }: Scratch): string {
  return `Console: ${server.url}
Key:     ${key}

For the CLI: export COUNTERFOIL_URL=${server.url} COUNTERFOIL_API_KEY=${key}
`;
}

function comparisonTable(rows: Comparison[]): string {
  return table(
    ["channel", "state", "ledger", "simulator"],
    rows.map(({ channel, state, ledger, simulator }) => [channel, state, ledger, simulator]),
  );
}

async function sendOrders(scratch: Scratch, { json }: Flags): Promise<void> {
  const { DEMO, recordDemo, compareWithSimulators } = await import("../../rehearsal/demo.js");
  const { client, server, key, signal } = scratch;
  if (!json) {
    print(`Sending ${count(DEMO.orders)} settled orders through the Postmark and Twilio adapters to local simulators, in pages of ${DEMO.pageSize}.
${DEMO.optedOut.length} customers have both channels off, ${DEMO.suppressed.length} more are suppressed for email, and ${DEMO.rejected.length} emails will be rejected inside a batch.
`);
  }
  await recordDemo(scratch);
  const live = new LiveText();
  let shownAt = Number.NEGATIVE_INFINITY;
  for await (const { snapshot } of follow(() => client.batches.get(DEMO.batch))) {
    signal.throwIfAborted();
    if (json || !(process.stdout.isTTY || snapshot.done || performance.now() - shownAt > PIPED_UPDATE_MS)) continue;
    live.update(progressBars(snapshot));
    shownAt = performance.now();
  }

  const comparison = compareWithSimulators(scratch, await client.batches.get(DEMO.batch));
  const agrees = comparison.every(({ ledger, simulator }) => simulator === null || simulator === ledger);
  const books = await client.books.verify();
  if (!agrees || !books.balanced) process.exitCode = 1;
  if (json) print(JSON.stringify({ url: server.url, key, comparison, agrees, books }));
  else {
    const verdict = `The ledger ${agrees ? "equals" : "DOES NOT EQUAL"} what the simulators counted.`;
    print(`\n${comparisonTable(comparison)}\n\n${verdict}\n${describeVerification(books)}`);
  }
}

async function runDemo(scratch: Scratch, flags: Flags): Promise<void> {
  const tell = (text: string): void => (flags.json ? undefined : print(text));
  await sendOrders(scratch, flags);
  if (!flags.serve) return tell("\nTo look around in the console: counterfoil demo --serve");
  const { keepTrafficFlowing } = await import("../../rehearsal/traffic.js");
  tell(`\nOrders and faults now keep flowing. Ctrl-C stops them and removes the data.\n\n${access(scratch)}`);
  await keepTrafficFlowing(scratch, (news) => tell(`${new Date().toISOString()}  ${news}`));
}

export const demoCommands: Commands = (program) => {
  rehearsalCommand(program, "demo", "send 1,200 orders to local simulators, and compare the ledger with them")
    .option("--serve", "then keep orders and faults flowing, for the console")
    .option("--port <port>", "the server's port (default: any free one)", portNumber)
    .option("--seed <number>", "chooses the faults of --serve", wholeNumber, 1)
    .action(async (flags: Flags) => {
      const { inScratch } = await import("../../rehearsal/scratch.js");
      const { DEMO_SETUP } = await import("../../rehearsal/demo.js");
      await rehearse(flags, (where) => inScratch(where, DEMO_SETUP, (scratch) => runDemo(scratch, flags)), {
        endless: flags.serve,
      });
    });
};
