import { Command, Option } from "commander";
import {
  type ClientFlags,
  type Commands,
  channelOption,
  clientCommand,
  connect,
  withPaging,
} from "../../cli/common/options.js";
import { pageTable, show } from "../../cli/common/output.js";
import { LANES, STATES } from "../../ledger/model/states.js";
import type { TaskFilter, TaskQuery } from "../../sdk/index.js";
import { OUTCOMES, TASK_STAGES } from "./choices.js";

export function withTaskFilters(command: Command): Command {
  return command
    .option("--event <id>", "of this event")
    .option("--batch <id>", "of this batch")
    .option("--recipient <id>", "for this recipient")
    .option("--address <address>", "to this email address or phone number")
    .option("--provider-id <id>", "with this message id at the provider")
    .addOption(channelOption())
    .addOption(new Option("--state <state>", "in this state").choices(STATES))
    .option("--reason <reason>", "with this reason code")
    .addOption(new Option("--priority <lane>", "in this lane").choices(LANES))
    .addOption(new Option("--stage <stage>", "that are waiting in this stage").choices(TASK_STAGES))
    .addOption(new Option("--outcome <outcome>", "with this outcome, in the last 30 days").choices(OUTCOMES))
    .option("--since <time>", "with --outcome: closed at this time or later, such as 2026-03-01T00:00:00Z")
    .option("--provider <name>", "with --outcome: emails that left through this provider")
    .option("--sender <address>", "with --outcome: emails from this address")
    .option("--template <type>", "with --outcome: emails of this event type")
    .option("--domain <domain>", "with --outcome: emails to this domain");
}

export function taskFilterOf(flags: TaskFilter): TaskFilter {
  const names = withTaskFilters(new Command()).options.map((option) => option.attributeName() as keyof TaskFilter);
  return Object.fromEntries(names.map((name) => [name, flags[name]]));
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
