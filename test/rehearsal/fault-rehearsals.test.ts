import { expect, inject, it } from "vitest";
import { runInProcess } from "../../src/cli/in-process.js";
import { FAULT_NAMES } from "../../src/rehearsal/faults/names.js";
import { drillFaults } from "../../src/rehearsal/faults/run.js";
import { ownDatabase } from "../support/own-database.js";

it("plants every fault, and the doctor names it with a lever that clears it", { timeout: 600_000 }, async ({
  signal,
}) => {
  const databaseUrl = inject("postgresUrl") ? await ownDatabase() : undefined;
  const results = await drillFaults(FAULT_NAMES, { databaseUrl, signal }, { run: runInProcess });
  expect(results.filter(({ problem }) => problem).map(({ name, problem }) => `${name}: ${problem}`)).toEqual([]);
  expect(results.filter(({ outcome }) => outcome === "passed").length).toBeGreaterThanOrEqual(25);
  // Findings go to pagers and chat rooms.
  expect(JSON.stringify(results)).not.toMatch(/@example\.com|\+1202|\+49151/);
});
