import { Argument } from "commander";
import { describeFinding } from "../../features/doctor/print.js";
import { describeExplanation } from "../../features/explain/print.js";
import { progressTable } from "../../features/status/print.js";
import type { DrillName, DrillResult } from "../../rehearsal/drills.js";
import { FAULT_NAMES, type FaultName } from "../../rehearsal/faults/names.js";
import type { FaultResult } from "../../rehearsal/faults/run.js";
import type { ScratchOptions } from "../../rehearsal/scratch.js";
import type { Commands } from "../common/options.js";
import { indent, paragraphs, print, show, table } from "../common/output.js";
import { type RehearsalFlags, rehearsalCommand, rehearse } from "../rehearsing.js";

const INCIDENTS = ["rejection", "timeout-storm", "stalled-worker", "revoked-token"] as const satisfies DrillName[];

export function describeDrill({ during, progress, copies, passed, explanation }: DrillResult): string {
  return paragraphs([
    `While it lasted, counterfoil doctor said:\n${indent(paragraphs(during.findings.map(describeFinding)) || "No findings: nobody needs waking.")}`,
    `And counterfoil explain said:\n${indent(describeExplanation(during.explanation, { brief: true }))}`,
    `In the end:\n${indent(progressTable(progress))}`,
    `By the simulator's records, ${copies.one} got one copy, ${copies.none} got none, and ${copies.more} got more than one. The drill ${passed ? "passed" : "FAILED"}.`,
    describeExplanation(explanation, { brief: true }),
  ]);
}

function describeFault({ story, outcome, finding, steps, problem }: FaultResult): string {
  if (outcome === "skipped") return "This drill needs a second connection to the database: add --database-url.";
  return paragraphs([
    story,
    finding && `While it lasted, counterfoil doctor said:\n${indent(describeFinding(finding))}`,
    steps.length > 0 && `Then:\n${indent(steps.join("\n"))}`,
    problem
      ? `The drill FAILED. ${problem}`
      : "The finding cleared, the books balance, and nobody got two copies. The drill passed.",
  ]);
}

function faultLine({ name, outcome, finding, problem }: FaultResult): string {
  const said = outcome === "skipped" ? "needs --database-url" : (problem ?? `${finding?.code}: $ ${finding?.command}`);
  return `${outcome.padEnd(8)}${name.padEnd(26)}${said}`;
}

function summarize(results: FaultResult[]): string {
  const having = (wanted: string): number => results.filter(({ outcome }) => outcome === wanted).length;
  return `\n${having("passed")} faults were named and cleared, ${having("failed")} failed, and ${having("skipped")} were skipped.`;
}

async function drillIncident(name: DrillName, flags: RehearsalFlags, where: ScratchOptions): Promise<boolean> {
  const { inScratch } = await import("../../rehearsal/scratch.js");
  const { DRILLS, runDrill, setupOf } = await import("../../rehearsal/drills.js");
  if (!flags.json) print(`${DRILLS[name].story}\n`);
  const result = await inScratch(where, setupOf(name), (scratch) => runDrill(name, scratch));
  show(flags, result, describeDrill);
  return result.passed;
}

async function drillFault(name: FaultName | "all", flags: RehearsalFlags, where: ScratchOptions): Promise<boolean> {
  const { drillFaults } = await import("../../rehearsal/faults/run.js");
  const { runInProcess: run } = await import("../in-process.js");
  if (name !== "all") {
    const [result] = (await drillFaults([name], where, { run })) as [FaultResult];
    show(flags, result, describeFault);
    return result.outcome === "passed";
  }
  const onResult = flags.json ? undefined : (result: FaultResult): void => print(faultLine(result));
  const results = await drillFaults(FAULT_NAMES, where, { run, onResult });
  show(flags, results, summarize);
  return results.every(({ outcome }) => outcome !== "failed");
}

async function listDrills(flags: RehearsalFlags): Promise<void> {
  const { DRILLS } = await import("../../rehearsal/drills.js");
  const { FAULTS } = await import("../../rehearsal/faults/run.js");
  const drills = Object.entries({ ...DRILLS, ...FAULTS }).map(([name, { story }]) => ({ name, story }));
  show(flags, drills, () => table(["drill", "what happens"], drills.map(Object.values)));
}

const isIncident = (name: string): name is DrillName => INCIDENTS.some((each) => each === name);

export const drillCommands: Commands = (program) => {
  rehearsalCommand(program, "drill", "rehearse an incident against local simulators, never a live provider")
    .addArgument(
      new Argument("<name>", "list describes them; all plants every fault in turn").choices([
        "list",
        "all",
        ...INCIDENTS,
        ...FAULT_NAMES,
      ]),
    )
    .action(async (name: DrillName | FaultName | "all" | "list", flags: RehearsalFlags) => {
      if (name === "list") return listDrills(flags);
      await rehearse(flags, async (where) => {
        const passed = await (isIncident(name) ? drillIncident(name, flags, where) : drillFault(name, flags, where));
        if (!passed) process.exitCode = 1;
      });
    });
};
