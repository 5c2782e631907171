import { existsSync } from "node:fs";
import { cp, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InvalidArgumentError, Option } from "commander";
import { shellWord } from "../../words.js";
import { type Commands, DEFAULT_CONFIG } from "../common/options.js";
import { show, UsageError } from "../common/output.js";
import { type Choices, PROVIDERS, readFrom, readPublicUrl, SOURCES } from "../init/choices.js";

const STARTER = `# As it stands this sends nothing, and keeps its data in ./.counterfoil. \${NAME} reads an environment variable.

# database: { url: "\${DATABASE_URL}" }
# http: { host: 0.0.0.0, publicUrl: "https://receipts.shop.example" }

templates: ./templates
brand: { name: Acme, supportEmail: help@shop.example }

providers:
  sandbox: { type: sandbox }
  # mailpit: { type: smtp, url: "smtp://127.0.0.1:1025" }
  # postmark: { type: postmark, token: "\${POSTMARK_TOKEN}", callbackPassword: "\${POSTMARK_HOOK}" }
  # twilio: { type: twilio, accountSid: "\${TWILIO_SID}", authToken: "\${TWILIO_TOKEN}" }

channels:
  email:
    from: "Acme <receipts@shop.example>"
    providers: [sandbox] # in order of failover
    poll: { first: 1s } # 30s suits a real provider
  sms:
    from: "+15005550006"
    providers: [sandbox]
    poll: { first: 1s }
    defaultRegion: US
    allowCountries: [US, CA]
`;

interface Flags extends Partial<Choices> {
  json?: boolean;
}

/** Makes a reader's error into the one that the command line shows beside the flag. */
function asArgument(read: (text: string) => string): (text: string) => string {
  return (text) => {
    try {
      return read(text);
    } catch (error) {
      throw new InvalidArgumentError((error as Error).message);
    }
  };
}

/** Undefined when nothing was chosen, as in a script that gives no flags. */
async function choose({ json, ...given }: Flags): Promise<Choices | undefined> {
  const asks = process.stdin.isTTY && process.stdout.isTTY && !json && !(given.source && given.provider);
  const chosen = asks ? await (await import("../init/ask.js")).askForChoices(given) : given;
  const { source = "none", provider = "sandbox", from, publicUrl } = chosen;
  const isStarter = source === "none" && provider === "sandbox" && !from && !publicUrl;
  return isStarter ? undefined : { source, provider, from, publicUrl };
}

async function init(folder: string, flags: Flags): Promise<void> {
  const { BUILT_IN_FOLDER, STARTERS_FOLDER } = await import("../../templates/folder.js");
  const [config, templates] = [join(folder, DEFAULT_CONFIG), join(folder, "templates")];
  const taken = [config, templates].find((path) => existsSync(path));
  if (taken) throw new UsageError(`${taken} is already there, so nothing was written. Name another folder`);
  const choices = await choose(flags);
  const write = async (yaml: string): Promise<void> => {
    await mkdir(folder, { recursive: true });
    await writeFile(config, yaml, { flag: "wx" });
    await cp(BUILT_IN_FOLDER, templates, { recursive: true, filter: (path) => path !== STARTERS_FOLDER });
  };
  const wrote = `Wrote ${config} and ${templates}/.`;
  if (!choices) {
    await write(STARTER);
    const start = folder === "." ? "counterfoil serve" : `counterfoil serve --config ${shellWord(config)}`;
    return show(flags, { config, templates }, () => `${wrote} Start with: ${start}`);
  }
  const plan = (await import("../init/plan.js")).planFor(choices);
  const { describeSteps } = await import("../init/steps.js");
  const { yaml, ...left } = plan;
  await write(yaml);
  show(flags, { config, templates, ...left }, () => `${wrote}\n\n${describeSteps(plan, choices, config)}`);
}

export const initCommands: Commands = (program) => {
  program
    .command("init [folder]")
    .description(`write a starting ${DEFAULT_CONFIG}, and a copy of the receipt template to edit`)
    .addOption(new Option("--source <source>", "where orders come from").choices(Object.keys(SOURCES)))
    .addOption(new Option("--provider <provider>", "who sends the email").choices(Object.keys(PROVIDERS)))
    .option("--from <sender>", 'the sender, as in "Acme <receipts@acme.example>"', asArgument(readFrom))
    .option("--public-url <url>", "where webhooks will reach this server", asArgument(readPublicUrl))
    .option("--json", "print JSON, for scripts")
    .addHelpText("after", "\nAt a terminal it asks, unless it has both --source and --provider.")
    .action((folder: string = ".", flags: Flags) => init(folder, flags));
};
