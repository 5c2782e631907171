import { approvalOf, withApproval } from "../../cli/common/approval.js";
import { type ClientFlags, type Commands, clientCommand, connect } from "../../cli/common/options.js";
import { show } from "../../cli/common/output.js";
import type { Approval } from "../../http/common/schemas.js";
import { describeProgress } from "../status/command.js";
import type { CancelledBatch } from "./schema.js";

function describeCancel(answer: CancelledBatch): string {
  const { stopped, alreadyLeft, otherwiseClosed, exact } = answer.cancellation;
  const lines = [
    `Tasks stopped: ${stopped}`,
    answer.unexpanded > 0 && `Recipients stopped before they had tasks: ${answer.unexpanded}`,
    `Tasks that had left, or may have: ${alreadyLeft}`,
    otherwiseClosed > 0 && `Tasks that were skipped or had failed: ${otherwiseClosed}`,
    !exact && "A worker stalled while taking tasks, and may yet send some of the stopped. Cancel again to learn.",
  ];
  return `${describeProgress(answer)}\n\n${lines.filter(Boolean).join("\n")}`;
}

export const cancelCommands: Commands = (program) => {
  withApproval(clientCommand(program, "cancel <id>", "withdraw all of an event or batch that has not been sent"))
    .option("--batch", "the id is a batch's; events recorded in it later are cancelled too")
    .action(async (id: string, flags: ClientFlags & Approval & { batch?: boolean }) => {
      const { events, batches } = connect(flags);
      show(flags, await (flags.batch ? batches : events).cancel(id, approvalOf(flags)), describeCancel);
    });
};
