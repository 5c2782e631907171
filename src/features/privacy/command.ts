import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { approvalOf, withApproval } from "../../cli/common/approval.js";
import { type ClientFlags, clientCommand, connect } from "../../cli/common/options.js";
import { count, print, show, UsageError } from "../../cli/common/output.js";
import type { EraseRequest, Erasure } from "./schema.js";

function describeErasure(id: string, erasure: Erasure): string {
  const { dryRun, recipientId, sharedEvents, waitingEvents, sharesAddressWith } = erasure;
  const counts = Object.entries({
    events: erasure.events,
    tasks: erasure.tasks,
    "tasks waiting to be sent: cancelled": erasure.cancelled,
    "events not yet expanded: cancelled": erasure.unexpanded,
    "tasks that have left: never sent again": erasure.alreadyLeft,
    "suppressions: kept, by hash": erasure.suppressions,
  }).flatMap(([label, amount], index) => (amount > 0 || index < 2 ? [`${count(amount).padStart(7)}  ${label}`] : []));
  const listed = (sentence: string, ids: string[]): string[] =>
    ids.length > 0 ? [`${sentence}: ${ids.join(", ")}`] : [];
  return [
    dryRun ? `This would erase ${id}:` : `Erased ${id}:`,
    ...counts,
    ...listed("The id was itself personal, and is now", recipientId === id ? [] : [recipientId]),
    ...listed("Shared events that may name them lose their content too", sharedEvents),
    ...listed("These keep it until their other recipients have been served", waitingEvents),
    ...listed("Other ids have the same address, and are not erased", sharesAddressWith),
    ...(dryRun ? ["Nothing has changed. Add --yes to erase; it cannot be undone."] : []),
  ].join("\n");
}

/** Adds `export` and `erase` to the `recipients` command. */
export function addPrivacyCommands(recipients: Command): void {
  clientCommand(recipients, "export <id>", "everything that is kept about a recipient, as JSON")
    .option("-o, --output <file>", "write it to a new file that only you can read")
    .action(async (id: string, flags: ClientFlags & { output?: string }) => {
      const exported = await connect(flags).recipients.export(id);
      if (flags.output === undefined) return show({ json: true }, exported, String);
      await writeFile(flags.output, `${JSON.stringify(exported, null, 2)}\n`, { mode: 0o600, flag: "wx" }).catch(
        (error: Error) => {
          throw new UsageError(`Cannot write the export: ${error.message}`);
        },
      );
      print(`Wrote ${flags.output}. Events: ${count(exported.events.length)}; tasks: ${count(exported.tasks.length)}.`);
    });

  withApproval(
    clientCommand(recipients, "erase <id>", "cancel a recipient's open work, and remove their details for good"),
  )
    .option("--yes", "erase; without this it only says what it would do")
    .action(async (id: string, flags: ClientFlags & EraseRequest & { yes?: boolean }) => {
      const erasure = await connect(flags).recipients.erase(id, { ...approvalOf(flags), dryRun: !flags.yes });
      show(flags, erasure, () => describeErasure(id, erasure));
    });
}
