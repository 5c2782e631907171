import { readFile } from "node:fs/promises";
import { type ClientFlags, type Commands, connect, installationCommand } from "../../cli/common/options.js";
import { plain } from "../../cli/common/output.js";

// From sysexits.h. A mail server keeps the mail and tries again after EX_TEMPFAIL, and drops it after any other.
const EX_DATAERR = 65;
const EX_TEMPFAIL = 75;
/** More than the server reads of a report, and no more than proxies usually let through. */
const SENT_BYTES = 512 * 1024;

/** Reads to the end, since a mail server takes a closed pipe for a failure. */
async function readStart(input: AsyncIterable<Buffer>): Promise<Buffer> {
  let start = Buffer.alloc(0);
  for await (const chunk of input) if (start.length < SENT_BYTES) start = Buffer.concat([start, chunk]);
  return start.subarray(0, SENT_BYTES);
}

function fail(exitCode: number, message: string): void {
  process.stderr.write(`error: ${plain(message)}\n`);
  process.exitCode = exitCode;
}

export const bounceCommands: Commands = (program) => {
  installationCommand(program, "bounce", "Read a bounce or complaint from standard input, for a mail server's pipe")
    .option("--key-file <file>", "a file that holds the API key, since a mail server passes on no environment")
    .addHelpText(
      "after",
      "\nIt exits with 0 once the mail is read, 65 if there is none, and 75 to be tried again later.",
    )
    // A mistyped flag must not make the mail server throw bounces away.
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EX_TEMPFAIL))
    .action(async (flags: ClientFlags & { keyFile?: string }) => {
      try {
        const mail = await readStart(process.stdin);
        if (mail.length === 0) return fail(EX_DATAERR, "Standard input is empty. Pipe one whole email into it");
        const key = flags.keyFile ? (await readFile(flags.keyFile, "utf8")).trim() : flags.key;
        const result = await connect({ ...flags, key }).bounces.report(mail);
        const words = {
          recorded: `Recorded for task ${result.task}`,
          duplicate: "Already recorded",
          ignored: `Ignored: ${result.why}`,
        };
        process.stdout.write(`${flags.json ? JSON.stringify(result) : plain(words[result.status])}\n`);
      } catch (error) {
        fail(EX_TEMPFAIL, (error as Error).message);
      }
    });
};
