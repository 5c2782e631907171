import { type Command, Option } from "commander";
import { type Commands, clientCommand, collect } from "../../cli/common/options.js";
import { CHANNELS } from "../../providers/adapter.js";
import type { ImportFlags, Kind } from "./run.js";
import type { ImportedReason } from "./suppressions.js";

/** The options of every command that reads a table. */
export function withTableOptions(command: Command): Command {
  return command
    .option("--map <column=field>", "say which field a column is; may be repeated", collect)
    .option("--ignore <column>", "leave a column out; may be repeated", collect)
    .option("--encoding <name>", "the file's encoding, such as windows-1252 (default: utf-8)");
}

export const importCommands: Commands = (program) => {
  const parent = program.command("import").description("load a CSV or JSON Lines file; safe to run again");
  const add = (kind: Kind, description: string): Command =>
    withTableOptions(clientCommand(parent, `${kind} <file>`, description))
      .option("--dry-run", "check the file and show its first record, but store and send nothing")
      .option("--report <file>", "write every refused row's line and problem to this CSV file")
      .option("--region <country>", "for phone numbers without a country code (default: the server's defaultRegion)")
      .action(async (file: string, flags: ImportFlags) => {
        const { runImport } = await import("./run.js");
        await runImport(kind, file, flags);
      });

  add("events", "record orders or other events, which sends their messages")
    .addOption(new Option("--amounts <unit>", "42 is 42 dollars, or 42 cents").choices(["major", "minor"]))
    .addOption(new Option("--decimal <mark>", "the decimal mark").choices(["point", "comma"]))
    .option("--currency <code>", "for rows without one")
    .addOption(new Option("--date-order <order>", "how to read 01/02/03").choices(["dmy", "mdy", "ymd"]))
    .option("--time-zone <zone>", "for times without one, such as UTC or Europe/London")
    .option("--type <type>", "for rows without one (default: order.settled)")
    .option("--id-prefix <text>", "goes before the order id to make the event's id (default: order-)")
    .option(
      "--paid-status <statuses>",
      "the only statuses that mean paid, with commas between; may be repeated",
      collect,
    )
    .option("--allow-duplicate", "also record orders whose number another event's id is made from")
    .option("--batch <id>", "for events without one, to follow or cancel them together");
  add("recipients", "store recipients; a stored opt-out stays");
  add("suppressions", "suppress addresses")
    .addOption(new Option("--channel <channel>", "take only this channel's addresses").choices(CHANNELS))
    .option("--stream <stream>", "unsubscribes hold only for the categories with this stream")
    .addOption(
      new Option("--all-streams", "unsubscribes from one mailing stop all email, receipts too").conflicts("stream"),
    )
    .addOption(
      new Option("--reason <reason>", "for rows without a known one (default: manual)").choices([
        "hard_bounce",
        "complaint",
        "opted_out",
        "provider_list",
        "manual",
      ] satisfies ImportedReason[]),
    );
  add("audience", "add recipients to an open event, which sends their messages")
    .requiredOption("--event <id>", "the open event")
    .option("--seal", "close the audience afterwards, unless a row was refused");
};
