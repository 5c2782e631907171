import { type Command, Option } from "commander";
import {
  type ClientFlags,
  type Commands,
  channelOption,
  clientCommand,
  connect,
  withPaging,
} from "../../cli/shared/options.js";
import { pageTable, show } from "../../cli/shared/output.js";
import { STATES } from "../../ledger/model/states.js";
import type { TaskFilter, TaskQuery } from "../../sdk/index.js";

export function withTaskFilters(command: Command): Command {
  return command
    .option("--event <id>", "of this event")
    .option("--batch <id>", "of this batch")
    .option("--recipient <id>", "for this recipient")
    .option("--address <address>", "to this email address or phone number")
    .option("--provider-id <id>", "with this message id at the provider")
    .addOption(channelOption())
    .addOption(new Option("--state <state>", "in this state").choices(STATES))
    .option("--reason <reason>", "with this reason code");
}

export function taskFilterOf({
  event,
  batch,
  recipient,
  address,
  providerId,
  channel,
  state,
  reason,
}: TaskFilter): TaskFilter {
  return { event, batch, recipient, address, providerId, channel, state, reason };
}

export const taskCommands: Commands = (program) => {
  withPaging(withTaskFilters(clientCommand(program, "tasks", "list tasks, newest first"))).action(
    async (flags: ClientFlags & TaskQuery) => {
      const page = await connect(flags).tasks.list({
        ...taskFilterOf(flags),
        limit: flags.limit,
        cursor: flags.cursor,
      });
      const namesTenants = page.items.some(({ tenant }) => tenant);
      show(flags, page, () =>
        pageTable(
          page,
          "No task matches.",
          [
            "task",
            ...(namesTenants ? ["tenant"] : []),
            "event",
            "recipient",
            "channel",
            "state",
            "reason",
            "attempts",
            "next",
          ],
          (task) => [
            String(task.id),
            ...(namesTenants ? [task.tenant] : []),
            task.eventId,
            task.recipientId,
            task.channel,
            task.possibleDuplicate ? `${task.state} (possible duplicate)` : task.state,
            task.reason,
            task.attempts,
            task.nextAt,
          ],
        ),
      );
    },
  );
};
