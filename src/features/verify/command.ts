import {
  type ClientFlags,
  type Commands,
  connect,
  installationCommand,
  wholeNumber,
} from "../../cli/common/options.js";
import { count, LiveText, show, table } from "../../cli/common/output.js";
import { DEFAULT_TENANT } from "../../db/database.js";
import type { Verification } from "../../sdk/index.js";

function describeChecked({ recipients, tasks, counts, attachments }: Verification["checked"]): string {
  return `recipients ${count(recipients)}, tasks ${count(tasks)}, counts ${count(counts)}, attachments ${count(attachments)}`;
}

export function describeVerification({ balanced, checked, found, imbalances }: Verification): string {
  if (balanced) return `The books balance. Checked: ${describeChecked(checked)}.`;
  const namesTenants = imbalances.some(({ tenant = DEFAULT_TENANT }) => tenant !== DEFAULT_TENANT);
  const rows = imbalances.map(({ kind, tenant, eventId, recipientId, taskId, problem }) => [
    kind,
    ...(namesTenants ? [tenant] : []),
    eventId,
    recipientId,
    taskId?.toString(),
    problem,
  ]);
  const more = found > rows.length ? `\n\n${count(found - rows.length)} more are not shown: raise --limit.` : "";
  return `The books do not balance: ${count(found)} found. Checked: ${describeChecked(checked)}.

${table(["kind", ...(namesTenants ? ["tenant"] : []), "event", "recipient", "task", "problem"], rows)}${more}`;
}

export const verifyCommands: Commands = (program) => {
  installationCommand(program, "verify", "check that the books balance, and list the rows that do not")
    .option("--limit <count>", "how many rows to list", wholeNumber, 100)
    .addHelpText(
      "after",
      "\nIt only reads, and sending can go on meanwhile. It exits with 2 if the books do not balance.",
    )
    .action(async (flags: ClientFlags & { limit: number }) => {
      const live = process.stderr.isTTY ? new LiveText(process.stderr) : undefined;
      const result = await connect(flags).books.verify({
        limit: flags.limit,
        onProgress: (checked) => live?.update(`Checking: ${describeChecked(checked)}`),
      });
      show(flags, result, describeVerification);
      if (!result.balanced) process.exitCode = 2;
    });
};
