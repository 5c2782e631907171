import { writeFile } from "node:fs/promises";
import { type Command, Option } from "commander";
import { approvalOf, withApproval } from "../../cli/shared/approval.js";
import {
  type ClientFlags,
  type Commands,
  clientCommand,
  configOption,
  connect,
  wholeNumber,
  withPaging,
} from "../../cli/shared/options.js";
import { pageTable, show, table, UsageError } from "../../cli/shared/output.js";
import type { Approval } from "../../http/shared/schemas.js";
import type { Counterfoil, ListQuery, SavedTemplate, TemplateRevision } from "../../sdk/index.js";
import type { Preview } from "../../templates/check.js";
import { amount } from "../../words.js";
import type { Checked, Finding, FolderFlags } from "./workspace.js";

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

function findingLine({ part, message, locales, sample }: Finding): string {
  const where = [locales?.join(", "), sample].filter(Boolean).join("; ");
  return `  ${part ? `${part}: ` : ""}${message}${where && ` (${where})`}`;
}

function checkReport(results: Checked[]): string {
  const lines = results.flatMap(({ type, locales, samples, problems, warnings }) => [
    problems.length > 0
      ? `${type}: ${amount(problems.length, "problem")}`
      : `${type}: ok (${locales.join(", ")}; ${amount(samples.length, "sample")})`,
    ...problems.map(findingLine),
    ...warnings.map((warning) => `  Note: ${warning}`),
  ]);
  return lines.join("\n");
}

/** Prints the results, and fails the command if any has a problem. */
function showCheck(flags: { json?: boolean }, results: Checked[]): void {
  const ok = results.every(({ problems }) => problems.length === 0);
  show(flags, { ok, templates: results.map(({ definition: _, ...result }) => result) }, () => checkReport(results));
  if (!ok) process.exitCode = 1;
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

async function push(
  folder: string | undefined,
  flags: ClientFlags & FolderFlags & { only?: string[]; force?: boolean },
): Promise<void> {
  const { checkFolder, openWorkspace } = await import("./workspace.js");
  const client = connect(flags);
  const results = await checkFolder(await openWorkspace(folder, flags), flags.only);
  const failed = results.filter(({ definition, problems }) => !definition || (problems.length > 0 && !flags.force));
  if (failed.length > 0) {
    showCheck(flags, failed);
    const forcible = failed.every(({ definition }) => definition);
    throw new UsageError(`Nothing was pushed${forcible ? ". Add --force if it is the samples that are wrong" : ""}`);
  }
  const items: SavedTemplate[] = [];
  for (const { type, definition } of results) if (definition) items.push(await client.templates.put(type, definition));
  const rows = items.map(({ type, revision, created }) => [type, revision, created ? "new" : "unchanged"]);
  const warnings = items.flatMap(({ type, warnings = [] }) =>
    warnings.map((warning) => `Warning for ${type}: ${warning}`),
  );
  show(flags, { items }, () => [table(["type", "revision", "result"], rows), ...warnings].join("\n"));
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

  withFolderOptions(clientCommand(templates, "preview <type>", "render a template from a folder, or a stored one"))
    .addOption(new Option("--folder <folder>", FOLDER_HELP).conflicts(["stored", "revision"]))
    .option("--locale <tag>", "the recipient's, such as de-AT")
    .option("--sample <file>", "sample data, in place of the template's sample.json")
    .option("--html <file>", "write the email's HTML here, to open in a browser")
    .option("--stored", "ask the server, for its latest revision")
    .option("--revision <number>", "ask the server, for this revision", wholeNumber)
    .action(preview);

  withFolderOptions(clientCommand(templates, "push", "check a folder, then store what has changed as new revisions"))
    .argument("[folder]", FOLDER_HELP)
    .option("--only <type...>", "leave the other templates alone")
    .option("--force", "push even those that fail with their samples")
    .action(push);

  withPaging(clientCommand(templates, "list", "list the stored templates")).action(
    async (flags: ClientFlags & ListQuery) => {
      const page = await connect(flags).templates.list({ limit: flags.limit, cursor: flags.cursor });
      const head = ["type", "revision", "source", "category", "channels", "locales"];
      show(flags, page, () =>
        pageTable(page, "There are no more templates.", head, (item) => [
          item.type,
          item.revision,
          sourceOf(item),
          item.category,
          item.channels.join(item.smsFallback ? ", else " : ", "),
          item.locales.join(", "),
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
    .action(async (type: string, flags: ClientFlags & Approval & { to?: number }) => {
      const client = connect(flags);
      const to = flags.to ?? (await previousRevision(client, type));
      show(
        flags,
        await client.templates.rollback(type, { revision: to, ...approvalOf(flags) }),
        ({ revision, created }) =>
          created
            ? `${type} is now revision ${revision}, a copy of ${to}. Events already recorded keep theirs.`
            : `Nothing changed: revision ${revision} of ${type} is in use, and has the content of ${to}.`,
      );
    });
};
