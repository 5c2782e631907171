import { InvalidArgumentError } from "commander";
import { type ClientFlags, type Commands, clientCommand, connect } from "../../cli/common/options.js";
import { show, table, UsageError } from "../../cli/common/output.js";
import {
  type ConsentChange,
  CounterfoilError,
  type Preferences,
  type RecipientDetail,
  type Task,
} from "../../sdk/index.js";
import { tenantCommand } from "../../words.js";
import { addPrivacyCommands } from "../privacy/command.js";

const TASKS_SHOWN = 10;

function onOrOff(text: string): boolean {
  if (text !== "on" && text !== "off") throw new InvalidArgumentError("It must be on or off.");
  return text === "on";
}

function addCategory(text: string, categories: Record<string, boolean> = {}): Record<string, boolean> {
  const [, name, setting] = /^(.+)=(.*)$/.exec(text) ?? [];
  if (name === undefined || setting === undefined) throw new InvalidArgumentError("Write it like news=off.");
  return { ...categories, [name]: onOrOff(setting) };
}

function inWords({ categories, optIn, ...channels }: ConsentChange["change"]): string {
  const settings = [...Object.entries(channels), ...Object.entries(categories ?? {})];
  const parts = settings.map(([name, wanted]) => `${name} ${wanted ? "on" : "off"}`);
  if (optIn) parts.push(optIn.length > 0 ? `opted in to ${optIn.join(" and ")}` : "no opt-in");
  return parts.join(", ") || "none set";
}

function describeRecipient(id: string, stored: RecipientDetail | null, tasks: Task[]): string {
  const fields = Object.entries({
    Name: stored?.name,
    Email: stored?.email,
    Phone: stored?.phone,
    Locale: stored?.locale,
    "Time zone": stored?.timeZone,
    "Opted in": stored?.optIn?.join(", "),
    Preferences: inWords(stored?.preferences ?? {}),
    Erased: stored?.erasedAt,
  }).flatMap(([label, value]) => (value ? [`  ${label.padEnd(12)} ${value}`] : []));
  const changes = stored?.consentChanges.map(({ at, source, change }) => [at, source, inWords(change)]) ?? [];
  const latest = tasks.map((task) => [task.eventId, task.channel, task.address, task.state, task.reason]);
  return [
    [`Recipient ${id}`, ...fields].join("\n"),
    ...(changes.length > 0 ? [table(["consent changed", "source", "change"], changes)] : []),
    ...(latest.length > 0 ? [table(["latest events", "channel", "address", "state", "reason"], latest)] : []),
  ].join("\n\n");
}

export const recipientCommands: Commands = (program) => {
  const recipients = program.command("recipients").description("show a recipient, set preferences, export and erase");

  clientCommand(recipients, "show <id>", "details, preferences, changes of consent and latest tasks").action(
    async (id: string, flags: ClientFlags) => {
      const client = connect(flags);
      const { items: tasks } = await client.tasks.list({ recipient: id, limit: TASKS_SHOWN });
      const stored = await client.recipients.get(id).catch((error: unknown) => {
        if (!(error instanceof CounterfoilError) || error.status !== 404) throw error;
        if (tasks.length > 0) return null;
        throw new UsageError(
          `There is no recipient ${id}. To find an id: ${tenantCommand(flags.tenant, "tasks --address ADDRESS")}`,
        );
      });
      show(flags, { id, ...stored, tasks }, () => describeRecipient(id, stored, tasks));
    },
  );

  clientCommand(recipients, "set <id>", "change preferences; what is left out stays as it is")
    .option("--email <on|off>", "all email, receipts included", onOrOff)
    .option("--sms <on|off>", "all texts; on also counts as an opt-in", onOrOff)
    .option("--category <name=on|off>", "one category, such as news=off; may be repeated", addCategory)
    .action(async (id: string, flags: ClientFlags & Preferences & { category?: Record<string, boolean> }) => {
      const change = { email: flags.email, sms: flags.sms, categories: flags.category };
      if (Object.values(change).every((value) => value === undefined)) {
        throw new UsageError("Say what to change, with --email, --sms or --category");
      }
      const changed = await connect(flags).recipients.setPreferences(id, change);
      const warnings = changed.warnings?.map((warning) => `Warning: ${warning}`) ?? [];
      show(flags, changed, () => [`Preferences of ${id}: ${inWords(changed.preferences)}.`, ...warnings].join("\n"));
    });

  addPrivacyCommands(recipients);
};
