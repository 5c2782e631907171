// Usage: npm run upgrade -- [--tasks 1000000]

import { parseArgs } from "node:util";
import { failuresOf, runUpgrade } from "./run.js";

const LONGEST_CALL_MS = 2_000;

const { values } = parseArgs({ options: { tasks: { type: "string", default: "1000000" } } });
// With fewer tasks, the indexes are built in one go and there is no build to kill.
if (!(Number(values.tasks) >= 500)) throw new Error("--tasks must be a number, and at least 500");

const result = await runUpgrade({
  atLeastTasks: Number(values.tasks),
  lingerMs: 8_000,
  postgresOptions: { fsync: true, settings: { shared_buffers: "1GB", max_wal_size: "4GB" } },
  tell: (line) => console.log(`${Math.round(performance.now() / 1_000)} s`.padStart(7), line),
});
const { tasks, seconds, checkout, before, after, api } = result;
console.log(`
Upgraded     ${tasks} tasks and ${before.digest.history.rows} history lines in ${seconds} s, the kills and waits included
Checkout     ${checkout.calls} calls, ${checkout.failures.length} failed, the longest ${checkout.longestMs} ms
Disk         ${before.megabytes} MB before, ${after.megabytes} MB after
Compared     every row by SQL; through the API, ${api.listed} tasks as listed and ${api.readInFull} in full
`);

const failures = failuresOf(result);
if (checkout.longestMs > LONGEST_CALL_MS) failures.unshift(`a call took ${checkout.longestMs} ms`);
console.log(failures.length > 0 ? `FAILED\n${failures.slice(0, 20).join("\n")}` : "Passed");
if (failures.length > 0) process.exitCode = 1;
