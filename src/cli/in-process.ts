import type { Command } from "commander";
import { capture } from "./common/output.js";
import { buildProgram } from "./program.js";

/** Commander would end the process on a mistake in the arguments, and would read the installation's own variables. */
function isolate(command: Command): void {
  command.exitOverride();
  for (const option of command.options) option.envVar = undefined;
  for (const child of command.commands) isolate(child);
}

/** Runs a command against a server, in this process, and gives what it printed. */
export async function runInProcess(args: string[], { url, key }: { url: string; key: string }): Promise<string> {
  const program = buildProgram();
  isolate(program);
  const flagsEnd = args.includes("--") ? args.indexOf("--") : args.length;
  const { exitCode } = process;
  try {
    return await capture(() =>
      program.parseAsync(args.toSpliced(flagsEnd, 0, "--url", url, "--key", key), { from: "user" }),
    );
  } finally {
    process.exitCode = exitCode;
  }
}
