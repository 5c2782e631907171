import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { z } from "zod";
import { DEFAULT_CONFIG } from "../../cli/common/options.js";
import { UsageError } from "../../cli/common/output.js";
import { checkTemplate, type Preview, type Problem, previewTemplate } from "../../templates/check.js";
import { type CompiledTemplate, compileTemplate } from "../../templates/compile.js";
import { compileDataSchema } from "../../templates/data-schema/compile.js";
import { DEFAULT_CATEGORY } from "../../templates/definition.js";
import {
  BUILT_IN_FOLDER,
  type FolderTemplate,
  openTemplateFolder,
  TemplateFolderError,
} from "../../templates/folder.js";
import { readData } from "../../templates/folder-files.js";
import { lintTemplate } from "../../templates/lint.js";
import { DEFAULT_MAX_SEGMENTS, inShop, type ShopSettings } from "../../templates/sample.js";
import { type Sample, sampleSchema } from "../../templates/sample-schema.js";
import { contextShape } from "../../templates/shape.js";
import { describeProblem } from "./describe-problem.js";

export const DEFAULT_FOLDER = "templates";

export interface FolderFlags {
  config?: string;
  maxSegments?: number;
}

export interface Workspace {
  folder: string;
  /** Unknown without a configuration file. */
  shop: ShopSettings | undefined;
  locale: string | undefined;
  maxSegments: number;
}

export interface Finding {
  message: string;
  /** These are left out when the template cannot be read at all. */
  part?: Problem["part"];
  reason?: Problem["reason"] | "invalid_data";
  locales?: string[];
  sample?: string;
  /** The file that has the tag. */
  path?: string;
  line?: number;
}

export interface Checked {
  type: string;
  /** Undefined when they cannot be read. */
  files?: FolderTemplate;
  locales: string[];
  samples: string[];
  problems: Finding[];
  warnings: string[];
}

/** Only what reaches a message, with `${NAME}` left unfilled: a shop's CI has none of the secrets. */
const settingsSchema = z.object({
  templates: z.string().optional(),
  locale: z.string().optional(),
  timeZone: sampleSchema.shape.timeZone.catch(undefined),
  brand: sampleSchema.shape.brand,
  http: z.object({ publicUrl: z.string().optional() }).optional(),
  categories: z
    .record(z.string(), z.object({ optional: z.boolean(), essential: z.boolean(), sensitive: z.boolean() }).partial())
    .default({}),
  channels: z.object({ sms: z.object({ maxSegments: z.int().optional() }).optional() }).optional(),
});

export async function openWorkspace(folder: string | undefined, flags: FolderFlags): Promise<Workspace> {
  const file = flags.config ?? (existsSync(DEFAULT_CONFIG) ? DEFAULT_CONFIG : undefined);
  const settings = file === undefined ? undefined : await readData(file, settingsSchema);
  const configured = file && settings?.templates && resolve(dirname(file), settings.templates);
  return {
    folder: folder ?? (configured || DEFAULT_FOLDER),
    shop: settings && { ...settings, brand: settings.brand ?? {}, publicUrl: settings.http?.publicUrl },
    locale: settings?.locale,
    maxSegments: flags.maxSegments ?? settings?.channels?.sms?.maxSegments ?? DEFAULT_MAX_SEGMENTS,
  };
}

export function readSample(file: string): Promise<Sample> {
  return readData(file, sampleSchema);
}

function sampleFor(template: CompiledTemplate, sample: Sample, { shop }: Workspace): Sample {
  return shop ? inShop(sample, template.category, shop) : sample;
}

function check(type: string, files: FolderTemplate, workspace: Workspace): Checked {
  const { definition, samples, paths } = files;
  const { folder, shop, maxSegments } = workspace;
  const template = compileTemplate(definition);
  const checkData = definition.schema && compileDataSchema(definition.schema);
  const tried: [string | undefined, Sample][] = samples.size > 0 ? [...samples] : [[undefined, {}]];
  const problems = tried.flatMap(([name, sample]): Finding[] => {
    const bad = checkData?.(sample.data ?? {});
    if (bad) return [{ reason: "invalid_data", message: `By schema.json, ${bad.field} ${bad.problem}`, sample: name }];
    const found = checkTemplate(template, { type, sample: sampleFor(template, sample, workspace), maxSegments });
    return found.map(({ field = "", line, ...problem }) => {
      const path = paths.get(field);
      return { ...problem, sample: name, path, line: path?.endsWith(".yaml") ? undefined : line };
    });
  });
  // Only the server knows the real events and the revision in use, so it is `push` that decides whether these are errors.
  const warnings = lintTemplate(definition, contextShape(definition, samples.values())).map((mistake) =>
    describeProblem({ ...mistake, severity: "warning" }, paths),
  );
  if (samples.size === 0 && problems.length > 0) {
    warnings.push(`It has no sample: write ${join(folder, type, "sample.json")}, as in { "data": { "orderId": "1" } }`);
  }
  const { category } = template;
  if (shop && category !== DEFAULT_CATEGORY && !Object.hasOwn(shop.categories, category)) {
    warnings.push(`The category ${category} is not configured, so it has the default sender and no unsubscribe link`);
  }
  return { type, files, locales: [...template.locales], samples: [...samples.keys()], problems, warnings };
}

/** Every template, or those named, in every locale with each of its samples. */
export async function checkFolder(workspace: Workspace, only?: string[]): Promise<Checked[]> {
  const readers = await openTemplateFolder(workspace.folder);
  if (readers.size === 0) throw new UsageError(`${workspace.folder} has no templates`);
  const results: Checked[] = [];
  for (const type of only ?? readers.keys()) {
    const read = readers.get(type);
    if (!read) throw new UsageError(`${workspace.folder} has no template of the type ${type}`);
    try {
      results.push(check(type, await read(), workspace));
    } catch (error) {
      if (!(error instanceof TemplateFolderError)) throw error;
      results.push({ type, locales: [], samples: [], problems: [{ message: error.message }], warnings: [] });
    }
  }
  return results;
}

/** As a server would, it takes the built-in template where the folder has none of that type. */
export async function readFiles({ folder }: Workspace, type: string): Promise<FolderTemplate> {
  const own = folder === DEFAULT_FOLDER && !existsSync(folder) ? undefined : await openTemplateFolder(folder);
  const read = own?.get(type) ?? (await openTemplateFolder(BUILT_IN_FOLDER)).get(type);
  if (!read) throw new UsageError(`${folder} has no template of the type ${type}. For a stored one, add --stored`);
  return read();
}

export async function previewFolder(
  workspace: Workspace,
  type: string,
  options: { sample?: Sample; locale?: string },
): Promise<Preview> {
  const { maxSegments } = workspace;
  const { definition, samples } = await readFiles(workspace, type);
  const template = compileTemplate(definition);
  const sample = options.sample ?? samples.get("sample.json") ?? [...samples.values()][0] ?? {};
  const locale = options.locale ?? workspace.locale;
  return previewTemplate(template, { type, sample: sampleFor(template, sample, workspace), locale, maxSegments });
}
