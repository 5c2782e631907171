import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import type { Config } from "../../config/config.js";
import { ROLES, type Role } from "../../config/roles.js";
import { wantsTraceExport } from "../../features/tracing/environment.js";
import type { Server } from "../../server.js";
import { type Commands, configOption, DEFAULT_URL, interrupted, listOf, readConfig } from "../common/options.js";
import { show } from "../common/output.js";

/** Only the `serve` command does this. `startServer` may run inside a shop's process, whose flags are not ours to set. */
function tuneHeap(): void {
  // On a machine with memory to spare, V8 would let garbage grow to four times what is in use.
  setFlagsFromString("--heap-growing-percent=170");
  // The objects of a page of tasks outlive one collection. V8 would then allocate all later ones in the old generation,
  // where garbage is dearer to collect.
  setFlagsFromString("--no-allocation-site-pretenuring");
  // V8 would collect young objects before their space is full, and each collection copies all the tasks in progress.
  setFlagsFromString("--no-minor-gc-task");
}

/** How this same program is run from another terminal in this folder. */
function ownCommand(): string {
  const main = relative(process.cwd(), fileURLToPath(new URL("../main.js", import.meta.url)));
  return main.startsWith("..") ? "counterfoil" : "npx counterfoil";
}

function welcome({ url, firstKey }: Server, config: Config): string {
  const lines = ["", `Counterfoil is serving at ${url}`];
  if (!config.database.url) {
    lines.push(
      `Its data is in ${config.database.dir}. That is not safe against power loss: for production, set DATABASE_URL.`,
    );
  }
  if (Object.values(config.providers).every(({ type }) => type === "sandbox")) {
    lines.push("Its only provider is the sandbox, so nothing really leaves.");
  }
  if (firstKey) lines.push("", "Your first admin key, shown only this once:", "", `  ${firstKey}`);
  const key = firstKey ? ` --key ${firstKey}` : config.http.adminKey ? "" : " --key YOUR_KEY";
  const where = url === DEFAULT_URL ? "" : ` --url ${url}`;
  lines.push("", "Send a first receipt:", "", `  ${ownCommand()} send --email you@example.com${where}${key}`);
  if (!firstKey && !config.http.adminKey) {
    lines.push("", "Lost your key? Start with COUNTERFOIL_API_KEY set to any secret, and it is an admin key.");
  }
  return `${lines.join("\n")}\n\n`;
}

export const serveCommands: Commands = (program) => {
  program
    .command("serve")
    .description("migrate the database, then run the API and the workers")
    .addOption(configOption())
    .option("--roles <roles>", `what this process does, from ${ROLES.join(",")} (default: all)`, listOf(ROLES))
    .option("--paused", "pause dispatch for every worker before starting, as after a restore")
    .action(async (flags: { config?: string; roles?: Role[]; paused?: boolean }) => {
      tuneHeap();
      const config = await readConfig(flags.config);
      const { startServer } = await import("../../server.js");
      const tracing = wantsTraceExport(process.env) ? await import("../../features/tracing/export.js") : undefined;
      const stopAsked = interrupted();
      const server = await startServer(config, flags);
      const flushTraces = tracing?.exportTraces(server.services);
      // Standard output is the log, which is no place for a key.
      if (flags.roles?.includes("api") ?? true) process.stderr.write(welcome(server, config));
      await stopAsked;
      await server.stop().finally(flushTraces);
    });

  program
    .command("migrate")
    .description("bring the database's schema up to date, and stop")
    .addOption(configOption())
    .option("--json", "print JSON, for scripts")
    .action(async (flags: { config?: string; json?: boolean }) => {
      const config = await readConfig(flags.config);
      const { openConfiguredDatabase } = await import("../../runtime/services.js");
      const { migrate } = await import("../../db/migrate.js");
      const db = await openConfiguredDatabase(config);
      const result = await migrate(db, undefined, ({ message }) => console.error(message)).finally(() => db.close());
      show(flags, result, ({ applied, version }) =>
        [...applied.map((name) => `Applied ${name}`), `Schema ${db.schema} is at version ${version}.`].join("\n"),
      );
    });
};
