#!/usr/bin/env node
import { plain } from "./common/output.js";
import { buildProgram } from "./program.js";

/** These point to a fault in Counterfoil, so their stack is worth showing. */
const BUGS = [TypeError, RangeError, ReferenceError];

// A reader such as `head` may leave early. A command that has to clean up listens for SIGTERM, and ends as it would then.
process.stdout.on("error", () => {});
process.stdout.once("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") process.exitCode = 1;
  if (!process.emit("SIGTERM", "SIGTERM")) process.exit();
});

try {
  await buildProgram().parseAsync();
} catch (error) {
  const { message, stack } = error as Error;
  process.stderr.write(`${plain(BUGS.some((kind) => error instanceof kind) ? String(stack) : `error: ${message}`)}\n`);
  process.exitCode = 1;
}
