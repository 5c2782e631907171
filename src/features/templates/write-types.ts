import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { type ClientFlags, connect } from "../../cli/common/options.js";
import { show, UsageError } from "../../cli/common/output.js";
import { declarationsOf } from "../../templates/data-schema/declarations.js";
import type { TemplateDefinition } from "../../templates/definition.js";
import { readBuiltInTemplates, readTemplateFolder } from "../../templates/folder.js";
import { amount } from "../../words.js";
import { allTemplates } from "./stored.js";
import { DEFAULT_FOLDER, type FolderFlags, openWorkspace } from "./workspace.js";

export interface TypesFlags extends ClientFlags, FolderFlags {
  folder?: string;
  stored?: boolean;
  out: string;
  check?: boolean;
}

async function readDefinitions(flags: TypesFlags): Promise<Map<string, TemplateDefinition>> {
  if (flags.stored) {
    const client = connect(flags);
    const definitions = new Map<string, TemplateDefinition>();
    for (const { type } of await allTemplates(client))
      definitions.set(type, (await client.templates.get(type)).definition);
    return definitions;
  }
  const { folder } = await openWorkspace(flags.folder, flags);
  const own = folder === DEFAULT_FOLDER && !existsSync(folder) ? [] : await readTemplateFolder(folder);
  return new Map([...(await readBuiltInTemplates()), ...own]);
}

export async function writeTypes(flags: TypesFlags): Promise<void> {
  const { out, check } = flags;
  const schemas = new Map<string, Record<string, unknown>>();
  const untyped: string[] = [];
  for (const [type, { schema }] of await readDefinitions(flags)) {
    if (schema) schemas.set(type, schema);
    else untyped.push(type);
  }
  const text = declarationsOf(schemas);
  if (!check) {
    await mkdir(dirname(out), { recursive: true });
    await writeFile(out, text);
  } else if (!existsSync(out) || (await readFile(out, "utf8")).replaceAll("\r\n", "\n") !== text) {
    throw new UsageError(`${out} does not match the templates' schemas. Run this again without --check`);
  }
  show(flags, { path: out, typed: [...schemas.keys()], untyped }, () =>
    [
      check
        ? `${out} is up to date.`
        : `Wrote ${out}, with ${amount(schemas.size, "event type")}. Your tsconfig.json must include it.`,
      ...(untyped.length > 0 ? [`These have no schema, so they take any data: ${untyped.join(", ")}`] : []),
    ].join("\n"),
  );
}
