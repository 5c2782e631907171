import { existsSync } from "node:fs";
import { cp, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Commands, DEFAULT_CONFIG } from "../shared/options.js";
import { show, UsageError } from "../shared/output.js";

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

export const initCommands: Commands = (program) => {
  program
    .command("init [folder]")
    .description(`write a starting ${DEFAULT_CONFIG}, and a copy of the receipt template to edit`)
    .option("--json", "print JSON, for scripts")
    .action(async (folder: string = ".", flags: { json?: boolean }) => {
      const { BUILT_IN_FOLDER, STARTERS_FOLDER } = await import("../../templates/folder.js");
      const [config, templates] = [join(folder, DEFAULT_CONFIG), join(folder, "templates")];
      const taken = [config, templates].find((path) => existsSync(path));
      if (taken) throw new UsageError(`${taken} is already there, so nothing was written. Name another folder`);
      await mkdir(folder, { recursive: true });
      await cp(BUILT_IN_FOLDER, templates, { recursive: true, filter: (path) => path !== STARTERS_FOLDER });
      await writeFile(config, STARTER);
      const start = folder === "." ? "counterfoil serve" : `counterfoil serve --config ${config}`;
      show(flags, { config, templates }, () => `Wrote ${config} and ${templates}/. Start with: ${start}`);
    });
};
