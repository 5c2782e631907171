import { Argument } from "commander";
import { describeFinding } from "../../features/doctor/print.js";
import { describeExplanation } from "../../features/explain/print.js";
import { progressTable } from "../../features/status/print.js";
import type { DrillName, DrillResult } from "../../rehearsal/drills.js";
import { type RehearsalFlags, rehearsalCommand, rehearse } from "../rehearsing.js";
import type { Commands } from "../shared/options.js";
import { indent, paragraphs, print, show } from "../shared/output.js";

const NAMES = ["rejection", "timeout-storm", "stalled-worker", "revoked-token"] as const satisfies DrillName[];

function describeDrill({ during, progress, copies, passed, explanation }: DrillResult): string {
  return paragraphs([
    `While it lasted, counterfoil doctor said:\n${indent(paragraphs(during.findings.map(describeFinding)) || "No findings: nobody needs waking.")}`,
    `And counterfoil explain said:\n${indent(describeExplanation(during.explanation, { brief: true }))}`,
    `In the end:\n${indent(progressTable(progress))}`,
    `By the simulator's records, ${copies.one} got one copy, ${copies.none} got none, and ${copies.more} got more than one. The drill ${passed ? "passed" : "FAILED"}.`,
    describeExplanation(explanation, { brief: true }),
  ]);
}

export const drillCommands: Commands = (program) => {
  rehearsalCommand(program, "drill", "rehearse an incident against local simulators, never a live provider")
    .addArgument(new Argument("<name>").choices(NAMES))
    .action(async (name: DrillName, flags: RehearsalFlags) => {
      const { inScratch } = await import("../../rehearsal/scratch.js");
      const { DRILLS, runDrill, setupOf } = await import("../../rehearsal/drills.js");
      if (!flags.json) print(`${DRILLS[name].story}\n`);
      await rehearse(flags, async (where) => {
        const result = await inScratch(where, setupOf(name), (scratch) => runDrill(name, scratch));
        show(flags, result, describeDrill);
        if (!result.passed) process.exitCode = 1;
      });
    });
};
