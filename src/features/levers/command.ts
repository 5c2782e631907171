import { Argument, type Command, InvalidArgumentError } from "commander";
import { approvalOf, withApproval } from "../../cli/common/approval.js";
import {
  type ClientFlags,
  type Commands,
  clientCommand,
  connect,
  installationCommand,
  wholeNumber,
} from "../../cli/common/options.js";
import { paragraphs, show, table, UsageError } from "../../cli/common/output.js";
import type { Approval } from "../../http/common/schemas.js";
import { PAUSE_SCOPES } from "../../provider-state/pause-scopes.js";
import type { LeverResult, LeverState, PauseRequest } from "./schema.js";

interface LimitFlags extends ClientFlags, Approval {
  rate?: number;
  concurrency?: number;
  polls?: number;
  reset?: boolean;
}

function perSecond(text: string): number {
  if (!/^\d*\.?\d+$/.test(text)) throw new InvalidArgumentError("It must be a number, such as 50 or 0.5.");
  return Number(text);
}

function describeLevers({ pauses, providers }: LeverState): string {
  const limit = ({ value, configured, overridden }: LeverState["providers"][number]["concurrency"]): string =>
    `${value ?? "none"}${overridden ? ` (configured: ${configured ?? "none"})` : ""}`;
  return paragraphs([
    pauses.length === 0
      ? "No pause is in force."
      : table(
          ["paused", "since", "by", "reason"],
          pauses.map(({ scope, key, tenant, at, actor, reason }) => [
            `${scope} ${key ?? ""}${scope === "batch" && tenant ? ` of ${tenant}` : ""}`,
            at,
            actor,
            reason,
          ]),
        ),
    providers.length > 0 &&
      table(
        ["provider", "status", "rate/s", "concurrency", "polls/s"],
        providers.map((each) => [
          each.name,
          each.status,
          limit(each.ratePerSecond),
          limit(each.concurrency),
          limit(each.pollsPerSecond),
        ]),
      ),
  ]);
}

function describeResult(done: string): (result: LeverResult) => string {
  return (result) => {
    const { changed, stillStopped = [] } = result;
    const headline = changed ? done : "Nothing changed: it was so already.";
    return paragraphs([stillStopped.join("\n") || headline, describeLevers(result)]);
  };
}

export const leverCommands: Commands = (program) => {
  const verbs = [
    ["pause", "stop sending, on every worker; what waits stays safe", "Paused. What is in flight will finish."],
    ["resume", "lift a pause, or probe a stopped provider now", "Resumed."],
  ] as const;
  for (const [verb, description, done] of verbs) {
    withApproval(clientCommand(program, verb, description))
      .addArgument(new Argument("<what>").choices(PAUSE_SCOPES))
      .argument("[name]", "the channel, provider, tenant or batch")
      .action(
        async (
          scope: PauseRequest["scope"],
          key: string | undefined,
          flags: ClientFlags & Approval,
          command: Command,
        ) => {
          if (scope !== "batch" && command.getOptionValueSource("tenant") === "cli") {
            throw new UsageError(
              `--tenant only says whose batch it is. For a whole tenant: counterfoil ${verb} tenant ID`,
            );
          }
          show(flags, await connect(flags).levers[verb]({ scope, key, ...approvalOf(flags) }), describeResult(done));
        },
      );
  }

  withApproval(installationCommand(program, "limit <provider>", "change a provider's limits, on every worker"))
    .option("--rate <count>", "messages a second, for all workers together", perSecond)
    .option("--concurrency <count>", "requests at once, for each process and channel", wholeNumber)
    .option("--polls <count>", "status requests a second, for all workers together", perSecond)
    .option("--reset", "return the limits that are not given to the configuration's")
    .action(async (provider: string, flags: LimitFlags) => {
      const others = flags.reset ? null : undefined;
      const { rate: ratePerSecond = others, concurrency = others, polls: pollsPerSecond = others } = flags;
      const limits = { ratePerSecond, concurrency, pollsPerSecond };
      if (Object.values(limits).every((limit) => limit === undefined)) {
        throw new UsageError("Give --rate, --concurrency, --polls or --reset. To see the limits: counterfoil levers");
      }
      const result = await connect(flags).levers.limit(provider, { ...limits, ...approvalOf(flags) });
      show(flags, result, describeResult("Changed."));
    });

  installationCommand(program, "levers", "show the pauses and limits in force").action(async (flags: ClientFlags) => {
    show(flags, await connect(flags).levers.get(), describeLevers);
  });
};
