import { type Command, InvalidArgumentError } from "commander";
import { approvalOf, withApproval } from "../../cli/common/approval.js";
import {
  type ClientFlags,
  type Commands,
  channelOption,
  connect,
  installationCommand,
  wholeNumber,
} from "../../cli/common/options.js";
import { paragraphs, show, table } from "../../cli/common/output.js";
import type { Rollout, RolloutRemoval } from "./schema.js";

type Flags = ClientFlags & RolloutRemoval;

function describeRollout({ mode, summary, rules, shares, warnings }: Rollout): string {
  return paragraphs([
    summary,
    rules.length > 0 &&
      table(
        ["rule for channel", "type", "revision", "percent", "since"],
        rules.map((rule) => [
          rule.channel ?? "any",
          rule.type ?? "any",
          `${rule.templateRevision ?? "any"}`,
          rule.percent,
          rule.updatedAt,
        ]),
      ),
    mode === "partial" &&
      table(
        ["template", "revision", "channel", "counterfoil sends"],
        shares.map(({ type, templateRevision, channel, percent }) => [type, templateRevision, channel, `${percent}%`]),
      ),
    warnings.map((warning) => `Warning: ${warning}`).join("\n"),
  ]);
}

function percentage(text: string): number {
  if (!/^\d+(\.\d+)?%?$/.test(text)) throw new InvalidArgumentError("It must be a percentage, such as 10 or 0.5%.");
  return Number.parseFloat(text);
}

function withScope(command: Command): Command {
  return command
    .addOption(channelOption())
    .option("--type <type>", "for events of this type")
    .option("--template-revision <number>", "for this revision of the type's template", wholeNumber)
    .option("--dry-run", "show what the rollout would be, and change nothing");
}

function scopeOf({ channel, type, templateRevision, approvedBy, reason, dryRun }: Flags): RolloutRemoval {
  return { channel, type, templateRevision, approvedBy, reason, dryRun };
}

function showChange(flags: Flags, rollout: Rollout): void {
  show(flags, rollout, () =>
    paragraphs([flags.dryRun && "Nothing was changed. It would be:", describeRollout(rollout)]),
  );
}

export const rolloutCommands: Commands = (program) => {
  const rollout = program.command("rollout").description("share the sending with an old sender, and move it over");
  const change = (name: string, description: string): Command =>
    withApproval(installationCommand(rollout, name, description));

  installationCommand(rollout, "show", "show who sends what", { isDefault: true }).action(async (flags: Flags) => {
    show(flags, await connect(flags).rollout.get(), describeRollout);
  });
  change("shadow", "leave everything to the old sender; also the way back").action(async (flags: Flags) => {
    show(flags, await connect(flags).rollout.shadow(approvalOf(flags)), describeRollout);
  });
  withScope(change("set", "set Counterfoil's share of the events recorded from now on"))
    .argument("<percent>", "from 0 to 100", percentage)
    .action(async (percent: number, flags: Flags) => {
      showChange(flags, await connect(flags).rollout.set({ ...scopeOf(flags), percent }));
    });
  withScope(change("remove", "remove a rule, so that a wider one decides")).action(async (flags: Flags) => {
    showChange(flags, await connect(flags).rollout.remove(scopeOf(flags)));
  });
  change("finish", "remove every rule, so that Counterfoil sends everything").action(async (flags: Flags) => {
    show(flags, await connect(flags).rollout.finish(approvalOf(flags)), describeRollout);
  });
};
