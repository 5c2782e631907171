// The reverse of folder.ts: a definition as the files of one template's folder.
import { stringify } from "yaml";
import type { TemplateDefinition, TemplateVariant } from "./definition.js";
import { SCHEMA_FILE, SETTINGS_FILE, sampleFileOf, TEXT_FILES } from "./folder.js";

function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

function yaml(value: object): string {
  return stringify(value, { lineWidth: 0 });
}

function variantFiles(variant: TemplateVariant, locale: string): [string, string][] {
  const inLocale = (file: string): string => (locale === "" ? file : file.replace(/\.\w+$|$/, `.${locale}$&`));
  const files: [string, string][] = [];
  for (const [file, { group, name, isOneLine }] of TEXT_FILES) {
    const text = (variant[group] as Record<string, string | undefined> | undefined)?.[name];
    if (text !== undefined) files.push([inLocale(file), isOneLine ? `${text}\n` : text]);
  }
  for (const [name, text] of Object.entries(variant.partials ?? {})) {
    files.push([`${inLocale("partials")}/${name}`, text]);
  }
  if (Object.keys(variant.phrases ?? {}).length > 0)
    files.push([inLocale("phrases.yaml"), yaml(variant.phrases ?? {})]);
  return files;
}

/** By path inside the template's folder. `basedOn` is the fingerprint of the stored revision that was pulled. */
export function filesOf(definition: TemplateDefinition, basedOn?: string): Map<string, string> {
  const { email, sms, layout, partials, phrases, locales = {}, schema, samples = {}, ...settings } = definition;
  // A definition is whole, so the folder's shared layout must not be put around it.
  const allSettings = { ...settings, smsFallback: sms?.fallback, sharedLayout: false, basedOn };
  return new Map([
    [SETTINGS_FILE, yaml(allSettings)],
    ...variantFiles({ email, sms, layout, partials, phrases }, ""),
    ...Object.entries(locales).flatMap(([locale, variant]) => variantFiles(variant, locale)),
    ...Object.entries(samples).map(([name, sample]): [string, string] => [sampleFileOf(name), json(sample)]),
    ...(schema ? [[SCHEMA_FILE, json(schema)] as [string, string]] : []),
  ]);
}
