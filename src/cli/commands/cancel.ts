import type { Approval } from "../../api/common.js";
import { approvalOf, withApproval } from "../approval.js";
import { type ClientFlags, type Commands, clientCommand, connect } from "../options.js";
import { show } from "../output.js";
import { describeProgress } from "./status.js";

export const cancelCommands: Commands = (program) => {
  withApproval(clientCommand(program, "cancel <id>", "withdraw all of an event or batch that has not been sent"))
    .option("--batch", "the id is a batch's; events recorded in it later are cancelled too")
    .action(async (id: string, flags: ClientFlags & Approval & { batch?: boolean }) => {
      const { events, batches } = connect(flags);
      show(flags, await (flags.batch ? batches : events).cancel(id, approvalOf(flags)), describeProgress);
    });
};
