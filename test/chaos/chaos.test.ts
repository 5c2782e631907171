import { expect, it } from "vitest";
import { describeWith } from "../support/programs.js";
import { failuresOf } from "./judge.js";
import { runChaos } from "./run.js";

const timeout = 600_000;

describeWith("postgres", "a short chaos run", () => {
  it("loses nothing, sends nothing twice, and logs nothing private", { timeout }, async () => {
    const result = await runChaos({
      seed: 1,
      messages: 1_000,
      workers: 3,
      kills: 4,
      freezes: 1,
      restarts: 1,
      silences: 1,
      readOnlySpells: 1,
      logLevel: "debug",
    });
    expect(failuresOf(result), JSON.stringify(result, null, 2)).toEqual([]);
    expect(result).toMatchObject({ messages: 1_000, copies: 70, digested: 111 });
    expect(Object.keys(result.byWay).sort()).toEqual(["bulk", "shopify", "single", "smtp", "sql", "woocommerce"]);
    expect(Math.min(...Object.values(result.received), result.resendRepeats)).toBeGreaterThan(0);
    expect(result.digests).toBeLessThan(result.digested / 2);
    expect(Math.min(result.silenced, result.readOnlyRefusals)).toBeGreaterThan(0);
    expect(result.logLines).toBeGreaterThan(500);
  });

  it("fails with duplicates, all of them marked, when reconciliation is broken on purpose", { timeout }, async () => {
    const result = await runChaos({
      seed: 1,
      messages: 700,
      workers: 1,
      kills: 1,
      freezes: 0,
      restarts: 0,
      mode: "blind",
    });
    expect(failuresOf(result), JSON.stringify(result, null, 2)).toEqual(["twice"]);
  });
});
