import { dirname, resolve } from "node:path";
import { type Commands, configOption, interrupted, readConfig } from "../../cli/common/options.js";
import { count, show, UsageError } from "../../cli/common/output.js";
import type { Copied } from "./copy.js";

interface Flags {
  to: string;
  from?: string;
  config?: string;
  json?: boolean;
}

function describeCopy({ schema, rows, tables }: Copied, dir: string): string {
  return [
    `Copied and verified ${count(rows)} rows in ${tables.length} tables, into the schema ${schema}.`,
    "Set DATABASE_URL to that server, take database.dir out of the settings if it is there, and start Counterfoil.",
    `${dir} is as it was. Never start a server on it again: it would send its open tasks a second time.`,
  ].join("\n");
}

export const dbCommands: Commands = (program) => {
  program
    .command("db")
    .description("move the embedded database to Postgres")
    .command("copy")
    .description("copy a stopped embedded database to an empty schema in Postgres, and verify the copy")
    .requiredOption("--to <url>", "the Postgres server, as postgres://…")
    .option("--from <folder>", "the embedded database (default: database.dir, or else .counterfoil)")
    .addOption(configOption())
    .option("--json", "print JSON, for scripts")
    .action(async (flags: Flags) => {
      // The URL may hold a password, so it is not repeated.
      if (!/^postgres(ql)?:\/\//.test(flags.to))
        throw new UsageError("--to must be a URL that starts with postgres://");
      const { database } = await readConfig(flags.config);
      // The settings give no folder once DATABASE_URL is set, as it often is by now.
      const dir = resolve(flags.from ?? database.dir ?? resolve(dirname(flags.config ?? "."), ".counterfoil"));
      const { copyDatabase } = await import("./copy.js");
      const stopping = new AbortController();
      void interrupted().then(() => stopping.abort(new UsageError("The copy was interrupted, and nothing was kept")));
      const copied = await copyDatabase({
        dir,
        url: flags.to,
        schema: database.schema,
        onProgress: (message) => console.error(message),
        signal: stopping.signal,
      });
      show(flags, copied, () => describeCopy(copied, dir));
    });
};
