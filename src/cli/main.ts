#!/usr/bin/env node
import { plain } from "./common/output.js";
import { buildProgram } from "./program.js";

/** These point to a fault in Counterfoil, so their stack is worth showing. */
const BUGS = [TypeError, RangeError, ReferenceError];

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  await buildProgram().parseAsync();
} catch (error) {
  const { message, stack } = error as Error;
  process.stderr.write(`${plain(BUGS.some((kind) => error instanceof kind) ? String(stack) : `error: ${message}`)}\n`);
  process.exitCode = 1;
}
