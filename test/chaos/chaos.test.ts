import { expect, it } from "vitest";
import { describeWith } from "../support/programs.js";
import { failuresOf } from "./judge.js";
import { runChaos } from "./run.js";

const timeout = 600_000;

describeWith("postgres", "a short chaos run", () => {
  it("loses nothing, sends nothing twice, and logs nothing private", { timeout }, async () => {
    const result = await runChaos({
      seed: 1,
      orders: 700,
      kills: 5,
      freezes: 1,
      restarts: 1,
      silences: 1,
      readOnlySpells: 1,
      logLevel: "debug",
    });
    expect(failuresOf(result), JSON.stringify(result, null, 2)).toEqual([]);
    expect(result).toMatchObject({ tasks: 1575 + result.digests, copies: 70, digested: 105, twice: 0 });
    expect(result.digests).toBeLessThan(result.digested / 2);
    expect(Math.min(result.silenced, result.readOnlyRefusals)).toBeGreaterThan(0);
    expect(result.logLines).toBeGreaterThan(1600);
  });

  it("fails with duplicates, all of them marked, when reconciliation is broken on purpose", { timeout }, async () => {
    const result = await runChaos({ seed: 1, orders: 440, kills: 1, freezes: 0, restarts: 0, mode: "blind" });
    expect(failuresOf(result), JSON.stringify(result, null, 2)).toEqual(["twice"]);
  });
});
