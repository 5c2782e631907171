import { existsSync } from "node:fs";
import { type Command, type CommandOptions, InvalidArgumentError, Option } from "commander";
import type { Config } from "../../config/config.js";
import { parseDuration } from "../../duration.js";
import { CHANNELS } from "../../providers/adapter.js";
import { Counterfoil } from "../../sdk/index.js";
import { UsageError } from "./output.js";

export const DEFAULT_URL = "http://127.0.0.1:8080";
export const DEFAULT_CONFIG = "counterfoil.yaml";

/** Adds a group of commands to the program. Its module loads on every run, so it imports the server only in actions. */
export type Commands = (program: Command) => void;

export interface ClientFlags {
  url: string;
  key?: string;
  tenant?: string;
  json?: boolean;
}

/** A command that works on one tenant's data, through a running server. */
export function clientCommand(
  parent: Command,
  nameAndArguments: string,
  description: string,
  options?: CommandOptions,
): Command {
  return installationCommand(parent, nameAndArguments, description, options).addOption(
    new Option("--tenant <id>", "the tenant to work for").env("COUNTERFOIL_TENANT").helpGroup("Connection:"),
  );
}

/** A command that works on the whole installation. It refuses `--tenant`, which would not narrow what it does. */
export function installationCommand(
  parent: Command,
  nameAndArguments: string,
  description: string,
  options?: CommandOptions,
): Command {
  return parent
    .command(nameAndArguments, options)
    .description(description)
    .addOption(
      new Option("--url <url>", "the server").env("COUNTERFOIL_URL").default(DEFAULT_URL).helpGroup("Connection:"),
    )
    .addOption(new Option("--key <key>", "an API key").env("COUNTERFOIL_API_KEY").helpGroup("Connection:"))
    .option("--json", "print JSON, for scripts");
}

export function connect({ url, key, tenant }: ClientFlags): Counterfoil {
  if (!key) throw new UsageError("An API key is needed: set COUNTERFOIL_API_KEY, or give --key");
  if (!/^https?:\/\//.test(url))
    throw new UsageError(`The server's URL must start with http:// or https://, not ${url}`);
  return new Counterfoil({ url, apiKey: key, tenant });
}

export function configOption(): Option {
  const description = `the configuration file (default: ${DEFAULT_CONFIG}, if it is there)`;
  return new Option("-c, --config <file>", description).env("COUNTERFOIL_CONFIG");
}

export async function readConfig(file: string | undefined): Promise<Config> {
  const { loadConfig } = await import("../../config/load.js");
  return loadConfig(file ?? (existsSync(DEFAULT_CONFIG) ? DEFAULT_CONFIG : undefined));
}

export function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

export function withPaging(command: Command): Command {
  return command
    .option("--limit <count>", "how many, up to 1,000", wholeNumber, 50)
    .option("--cursor <cursor>", "go on from an earlier page");
}

export function listOf<Choice extends string>(choices: readonly Choice[]): (text: string) => Choice[] {
  return (text) =>
    text.split(",").map((item) => {
      const choice = choices.find((known) => known === item.trim());
      if (!choice) throw new InvalidArgumentError(`Choose from ${choices.join(", ")}.`);
      return choice;
    });
}

/** Resolves at the first SIGINT or SIGTERM. A second one ends the process at once, as usual. */
export function interrupted(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      process.off("SIGINT", stop).off("SIGTERM", stop);
      resolve();
    };
    process.on("SIGINT", stop).on("SIGTERM", stop);
  });
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function channelOption(): Option {
  return new Option("--channel <channel>", "on this channel").choices(CHANNELS);
}

/** In milliseconds. */
export function durationMs(text: string): number {
  const ms = parseDuration(text);
  if (ms === undefined) throw new InvalidArgumentError("It must be a duration, such as 200ms, 30s or 5m.");
  return ms;
}
