import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { compileTemplate } from "./compile.js";
import {
  InvalidTemplateError,
  type TemplateDefinition,
  type TemplateVariant,
  templateDefinitionSchema,
} from "./definition.js";
import { digestSchema } from "./digest.js";
import { type Entry, listFolder, readData, readText, TemplateFolderError, validate } from "./folder-files.js";
import { isLocale, readLocale } from "./locale.js";
import { DEFAULT_SAMPLE, type Sample, sampleSchema } from "./sample-schema.js";

export { TemplateFolderError };

/** The same place from src/templates/ and from dist/templates/. */
export const BUILT_IN_FOLDER: string = fileURLToPath(new URL("../../templates", import.meta.url));

/** Templates to start from. None is installed until it is added. */
export const STARTERS_FOLDER: string = join(BUILT_IN_FOLDER, "starters");

export interface FolderTemplate {
  definition: TemplateDefinition;
  /** By file name. */
  samples: Map<string, Sample>;
  /** The fingerprint of the stored revision that these files were pulled from, and so may replace. */
  basedOn: string | undefined;
  description: string | undefined;
  /** The file of each text, by its field in the definition. */
  paths: ReadonlyMap<string, string>;
}

export type TemplateReaders = Map<string, () => Promise<FolderTemplate>>;

/** One text of a definition, and the file that it came from. `locale` is empty for the default. */
interface Text {
  locale: string;
  group: keyof TemplateVariant;
  name: string;
  text: string;
  path: string;
}

const SHARED_FOLDER = "_shared";

/** File names, less the locale that may come before the extension. */
export const TEXT_FILES: ReadonlyMap<string, Pick<Text, "group" | "name"> & { isOneLine?: boolean }> = new Map([
  ["subject.txt", { group: "email", name: "subject", isOneLine: true }],
  ["email.txt", { group: "email", name: "text" }],
  ["email.html", { group: "email", name: "html" }],
  ["sms.txt", { group: "sms", name: "text", isOneLine: true }],
  ["layout.txt", { group: "layout", name: "text" }],
  ["layout.html", { group: "layout", name: "html" }],
]);
export const SETTINGS_FILE = "template.yaml";
export const SCHEMA_FILE = "schema.json";
export const SAMPLE_FILE: RegExp = /^sample(?:\.([\w-]+))?\.json$/;
const SHARED_NAMES = "layout.txt, layout.html, phrases.yaml or partials/";
const TEMPLATE_NAMES = `${SETTINGS_FILE}, ${SCHEMA_FILE}, sample.json, subject.txt, email.txt, email.html, sms.txt, ${SHARED_NAMES}`;

const settingsSchema = z.strictObject({
  category: z.string().optional(),
  defaultLocale: z.string().optional(),
  smsFallback: z.boolean().optional(),
  digest: digestSchema.optional(),
  sharedLayout: z.boolean().optional(),
  description: z.string().optional(),
  basedOn: z.string().optional(),
});
const phrasesSchema = z.record(z.string(), z.string("must be text; put quotes around a phrase that starts with {{"));

/** Event type to definition. Every definition is known to compile. */
export async function readTemplateFolder(dir: string): Promise<Map<string, TemplateDefinition>> {
  const definitions = new Map<string, TemplateDefinition>();
  for (const [type, read] of await openTemplateFolder(dir)) definitions.set(type, (await read()).definition);
  return definitions;
}

export function readBuiltInTemplates(): Promise<Map<string, TemplateDefinition>> {
  return readTemplateFolder(BUILT_IN_FOLDER);
}

export function sampleFileOf(name: string): string {
  return name === DEFAULT_SAMPLE ? "sample.json" : `sample.${name}.json`;
}

/** The samples and schema in the files of a type: the shop's, else the built-in ones. */
async function findExamples(
  type: string,
  dir: string | undefined,
): Promise<Pick<TemplateDefinition, "samples" | "schema">> {
  for (const folder of dir ? [dir, BUILT_IN_FOLDER] : [BUILT_IN_FOLDER]) {
    try {
      // The type is matched against the listing and never joined to the path, since it may look like a path itself.
      const entry = (await listFolder(folder)).find(({ name }) => name === type);
      const { samples, schema } = await readExamples(entry ? await listFolder(entry.path) : []);
      if (samples.size > 0) return { samples: namedSamples(samples), schema };
    } catch (error) {
      if (!(error instanceof TemplateFolderError)) throw error;
    }
  }
  return {};
}

/**
 * The samples and schema for previews and for the editor. A definition with no samples borrows those of its type's
 * files.
 */
