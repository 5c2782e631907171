import { approvalOf, withApproval } from "../../cli/common/approval.js";
import {
  type ClientFlags,
  type Commands,
  clientCommand,
  collect,
  connect,
  installationCommand,
} from "../../cli/common/options.js";
import { count, paragraphs, show, table, UsageError } from "../../cli/common/output.js";
import type { Approval } from "../../http/common/schemas.js";
import { amount } from "../../words.js";
import { withTableOptions } from "../imports/command.js";
import type { ImportOptions } from "../imports/options.js";
import type { FileCheck } from "./check-file.js";
import type { Reconciliation } from "./schema.js";

const RECORD_THEM = "To send them, record each under that same id, or give `counterfoil import events` an export.";

/** 1 when the answer is incomplete, and 2 when it is complete and receipts are missing. */
function exitCode(isIncomplete: boolean, missing: number): number {
  return isIncomplete ? 1 : missing > 0 ? 2 : 0;
}

function describeRun({ ranAt, from, to, payments, problem, missing }: Reconciliation): string {
  if (ranAt === null) return "The query has not run yet. `counterfoil reconcile run` runs it now.";
  return paragraphs([
    problem && `The run at ${ranAt} could not compare every payment. ${problem}`,
    from && `The query gave ${amount(payments, "payment")} from ${from} to ${to}.`,
    missing.length > 0 &&
      table(
        ["missing event", "tenant", "found"],
        missing.map(({ eventId, tenant, foundAt }) => [eventId, tenant, foundAt]),
      ),
    missing.length > 0 ? RECORD_THEM : !problem && "No receipt is missing.",
  ]);
}

function showRun(flags: ClientFlags, run: Reconciliation): void {
  show(flags, run, describeRun);
  process.exitCode = exitCode(run.problem !== null, run.missing.length);
}

function describeFile({ readAs, payments, missing, uncertain, unpaid, refused, problems }: FileCheck): string {
  const noneFound = payments > 1 && missing.length === payments;
  return paragraphs([
    `The file was read as ${readAs}. Of ${amount(payments, "payment")}, ${count(missing.length)} ${missing.length === 1 ? "has" : "have"} no event.`,
    missing.join("\n"),
    noneFound && "None was found, so first check that your events have ids like these: see --id-prefix and --tenant.",
    missing.length > 0 && RECORD_THEM,
    uncertain
      .map(({ id, otherId }) => `${id} has no event, unless it is the order that was recorded as ${otherId}`)
      .join("\n"),
    Object.entries(unpaid)
      .map(([cause, rows]) => `${amount(rows, "order")} passed over: ${cause}`)
      .join("\n"),
    Object.keys(unpaid).length > 0 && "If your shop has its own words for paid, give them with --paid-status.",
    refused > 0 &&
      [
        `${amount(refused, "row")} could not be read:`,
        ...problems.map(({ line, problem }) => `line ${line}: ${problem}`),
      ].join("\n"),
  ]);
}

export const reconcileCommands: Commands = (program) => {
  withTableOptions(clientCommand(program, "missing <file>", "list the paid orders in a file that have no event"))
    .option("--id-prefix <text>", "goes before an order id to make the event's id (default: order-)")
    .option("--paid-status <statuses>", "the only statuses that mean paid, with commas between", collect)
    .addHelpText(
      "after",
      `
The file is an export from Shopify, WooCommerce or Stripe, any file that \`import events\` reads, or a list with one event
id on each line. With --id-prefix, a list holds order ids. Nothing is stored or sent. It exits with 2 if any is missing,
and with 1 if a row could not be read or none is paid.`,
    )
    .action(async (file: string, flags: ClientFlags & ImportOptions) => {
      const { checkFile } = await import("./check-file.js");
      const check = await checkFile(connect(flags), file, flags);
      show(flags, check, describeFile);
      const isIncomplete = check.refused > 0 || check.payments === 0;
      process.exitCode = exitCode(isIncomplete, check.missing.length + check.uncertain.length);
    });

  const reconcile = program.command("reconcile").description("compare the shop's own payments with the events");
  installationCommand(reconcile, "list", "show the payments that have no event", { isDefault: true }).action(
    async (flags: ClientFlags) => showRun(flags, await connect(flags).reconcile.get()),
  );
  installationCommand(reconcile, "run", "run reconcile.query now").action(async (flags: ClientFlags) =>
    showRun(flags, await connect(flags).reconcile.run()),
  );
  withApproval(installationCommand(reconcile, "dismiss [ids...]", "stop reporting payments that are to get no receipt"))
    .option("--all", "every one that is listed now")
    .option("--tenant <id>", "only this tenant's (default: any tenant's)")
    .action(async (ids: string[], flags: ClientFlags & Approval & { all?: boolean }) => {
      if (ids.length > 0 === Boolean(flags.all)) throw new UsageError("Give either event ids or --all.");
      const request = { ids: flags.all ? ("all" as const) : ids, tenant: flags.tenant, ...approvalOf(flags) };
      const result = await connect({ ...flags, tenant: undefined }).reconcile.dismiss(request);
      show(flags, result, ({ dismissed }) => `Dismissed ${amount(dismissed, "payment")}.`);
    });
};
