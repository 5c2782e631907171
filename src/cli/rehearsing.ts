import { type Command, InvalidArgumentError } from "commander";
import type { ScratchOptions } from "../rehearsal/scratch.js";
import { interrupted, wholeNumber } from "./common/options.js";

const INTERRUPTED = 130;

export interface RehearsalFlags extends Omit<ScratchOptions, "signal"> {
  json?: boolean;
}

export function portNumber(text: string): number {
  if (wholeNumber(text) > 65_535) throw new InvalidArgumentError("It must be a port, up to 65535.");
  return Number(text);
}

/** A command that runs an installation of its own, against the simulators. */
export function rehearsalCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .option("--database-url <url>", "use a scratch schema on this Postgres (default: a scratch folder)")
    .option("--json", "print only the result, as JSON");
}

/** Ctrl-C ends the rehearsal through its signal, so that it still tidies up. */
export async function rehearse(
  flags: RehearsalFlags,
  run: (where: ScratchOptions) => Promise<void>,
  { endless = false }: { endless?: boolean } = {},
): Promise<void> {
  const stop = new AbortController();
  void interrupted().then(() => stop.abort());
  try {
    await run({ ...flags, signal: stop.signal });
  } catch (error) {
    if (!stop.signal.aborted || (error as Error).name !== "AbortError") throw error;
    if (!endless) process.exitCode = INTERRUPTED;
  }
}