export async function examplesFor(
  type: string,
  { samples = {}, schema }: Pick<TemplateDefinition, "samples" | "schema">,
  dir: string | undefined,
): Promise<{ samples: Record<string, Sample>; schema: TemplateDefinition["schema"] }> {
  if (Object.keys(samples).length > 0) return { samples, schema };
  const found = await findExamples(type, dir);
  return { samples: found.samples ?? {}, schema: schema ?? found.schema };
}

/** A reader for each event type, so that one broken template need not hide the others. */
export async function openTemplateFolder(dir: string, alsoShared: readonly Text[] = []): Promise<TemplateReaders> {
  const entries = (await listFolder(dir)).filter(({ path }) => resolve(path) !== STARTERS_FOLDER);
  const stray = entries.find((entry) => !entry.isFolder);
  if (stray) {
    throw new TemplateFolderError(stray.path, "belongs in a folder named for its event type, such as order.settled/");
  }
  const shared = [...alsoShared, ...(await readShared(entries))];
  const folders = entries.filter(({ name }) => name !== SHARED_FOLDER);
  return new Map(folders.map(({ name, path }) => [name, () => readTemplate(path, shared)]));
}

/** The starters, which share the built-in receipt's layout, partials and phrases. */
export async function openStarters(): Promise<TemplateReaders> {
  const entries = await listFolder(join(BUILT_IN_FOLDER, "order.settled"));
  const texts = await readTexts(
    entries.filter((entry) => !isExample(entry)),
    TEMPLATE_NAMES,
  );
  return openTemplateFolder(
    STARTERS_FOLDER,
    texts.filter(({ group }) => group !== "email" && group !== "sms"),
  );
}

async function readShared(entries: readonly Entry[]): Promise<Text[]> {
  const folder = entries.find(({ name }) => name === SHARED_FOLDER);
  const shared = folder ? await readTexts(await listFolder(folder.path), SHARED_NAMES) : [];
  const body = shared.find(({ group }) => group === "email" || group === "sms");
  if (body) throw new TemplateFolderError(body.path, `cannot be shared; expected ${SHARED_NAMES}`);
  return shared;
}

function isExample({ name }: Entry): boolean {
  return name === SCHEMA_FILE || SAMPLE_FILE.test(name);
}

async function readExamples(
  entries: readonly Entry[],
): Promise<Pick<FolderTemplate, "samples"> & Pick<TemplateDefinition, "schema">> {
  const samples = new Map<string, Sample>();
  let schema: TemplateDefinition["schema"];
  for (const { name, path } of entries.filter(isExample)) {
    if (name === SCHEMA_FILE) schema = await readData(path, templateDefinitionSchema.shape.schema);
    else samples.set(name, await readData(path, sampleSchema));
  }
  return { samples, schema };
}

/** By name, as a definition has them. One that holds nothing is left out, since having no sample means the same. */
function namedSamples(byFile: ReadonlyMap<string, Sample>): TemplateDefinition["samples"] {
  const named = [...byFile]
    .filter(([, { data = {}, ...rest }]) => Object.keys({ ...data, ...rest }).length > 0)
    .map(([file, sample]) => [SAMPLE_FILE.exec(file)?.[1] ?? DEFAULT_SAMPLE, sample]);
  return named.length > 0 ? Object.fromEntries(named) : undefined;
}

async function readTemplate(folder: string, shared: readonly Text[]): Promise<FolderTemplate> {
  const entries = await listFolder(folder);
  const settingsFile = entries.find(({ name }) => name === SETTINGS_FILE);
  const settings = settingsFile ? await readData(settingsFile.path, settingsSchema) : {};
  const { samples, schema } = await readExamples(entries);
  const others = entries.filter((entry) => entry !== settingsFile && !isExample(entry));
  const own = await readTexts(others, TEMPLATE_NAMES);
  requireDefaults(folder, own, settings.smsFallback);

  // A template's own text replaces the shared one in every locale, or a shared translation would override it.
  const replaced = new Set(own.filter(({ locale }) => locale === "").map(keyOf));
  // A body that is a whole document would end up inside a second one.
  if (own.some((text) => keyOf(text) === "email.html" && /<html[\s>]/i.test(text.text))) replaced.add("layout.html");
  const offered = shared.filter(
    (text) => !replaced.has(keyOf(text)) && (text.group !== "layout" || settings.sharedLayout !== false),
  );
  const build = (texts: readonly Text[]): TemplateDefinition => {
    const { category, defaultLocale, smsFallback, digest } = settings;
    const definition: TemplateDefinition = {
      ...(category && { category }),
      ...(defaultLocale && { defaultLocale }),
      ...(digest && { digest }),
      ...assemble(texts),
      ...(schema && { schema }),
    };
    if (smsFallback && definition.sms) definition.sms.fallback = true;
    return definition;
  };

  const all = [...offered, ...own];
  try {
    // Only what it uses goes in, so that a change to another template's partial makes no new revision of this one.
    const { usedSources } = compileTemplate(build(all));
    const used = [...offered.filter((text) => usedSources.has(keyOf(text))), ...own];
    const kept = namedSamples(samples);
    return {
      definition: validate(folder, templateDefinitionSchema, { ...build(used), ...(kept && { samples: kept }) }),
      samples,
      basedOn: settings.basedOn,
      description: settings.description,
      paths: new Map(used.map((text) => [fieldOf(text), text.path])),
    };
  } catch (error) {
    if (!(error instanceof InvalidTemplateError)) throw error;
    if (/^schema\b/.test(error.field)) {
      throw new TemplateFolderError(join(folder, SCHEMA_FILE), error.message.replace(/^schema(?:\.|: )/, ""));
    }
    const culprit = all.findLast((text) => error.field === fieldOf(text));
    if (culprit === undefined) throw new TemplateFolderError(folder, error.message);
    throw new TemplateFolderError(
      culprit.path,
      (culprit.group === "phrases" ? `${culprit.name}: ` : "") + error.problem,
    );
  }
}

