import { type ClientFlags, type Commands, channelOption, clientCommand, connect } from "../../cli/common/options.js";
import { indent, paragraphs, show } from "../../cli/common/output.js";
import { amount, tenantCommand } from "../../words.js";
import type { FailureGroup, FailuresQuery } from "./schema.js";

function describeGroup({ count, channel, state, reason, description, advice, newest }: FailureGroup): string {
  const answer = [newest?.code, newest?.detail].filter(Boolean).join(": ");
  const lines = [
    answer && `Latest words: ${answer}`,
    advice,
    newest && `The newest: ${tenantCommand(newest.tenant, "explain", newest.eventId, newest.recipientId)}`,
  ];
  return `${amount(count, `${channel} task`)}, ${state}: ${description} [${reason}]\n${indent(lines.filter(Boolean).join("\n"))}`;
}

export const failureCommands: Commands = (program) => {
  clientCommand(program, "failures", "list what has failed or is in trouble, by reason")
    .option("--event <id>", "of this event")
    .option("--batch <id>", "of this batch")
    .addOption(channelOption())
    .option("--skipped", "also the decisions not to send")
    .action(async (flags: ClientFlags & FailuresQuery) => {
      const { event, batch, channel, skipped } = flags;
      const failures = await connect(flags).support.failures({ event, batch, channel, skipped });
      show(flags, failures, ({ items }) => paragraphs(items.map(describeGroup)) || "Nothing has failed.");
    });
};
