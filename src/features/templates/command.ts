import { writeFile } from "node:fs/promises";
import { type Command, Option } from "commander";
import { approvalOf, withApproval } from "../../cli/common/approval.js";
import {
  type ClientFlags,
  type Commands,
  clientCommand,
  configOption,
  connect,
  wholeNumber,
  withPaging,
} from "../../cli/common/options.js";
import { pageTable, show, UsageError } from "../../cli/common/output.js";
import type { Approval } from "../../http/common/schemas.js";
import type { Counterfoil, ListQuery, TemplateRevision, TemplateSummary } from "../../sdk/index.js";
import type { Preview } from "../../templates/check.js";
import { amount, tenantCommand } from "../../words.js";
import { describeBacktest, findingLine, showCheck } from "./print.js";
import type { AddFlags, TransferFlags } from "./transfer.js";
import type { FolderFlags } from "./workspace.js";
import type { TypesFlags } from "./write-types.js";

const FOLDER_HELP = "the template folder (default: the configuration's, else ./templates)";

interface PreviewFlags extends ClientFlags, FolderFlags {
  folder?: string;
  locale?: string;
  sample?: string;
  html?: string;
  stored?: boolean;
  revision?: number;
}

function withFolderOptions(command: Command): Command {
  return command
    .addOption(configOption())
    .option("--max-segments <count>", "the longest SMS allowed (default: the configuration's, else 4)", wholeNumber);
}

function previewText({ email, sms, problems }: Preview, htmlFile: string | undefined): string {
  const html = htmlFile ? `The HTML is in ${htmlFile}.` : "There is HTML too: add --html FILE to write it.";
  const blocks = [
    email && `Subject: ${email.subject}\n\n${email.text.trimEnd()}`,
    sms && `SMS (${amount(sms.segments, "segment")}, ${sms.encoding}):\n${sms.text}`,
    email?.html && html,
    problems.length > 0 && `A real message would fail:\n${problems.map(findingLine).join("\n")}`,
  ];
  return blocks.filter(Boolean).join("\n\n----\n");
}

async function preview(type: string, flags: PreviewFlags): Promise<void> {
  const { openWorkspace, previewFolder, readSample } = await import("./workspace.js");
  const { locale, revision, html } = flags;
  const sample = flags.sample ? await readSample(flags.sample) : undefined;
  const rendered =
    flags.stored || revision !== undefined
      ? await connect(flags).templates.preview(type, { revision, sample, locale })
      : await previewFolder(await openWorkspace(flags.folder, flags), type, { sample, locale });
  if (html) {
    if (rendered.email?.html === undefined) throw new UsageError(`${type} has no HTML to write`);
    await writeFile(html, rendered.email.html);
  }
  show(flags, rendered, () => previewText(rendered, html));
  if (rendered.problems.length > 0) process.exitCode = 1;
}

/** Skips revisions with the content in use, as when a folder was pushed and then deployed. */
async function previousRevision({ templates }: Counterfoil, type: string): Promise<number> {
  const latest = await templates.get(type);
  for (let revision = latest.revision - 1; revision > 0; revision--) {
    const { definition } = await templates.get(type, revision);
    if (JSON.stringify(definition) !== JSON.stringify(latest.definition)) return revision;
  }
  throw new UsageError(`${type} has no earlier revision that differs from revision ${latest.revision}`);
}

function sourceOf({ source, restoredFrom, inherited }: TemplateRevision): string {
  if (inherited) return "inherited";
  return restoredFrom === null ? source : `rollback to ${restoredFrom}`;
}

function stateOf({ failing, conflict }: TemplateSummary): string {
  return [failing && "failing", conflict && "conflict with the folder"].filter(Boolean).join(", ") || "ok";
}

async function rollBack(type: string, flags: ClientFlags & Approval & { to?: number; force?: boolean }): Promise<void> {
  const client = connect(flags);
  const to = flags.to ?? (await previousRevision(client, type));
  const backtest = flags.force ? undefined : await client.templates.backtest(type, { revision: to });
  if (backtest?.ok === false) {
    show(flags, { backtest }, () => describeBacktest(type, backtest));
    throw new UsageError(`Nothing was rolled back, since revision ${to} has errors. Add --force to use it as it is`);
  }
  const ifRevision = backtest?.comparedWith ?? undefined;
  const saved = await client.templates.rollback(type, { revision: to, ...approvalOf(flags) }, { ifRevision });
  const done = saved.created
    ? `${type} is now revision ${saved.revision}, a copy of ${to}. Events already recorded keep theirs.`
    : `Nothing changed: revision ${saved.revision} of ${type} is in use, and has the content of ${to}.`;
  show(flags, saved, () =>
    backtest?.tried
      ? `${describeBacktest(type, backtest)}\n${done}`
      : [done, ...(saved.warnings ?? [])].join("\nWarning: "),
  );
}

async function backtestFolder(type: string, flags: PreviewFlags & { limit?: number }): Promise<void> {
  const { openWorkspace, readFiles } = await import("./workspace.js");
  const { revision, limit } = flags;
  const files = flags.stored || revision ? undefined : await readFiles(await openWorkspace(flags.folder, flags), type);
  const result = await connect(flags).templates.backtest(type, { definition: files?.definition, revision, limit });
  show(flags, result, () => describeBacktest(type, result, files?.paths));
  if (!result.ok) process.exitCode = 1;
}