function requireDefaults(folder: string, texts: readonly Text[], smsFallback: boolean | undefined): void {
  const uses = (group: string): boolean => texts.some((text) => text.group === group);
  if (!uses("email") && !uses("sms"))
    throw new TemplateFolderError(folder, "needs subject.txt and email.txt, or sms.txt");
  const hasHtml = texts.some((text) => text.locale === "" && keyOf(text) === "email.html");
  const required = [
    ...(uses("email") || smsFallback ? ["subject.txt", hasHtml ? "email.html" : "email.txt"] : []),
    ...(uses("sms") || smsFallback ? ["sms.txt"] : []),
  ];
  for (const file of required) {
    const wanted = TEXT_FILES.get(file);
    if (!texts.some(({ locale, group, name }) => locale === "" && group === wanted?.group && name === wanted.name)) {
      throw new TemplateFolderError(folder, `needs ${file}`);
    }
  }
}

async function readTexts(entries: readonly Entry[], expected: string): Promise<Text[]> {
  const texts: Text[] = [];
  const paths = new Map<string, string>();
  for (const { name, path, isFolder } of entries) {
    const [isPartials, partialsTag] = /^partials(?:\.([\w-]+))?$/.exec(name) ?? [];
    if (isFolder && isPartials && (partialsTag === undefined || isLocale(partialsTag))) {
      const locale = readLocale(partialsTag ?? "") ?? "";
      for (const partial of await listFolder(path)) {
        const text = await readText(partial.path);
        texts.push({ locale, group: "partials", name: partial.name, text, path: partial.path });
      }
      continue;
    }
    const [, stem, tag, extension] = /^(\w+)(?:\.([\w-]+))?(\.\w+)$/.exec(name) ?? [];
    const file = `${stem}${extension}`;
    const target = TEXT_FILES.get(file);
    if (isFolder || (!target && file !== "phrases.yaml") || (tag !== undefined && !isLocale(tag))) {
      throw new TemplateFolderError(
        path,
        `is not a known name; expected ${expected}, or a variant like email.de-AT.txt`,
      );
    }
    const locale = readLocale(tag ?? "") ?? "";
    const twin = paths.get(`${locale} ${file}`);
    if (twin) throw new TemplateFolderError(path, `is for the same locale as ${twin}`);
    paths.set(`${locale} ${file}`, path);

    if (target) {
      const text = await readText(path);
      if (text.trim() === "") throw new TemplateFolderError(path, "is empty");
      // The newline that editors end a file with is no part of a subject or an SMS.
      texts.push({
        locale,
        group: target.group,
        name: target.name,
        text: target.isOneLine ? text.trimEnd() : text,
        path,
      });
    } else {
      const phrases = Object.entries(await readData(path, phrasesSchema, "failsafe"));
      for (const [phrase, text] of phrases) texts.push({ locale, group: "phrases", name: phrase, text, path });
    }
  }
  return texts;
}

function keyOf({ group, name }: Text): string {
  return `${group}.${name}`;
}

function fieldOf(text: Text): string {
  return (text.locale && `locales.${text.locale}.`) + keyOf(text);
}

/** Later texts win. */
function assemble(texts: readonly Text[]): TemplateDefinition {
  const variants = new Map<string, Record<string, Record<string, string>>>();
  for (const { locale, group, name, text } of texts) {
    const variant = variants.get(locale) ?? {};
    variant[group] ??= {};
    variant[group][name] = text;
    variants.set(locale, variant);
  }
  const { "": defaults, ...locales } = Object.fromEntries(variants);
  return { ...defaults, ...(Object.keys(locales).length > 0 && { locales }) };
}
