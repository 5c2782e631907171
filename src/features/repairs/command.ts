import { Option } from "commander";
import { approvalOf, withApproval } from "../../cli/common/approval.js";
import {
  type ClientFlags,
  type Commands,
  channelOption,
  clientCommand,
  connect,
  wholeNumber,
} from "../../cli/common/options.js";
import { paragraphs, show, table } from "../../cli/common/output.js";
import { REASONS } from "../../ledger/model/reasons.js";
import { CounterfoilError } from "../../sdk/index.js";
import { tenantCommand } from "../../words.js";
import type { ReplayRequest, ReplayResult, ResolveRequest } from "./schema.js";

interface ReplayFlags extends ClientFlags, Omit<ReplayRequest, "version"> {
  taskVersion: number;
}

function describeReplay(
  { allowed, dryRun, checks, notes, changes, possibleDuplicate, task }: ReplayResult,
  tenant: string | undefined,
): string {
  const follow = tenantCommand(tenant, "explain", task.eventId, task.recipientId);
  const done = dryRun ? "It would be sent. Nothing was changed." : `It is queued. To follow it: ${follow}`;
  return paragraphs([
    table(
      ["check", "result", "detail"],
      checks.map(({ name, ok, detail }) => [name, ok ? "ok" : "FAILED", detail]),
    ),
    Object.entries(changes)
      .map(([name, change]) => `The ${name} changes from ${change.from ?? "none"} to ${change.to}.`)
      .join("\n"),
    notes.join("\n"),
    allowed && possibleDuplicate && "It is marked as a possible duplicate.",
    allowed && done,
  ]);
}

async function replay(event: string, recipient: string, flags: ReplayFlags): Promise<void> {
  const { url: _url, key: _key, json: _json, tenant, taskVersion: version, ...request } = flags;
  const describe = (result: ReplayResult): string => describeReplay(result, tenant);
  try {
    show(flags, await connect(flags).support.replay(event, recipient, { ...request, version }), describe);
  } catch (error) {
    // A refusal lists every check, which says more than its first cause.
    if (error instanceof CounterfoilError && error.problem.checks) {
      show(flags, error.problem as unknown as ReplayResult, describe);
    }
    throw error;
  }
}

export const repairCommands: Commands = (program) => {
  withApproval(clientCommand(program, "replay <event> <recipient>", "send one closed task again"), { required: true })
    .addOption(channelOption().makeOptionMandatory())
    .requiredOption("--task-version <number>", "as explain shows it, so that a repeat cannot send twice", wholeNumber)
    .option("--allow-duplicate", "needed when the message may have arrived")
    .option("--address <address>", "send it here instead, as when the customer mistyped it")
    .option("--rerender", "render it again, with the template's latest revision")
    .option("--idempotency-key <key>", "refuse unless the task has this key")
    .option("--template-revision <number>", "refuse unless the task has this revision", wholeNumber)
    .option("--payload-hash <hex>", "refuse unless the task has this hash")
    .option("--dry-run", "make the checks, and change nothing")
    .action(replay);

  withApproval(clientCommand(program, "resolve", "settle a task that may or may not have been sent"))
    .argument("<task>", "the task's id", wholeNumber)
    .addOption(
      new Option("--as <outcome>", "it was sent, or is to be sent again, which needs --approved-by")
        .choices(["sent", "resend"])
        .makeOptionMandatory(),
    )
    .option("--attempt <number>", "refuse unless this is the attempt in doubt", wholeNumber)
    .action(async (id: number, flags: ClientFlags & ResolveRequest) => {
      const { as, attempt } = flags;
      const task = await connect(flags).support.resolve(id, { as, attempt, ...approvalOf(flags) });
      show(flags, task, ({ state, reason }) => `Task ${id} is now ${state}: ${REASONS[reason]}.`);
    });
};
