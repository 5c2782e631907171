import { type Commands, collect, configOption, readConfig } from "../../cli/common/options.js";
import { indent, paragraphs, show, UsageError } from "../../cli/common/output.js";
import type { CheckLine } from "./check.js";

interface Flags {
  config?: string;
  from?: string[];
  to?: string[];
  json?: boolean;
}

interface Checked {
  name: string;
  type: string;
  checks: CheckLine[];
}

const MARKS: Record<CheckLine["status"], string> = { proved: "ok", unproved: "not proved", failed: "FAILED" };
const MARK_WIDTH = 12;

function describeLine({ check, subject, status, detail }: CheckLine): string {
  const title = [check.replace("_", " "), subject].filter(Boolean).join(" ");
  return `${MARKS[status].padEnd(MARK_WIDTH)}${title}\n${indent(detail, " ".repeat(MARK_WIDTH + 2))}`;
}

function describe(providers: Checked[], { to }: Flags): string {
  const lines = providers.flatMap(({ checks }) => checks);
  const count = (wanted: CheckLine["status"]): number => lines.filter(({ status }) => status === wanted).length;
  return paragraphs([
    ...providers.map(({ name, type, checks }) => `${name} (${type})\n${indent(checks.map(describeLine).join("\n"))}`),
    `${count("proved")} ok, ${count("unproved")} not proved, ${count("failed")} failed.`,
    !to && "Nothing was sent to a person. To get a real test message, add --to with your own address or number.",
  ]);
}

async function check(names: string[], flags: Flags): Promise<void> {
  const config = await readConfig(flags.config);
  const known = Object.keys(config.providers);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new UsageError(`The configuration has no provider ${unknown}. It has: ${known.join(", ")}`);
  const wishes = (await import("./wishes.js")).readWishes(config, flags);
  const { checkProvider } = await import("./check.js");
  const { closeProviders, openProviders } = await import("../../provider-state/providers.js");
  const opened = await openProviders(config);
  try {
    const chosen = [...opened.values()].filter(({ name }) => names.length === 0 || names.includes(name));
    const providers: Checked[] = await Promise.all(
      chosen.map(async (provider) => ({
        name: provider.name,
        type: provider.type,
        checks: await checkProvider(config, provider, wishes),
      })),
    );
    const ok = providers.every(({ checks }) => checks.every(({ status }) => status !== "failed"));
    show(flags, { ok, providers }, () => describe(providers, flags));
    if (!ok) process.exitCode = 1;
  } finally {
    await closeProviders(opened);
  }
}

export const providerCommands: Commands = (program) => {
  program
    .command("providers")
    .description("check the providers in the configuration")
    .command("check [names...]")
    .description("prove each provider's credentials and senders, without a server. Exits with 1 if any fails")
    .addOption(configOption())
    .option("--from <sender>", "also check this sender, such as a brand's; repeatable", collect)
    .option("--to <address>", "send a real test message through each provider, to this address or number", collect)
    .option("--json", "print JSON, for scripts")
    .action(check);
};
