import {
  type ClientFlags,
  type Commands,
  connect,
  installationCommand,
  wholeNumber,
} from "../../cli/common/options.js";
import { indent, paragraphs, show } from "../../cli/common/output.js";
import { formatDuration } from "../../duration.js";
import type { Capacity, CapacityQuery } from "./schema.js";

const VERDICTS = { impossible: "no threshold exists", unmeasured: "not measured yet" };

function settings({ thresholds }: Capacity): string | false {
  const proposed = thresholds.flatMap(({ stage, proposedMs }) =>
    proposedMs === null ? [] : `${stage}: ${Math.floor(proposedMs / 1_000)}s`,
  );
  return proposed.length > 0 && `For the configuration:\n  monitoring: { warnAfter: { ${proposed.join(", ")} } }`;
}

function describeCapacity(capacity: Capacity): string {
  const { measuredFrom, measuredTo, windowMs, responseMs, thresholds, pollBudgets } = capacity;
  return paragraphs([
    `${measuredFrom ? `Measured from ${measuredFrom} to ${measuredTo}` : "Nothing is measured yet"}. The window is ${formatDuration(windowMs)}, and responding takes ${formatDuration(responseMs)}.`,
    ...thresholds.map(({ stage, verdict, currentMs, proposedMs, arithmetic }) => {
      const proposal = verdict === "proposed" ? `warn after ${formatDuration(proposedMs ?? 0)}` : VERDICTS[verdict];
      return `${stage}: ${proposal} (now ${formatDuration(currentMs)})\n${indent(arithmetic.join("\n"))}`;
    }),
    ...pollBudgets.map(
      ({ provider, proposedPerSecond, currentPerSecond, arithmetic }) =>
        `${provider}: pollsPerSecond ${proposedPerSecond} (now ${currentPerSecond})\n${indent(arithmetic.join("\n"))}`,
    ),
    settings(capacity),
  ]);
}

export const capacityCommands: Commands = (program) => {
  installationCommand(program, "capacity", "propose warning thresholds and poll budgets from what was measured here")
    .option("--response <duration>", "from a warning until someone has pulled the lever", "2m")
    .option("--window <duration>", "try another window than the objective's")
    .option("--burst <orders>", "so many orders at once must raise no warning", wholeNumber)
    .action(async (flags: ClientFlags & CapacityQuery) => {
      const { response, window, burst } = flags;
      show(flags, await connect(flags).pipeline.capacity({ response, window, burst }), describeCapacity);
    });
};
