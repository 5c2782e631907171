// The commands that move templates between a folder and a server: push, pull and add.
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type ClientFlags, connect } from "../../cli/common/options.js";
import { show, table, UsageError } from "../../cli/common/output.js";
import { type Counterfoil, CounterfoilError } from "../../sdk/index.js";
import { hasContentOf, hasSeen } from "../../templates/conflicts.js";
import { DEFAULT_CATEGORY, type TemplateDefinition } from "../../templates/definition.js";
import { fingerprintOf } from "../../templates/fingerprint.js";
import {
  type FolderTemplate,
  openStarters,
  openTemplateFolder,
  SAMPLE_FILE,
  TemplateFolderError,
} from "../../templates/folder.js";
import { listFolder } from "../../templates/folder-files.js";
import { filesOf } from "../../templates/folder-writer.js";
import { describeBacktest, showCheck } from "./print.js";
import { missingSettings } from "./problems.js";
import type { SavedTemplate, TemplateDetail } from "./schema.js";
import { allTemplates } from "./stored.js";
import { checkFolder, type FolderFlags, openWorkspace } from "./workspace.js";

export interface TransferFlags extends ClientFlags, FolderFlags {
  only?: string[];
  force?: boolean;
  overwrite?: boolean;
}

/** A type may hold any character, but a folder's name must not lead out of its parent, or be one that is ignored. */
const FOLDER_NAME = /^[^._/\\][^/\\]*$/;

async function storedOrNone(client: Counterfoil, type: string): Promise<TemplateDetail | undefined> {
  try {
    return await client.templates.get(type);
  } catch (error) {
    if (error instanceof CounterfoilError && error.code === "not_found") return undefined;
    throw error;
  }
}

function describeConflict({ type, revision, createdBy, createdAt }: TemplateDetail): string {
  return [
    `${type}: revision ${revision} was edited by ${createdBy} at ${createdAt}, and these files would undo that.`,
    `  To keep the edit: counterfoil templates pull --only ${type} --overwrite, and then make your change again.`,
    "  To replace it: add --overwrite.",
  ].join("\n");
}

/** Every template is checked before any is stored. */
export async function push(folder: string | undefined, flags: TransferFlags): Promise<void> {
  const client = connect(flags);
  const results = await checkFolder(await openWorkspace(folder, flags), flags.only);
  const failed = results.filter(({ files, problems }) => !files || (problems.length > 0 && !flags.force));
  if (failed.length > 0) {
    showCheck(flags, failed);
    const forcible = failed.every(({ files }) => files);
    throw new UsageError(`Nothing was pushed${forcible ? ". Add --force if it is the samples that are wrong" : ""}`);
  }

  const plans = [];
  for (const { type, files } of results) {
    if (!files) continue;
    const stored = await storedOrNone(client, type);
    const isSame = stored && fingerprintOf(stored.definition) === fingerprintOf(files.definition);
    const conflict = stored?.edited && !hasSeen(files, stored.definition) ? describeConflict(stored) : undefined;
    const backtest = isSame ? undefined : await client.templates.backtest(type, { definition: files.definition });
    plans.push({ type, files, ifRevision: stored?.revision ?? 0, conflict, backtest });
  }
  const backtests = Object.fromEntries(plans.flatMap(({ type, backtest }) => (backtest ? [[type, backtest]] : [])));
  const tried = plans.flatMap(({ type, files, backtest }) =>
    backtest ? describeBacktest(type, backtest, files.paths) : [],
  );
  const conflicts = flags.overwrite ? [] : plans.flatMap(({ conflict }) => conflict ?? []);
  const wouldFail = !flags.force && plans.some(({ backtest }) => backtest?.ok === false);
  if (conflicts.length > 0 || wouldFail) {
    show(flags, { items: [], backtests, conflicts }, () => [...tried, ...conflicts].join("\n"));
    throw new UsageError(`Nothing was pushed${wouldFail ? ". Add --force to push what has errors" : ""}`);
  }

  const items: SavedTemplate[] = [];
  for (const { type, files, ifRevision } of plans) {
    items.push(await client.templates.put(type, files.definition, { ifRevision, fromFiles: true }));
  }
  const rows = items.map(({ type, revision, created }) => [type, revision, created ? "new" : "unchanged"]);
  const warnings = items.flatMap(({ type, warnings = [] }) => warnings.map((text) => `Warning for ${type}: ${text}`));
  show(flags, { items, backtests }, () =>
    [...tried, table(["type", "revision", "result"], rows), ...warnings].join("\n"),
  );
}

async function readBack(folder: string, type: string): Promise<FolderTemplate | undefined> {
  try {
    return await (await openTemplateFolder(folder)).get(type)?.();
  } catch (error) {
    if (error instanceof TemplateFolderError) return undefined;
    throw error;
  }
}

