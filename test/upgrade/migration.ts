// The built CLI's `migrate`, as a process that can be watched and killed.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { CLI, cleanEnvironment } from "../support/processes.js";

export function startMigrating(url, folder, tell) {
  const child = spawn(process.execPath, [CLI, "migrate"], {
    cwd: folder,
    env: cleanEnvironment({ DATABASE_URL: url }),
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "close");
  const lines = [];
  createInterface(child.stderr).on("line", (line) => {
    lines.push(line);
    tell(`  ${line}`);
  });

  async function until(condition) {
    while (!(await condition())) {
      if (child.exitCode !== null) throw new Error(`The migration ended early:\n${lines.join("\n")}`);
      await sleep(20);
    }
  }

  return {
    until,
    /** Until it says that this step is waiting for that Postgres process. */
    waitsFor(step, pid) {
      const saying = new RegExp(`_${step} .*waiting for Postgres process .*\\b${pid}\\b`);
      return until(() => lines.some((line) => saying.test(line)));
    },
    hasBegun: () => until(() => lines.length > 0),
    async finished() {
      const [code] = await exited;
      if (code !== 0) throw new Error(`The migration failed:\n${lines.join("\n")}`);
    },
    async kill() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}
