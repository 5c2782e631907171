import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import { findProgram } from "./test/support/find-program.js";

/** One of these, started last, would run on alone after all the rest. */
const SLOWEST =
  /chaos|failover|upgrade|outages|browser|processes|pipeline|package|rehearsals|guides|first-steps|fleet|fuzz/;

class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (SLOWEST.test(basename(moduleId)) ? 0 : 1);
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}

/** An embedded database takes seconds to start, so without Postgres only these open a shop for each test. */
const ALSO_EMBEDDED = /pipeline.\w+.(sending|recording)\.test/;

/** In CI nothing is left out, and the suites that need Postgres fail. */
function skippedWithoutPostgres(): string[] {
  if (process.env.CI === "true" || findProgram("postgres")) return [];
  const skipped = readdirSync("test", { recursive: true, encoding: "utf8" })
    .map((name) => join("test", name))
    .filter((file) => file.endsWith(".test.ts") && !ALSO_EMBEDDED.test(file))
    .filter((file) => /\bopen\w*Shop\b/.test(readFileSync(file, "utf8")));
  for (const file of skipped) console.error(`Skipped ${file} (not installed: postgres)`);
  return skipped;
}

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: skippedWithoutPostgres(),
    globalSetup: "test/support/global-setup.ts",
    // Generous on purpose: a timeout here catches a hang, and never measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: Number(process.env.POLL_TIMEOUT_MS ?? 60_000), interval: 100 } },
    // Most tests wait more than they compute.
    maxWorkers: 4,
    // With this much room, most of a test's objects are dead before the garbage collector has to copy them.
    execArgv: ["--max-semi-space-size=64"],
    // Loading the server afresh for each file would be a quarter of the run.
    isolate: false,
    sequence: { sequencer: SlowestFirst },
  },
});