async function hasExactly(folder: string, type: string, definition: TemplateDefinition): Promise<boolean> {
  const files = await readBack(folder, type);
  return files !== undefined && hasContentOf(files.definition, definition);
}

/** Replaces the template's files. READMEs and hidden files stay, and so do samples unless there are new ones. */
async function writeTemplate(path: string, files: ReadonlyMap<string, string>): Promise<void> {
  const keepsSamples = ![...files.keys()].some((name) => SAMPLE_FILE.test(name));
  for (const entry of existsSync(path) ? await listFolder(path) : []) {
    if (!(keepsSamples && SAMPLE_FILE.test(entry.name))) await rm(entry.path, { recursive: true });
  }
  for (const [name, text] of files) {
    await mkdir(dirname(join(path, name)), { recursive: true });
    await writeFile(join(path, name), text);
  }
}

export async function pull(named: string | undefined, flags: TransferFlags): Promise<void> {
  const client = connect(flags);
  const { folder } = await openWorkspace(named, flags);
  const plans = [];
  for (const type of flags.only ?? (await allTemplates(client)).map((listed) => listed.type)) {
    if (!FOLDER_NAME.test(type)) {
      throw new UsageError(
        `The type ${type} cannot be a folder's name, so nothing was pulled. Name the others with --only`,
      );
    }
    const { definition, revision } = await client.templates.get(type);
    plans.push({
      type,
      revision,
      definition,
      path: join(folder, type),
      isSame: await hasExactly(folder, type, definition),
    });
  }
  const differing = plans.filter(({ path, isSame }) => !isSame && existsSync(path)).map(({ path }) => path);
  if (differing.length > 0 && !flags.overwrite) {
    throw new UsageError(
      `The server has something else than ${differing.join(", ")}, so nothing was pulled. ` +
        "Commit your changes, and add --overwrite",
    );
  }

  const items = [];
  for (const { type, revision, definition, path, isSame } of plans) {
    if (!isSame) await writeTemplate(path, filesOf(definition, fingerprintOf(definition)));
    items.push({
      type,
      revision,
      path,
      written: !isSame,
      exact: isSame || (await hasExactly(folder, type, definition)),
    });
  }
  const rows = items.map(({ path, revision, written }) => [path, revision, written ? "written" : "unchanged"]);
  const notes = items.flatMap(({ path, exact }) =>
    exact ? [] : `Note: ${path} does not read back exactly as it is stored, so a push would make a new revision.`,
  );
  show(flags, { items }, () => [table(["folder", "revision", "result"], rows), ...notes].join("\n"));
}

export interface AddFlags extends TransferFlags {
  folder?: string;
  stored?: boolean;
}

function refuseWithout(needs: string | null, { force }: AddFlags): void {
  if (needs && !force) throw new UsageError(`Nothing was added. ${needs}`);
}

async function addToServer(type: string, flags: AddFlags): Promise<void> {
  const client = connect(flags);
  const { definition, added, needs } = await client.templates.starter(type);
  if (added) throw new UsageError(`There is already a template of the type ${type}, so nothing was added`);
  refuseWithout(needs, flags);
  const saved = await client.templates.put(type, definition, { check: !flags.force, ifRevision: 0, fromFiles: true });
  const warnings = saved.warnings?.map((text) => `Warning: ${text}`) ?? [];
  show(flags, saved, () => [`Added ${type}. Events of this type are sent from now on.`, ...warnings].join("\n"));
}

export async function add(type: string | undefined, flags: AddFlags): Promise<void> {
  const starters = await openStarters();
  if (type === undefined) {
    const items = [];
    for (const [name, read] of starters) items.push({ type: name, description: (await read()).description ?? null });
    const rows = items.map((item) => [item.type, item.description]);
    return show(flags, { items }, () => table(["starter", "what it is for"], rows));
  }
  if (flags.stored) return addToServer(type, flags);
  const read = starters.get(type);
  if (!read) throw new UsageError(`There is no starter ${type}. There are: ${[...starters.keys()].join(", ")}`);

  const { folder, shop } = await openWorkspace(flags.folder, flags);
  const path = join(folder, type);
  if (existsSync(path)) throw new UsageError(`${path} is already there, so nothing was added`);
  const { definition } = await read();
  refuseWithout(missingSettings(type, definition.category ?? DEFAULT_CATEGORY, shop?.categories ?? {}), flags);
  await writeTemplate(path, filesOf(definition));
  const next = `It goes live with: counterfoil templates push ${folder} --only ${type}, or when a server starts with this folder.`;
  show(flags, { type, path }, () => `Wrote ${path}. ${next}`);
}
