import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { type ClientFlags, type Commands, clientCommand, connect } from "../../cli/common/options.js";
import { plain, show, UsageError } from "../../cli/common/output.js";
import type { TaskFilter } from "../../sdk/index.js";
import { taskFilterOf, withTaskFilters } from "../tasks/command.js";

async function* download(response: Response): AsyncGenerator<Uint8Array> {
  try {
    yield* response.body ?? [];
  } catch (cause) {
    throw new UsageError("The export was cut short. Run it again.", { cause });
  }
}

export const exportCommands: Commands = (program) => {
  withTaskFilters(clientCommand(program, "export [file]", "write tasks as CSV, to a file or standard output")).action(
    async (file: string | undefined, flags: ClientFlags & TaskFilter) => {
      if (flags.json && !file) throw new UsageError("--json needs a file for the CSV. For tasks as JSON, use `tasks`.");
      const csv = download(await connect(flags).tasks.export(taskFilterOf(flags)));
      if (!file) {
        if (!process.stdout.isTTY) return pipeline(csv, process.stdout, { end: false });
        const decoder = new TextDecoder();
        for await (const bytes of csv) {
          process.stdout.write(plain(decoder.decode(bytes, { stream: true }).replaceAll("\r", "")));
        }
        return;
      }
      // Half an export must not look like a whole one, nor replace the last.
      const partial = `${file}.${process.pid}.partial`;
      const output = createWriteStream(partial);
      try {
        await pipeline(csv, output);
        await rename(partial, file);
      } finally {
        await rm(partial, { force: true });
      }
      show(flags, { file, bytes: output.bytesWritten }, () => `Wrote ${file}.`);
    },
  );
};