async function sendTest(type: string, flags: PreviewFlags & { email?: string; phone?: string }): Promise<void> {
  const { openWorkspace, readFiles, readSample } = await import("./workspace.js");
  const { email, phone, revision, locale } = flags;
  if (!email && !phone) throw new UsageError("Say where to send it, with --email, --phone or both");
  const files = flags.stored || revision ? undefined : await readFiles(await openWorkspace(flags.folder, flags), type);
  const sample = flags.sample ? await readSample(flags.sample) : undefined;
  const request = { email, phone, revision, locale, sample, definition: files?.definition };
  show(flags, await connect(flags).templates.test(type, request), ({ eventId, recipientId }) => {
    return `Queued. To see what became of it: ${tenantCommand(flags.tenant, "explain", eventId, recipientId)}`;
  });
}

/** A template is read from the folder, unless these options ask for a stored one. */
function withSourceOptions(command: Command): Command {
  return withFolderOptions(command)
    .addOption(new Option("--folder <folder>", FOLDER_HELP).conflicts(["stored", "revision"]))
    .option("--stored", "ask the server, for its latest revision")
    .option("--revision <number>", "ask the server, for this revision", wholeNumber);
}

function withSampleOptions(command: Command): Command {
  return command
    .option("--locale <tag>", "the recipient's, such as de-AT")
    .option("--sample <file>", "sample data, in place of the template's sample.json");
}

export const templateCommands: Commands = (program) => {
  const templates = program.command("templates").description("check, preview, push and roll back templates");

  withFolderOptions(templates.command("check").argument("[folder]", FOLDER_HELP))
    .summary("find missing variables and over-long texts, with no server")
    .description("Render each template in every locale with each of its sample*.json files. Exits 1 on any problem.")
    .option("--json", "print JSON, for scripts")
    .action(async (folder: string | undefined, flags: FolderFlags & { json?: boolean }) => {
      const { checkFolder, openWorkspace } = await import("./workspace.js");
      showCheck(flags, await checkFolder(await openWorkspace(folder, flags)));
    });

  withSampleOptions(
    withSourceOptions(clientCommand(templates, "preview <type>", "render a template from a folder, or a stored one")),
  )
    .option("--html <file>", "write the email's HTML here, to open in a browser")
    .action(preview);

  withSourceOptions(clientCommand(templates, "backtest <type>", "try a template on the latest real events of its type"))
    .option("--limit <count>", "how many events, up to 10,000 (default: 1,000)", wholeNumber)
    .action(backtestFolder);

  withSampleOptions(
    withSourceOptions(clientCommand(templates, "test <type>", "send a sample to an address, marked as a test")),
  )
    .option("--email <address>", "send the email here")
    .option("--phone <number>", "send the SMS here")
    .action(sendTest);

  withFolderOptions(clientCommand(templates, "push", "check a folder, then store what has changed as new revisions"))
    .argument("[folder]", FOLDER_HELP)
    .option("--only <type...>", "leave the other templates alone")
    .option("--force", "push even those that fail with their samples or with recent events")
    .option("--overwrite", "replace an edit that was made in the console or by the API")
    .action(async (folder: string | undefined, flags: TransferFlags) =>
      (await import("./transfer.js")).push(folder, flags),
    );

  clientCommand(templates, "pull", "write the stored templates into a folder")
    .argument("[folder]", FOLDER_HELP)
    .addOption(configOption())
    .option("--only <type...>", "leave the other templates alone")
    .option("--overwrite", "replace files that differ from what is stored")
    .action(async (folder: string | undefined, flags: TransferFlags) =>
      (await import("./transfer.js")).pull(folder, flags),
    );

  clientCommand(templates, "add [name]", "copy a starter template into the folder; with no name, list the starters")
    .addOption(configOption())
    .addOption(new Option("--folder <folder>", FOLDER_HELP).conflicts("stored"))
    .option("--stored", "store it on the server instead, where it is live at once")
    .option("--force", "add it although the settings lack the category that it needs")
    .action(async (name: string | undefined, flags: AddFlags) => (await import("./transfer.js")).add(name, flags));

  withPaging(clientCommand(templates, "list", "list the stored templates")).action(
    async (flags: ClientFlags & ListQuery) => {
      const page = await connect(flags).templates.list({ limit: flags.limit, cursor: flags.cursor });
      const head = ["type", "revision", "source", "category", "channels", "locales", "state"];
      show(flags, page, () =>
        pageTable(page, "There are no more templates.", head, (item) => [
          item.type,
          item.revision,
          sourceOf(item),
          item.category,
          item.channels.join(item.smsFallback ? ", else " : ", "),
          item.locales.join(", "),
          stateOf(item),
        ]),
      );
    },
  );

  withPaging(clientCommand(templates, "history <type>", "list a template's revisions, newest first")).action(
    async (type: string, flags: ClientFlags & ListQuery) => {
      const page = await connect(flags).templates.revisions(type, { limit: flags.limit, cursor: flags.cursor });
      show(flags, page, () =>
        pageTable(page, "There are no more revisions.", ["revision", "created", "source", "by"], (item) => [
          item.revision,
          item.createdAt,
          sourceOf(item),
          item.createdBy,
        ]),
      );
    },
  );

  withApproval(
    clientCommand(templates, "rollback <type>", "store a copy of an earlier revision, for events from now on"),
  )
    .option("--to <revision>", "which (default: the last that differs from the one in use)", wholeNumber)
    .option("--force", "roll back even to a revision that fails with its samples or with recent events")
    .action(rollBack);

  clientCommand(program, "types", "write TypeScript declarations for each event type's data")
    .addOption(configOption())
    .addOption(new Option("--folder <folder>", FOLDER_HELP).conflicts("stored"))
    .option("--stored", "ask the server for its templates, in place of the folder's")
    .option("--out <file>", "where to write them", "counterfoil-events.d.ts")
    .option("--check", "write nothing, and exit 1 if the file is out of date")
    .action(async (flags: TypesFlags) => (await import("./write-types.js")).writeTypes(flags));
};
