// The editor holds a definition as a flat map from field to text, such as `locales.de.phrases.intro`. Those are the names
// that the server gives to problems, half-typed JSON can be kept, and two sets of changes can be compared field by field.
import type { TemplateDefinition, TemplateDetail, TemplateProblem } from "../../lib/api";
import { sentence } from "../../lib/format";

export type Texts = Record<string, string>;

/** Sets fields, and removes those that are given as undefined. */
export type Edit = (changes: Record<string, string | undefined>) => void;

export interface Change {
  field: string;
  before: string | null;
  after: string | null;
}

const JSON_FIELD = /^(?:schema|digest|sms\.fallback|samples\..+)$/;
const LOCALE_FIELD = /^locales\.([^.]+)(?:\.(.+))?$/;

export function textsOf(value: unknown, field = ""): Texts {
  if (value === undefined) return {};
  if (JSON_FIELD.test(field)) return { [field]: JSON.stringify(value, null, 2) };
  if (typeof value === "string") return { [field]: value };
  const inner = Object.entries(value as object).map(([key, part]) => textsOf(part, field ? `${field}.${key}` : key));
  // A language has a field of its own, so that it exists before its first phrase is written.
  return Object.assign(/^locales\.[^.]+$/.test(field) ? { [field]: "" } : {}, ...inner);
}

export function storedTexts({ definition, samples }: TemplateDetail): Texts {
  return textsOf({ ...definition, samples });
}

/** The name of a partial or a phrase may hold dots. */
function pathOf(field: string): string[] {
  const [, locale, inner] = LOCALE_FIELD.exec(field) ?? [];
  if (locale) return ["locales", locale, ...(inner ? pathOf(inner) : [])];
  const dot = field.indexOf(".");
  return dot < 0 ? [field] : [field.slice(0, dot), field.slice(dot + 1)];
}

export function channelsOf(texts: Texts): ("email" | "sms")[] {
  const has = (field: string): boolean => Boolean(texts[field]?.trim());
  return [
    ...(["email.subject", "email.text", "email.html"].some(has) ? ["email" as const] : []),
    ...(has("sms.text") ? ["sms" as const] : []),
  ];
}

function jsonProblem(field: string, text: string, { message }: Error): TemplateProblem {
  const position = Number(/position (\d+)/.exec(message)?.[1] ?? text.length);
  const line = Number(/line (\d+)/.exec(message)?.[1] ?? text.slice(0, position).split("\n").length);
  return { severity: "error", reason: "invalid", field, line, message: `This is not JSON: ${message}` };
}

/** JSON that cannot be read is left out of the definition, and is listed in `unreadable`. */
export function definitionOf(texts: Texts): { definition: TemplateDefinition; unreadable: TemplateProblem[] } {
  const channels: string[] = channelsOf(texts);
  const definition: Record<string, unknown> = channels.includes("email") ? { email: { subject: "" } } : {};
  const unreadable: TemplateProblem[] = [];
  for (const [field, text] of Object.entries(texts)) {
    const path = pathOf(field);
    const group = path[0] === "locales" ? path[2] : path[0];
    if ((group === "email" || group === "sms") && !channels.includes(group)) continue;
    if (group && group !== "phrases" && group !== "partials" && text.trim() === "") continue;
    try {
      const value = JSON_FIELD.test(field) ? JSON.parse(text) : text;
      let parent = definition;
      for (const key of group ? path.slice(0, -1) : path) {
        if (!Object.hasOwn(parent, key)) parent[key] = {};
        parent = parent[key] as Record<string, unknown>;
      }
      if (group) parent[path.at(-1) as string] = value;
    } catch (error) {
      unreadable.push(jsonProblem(field, text, error as Error));
    }
  }
  return { definition: definition as TemplateDefinition, unreadable };
}

export function changesBetween(before: Texts, after: Texts): Change[] {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])]
    .filter((field) => before[field] !== after[field])
    .sort()
    .map((field) => ({ field, before: before[field] ?? null, after: after[field] ?? null }));
}

export function withChanges(texts: Texts, changes: Record<string, string | undefined>): Texts {
  return Object.fromEntries(Object.entries({ ...texts, ...changes }).filter(([, text]) => text !== undefined)) as Texts;
}

/** What follows `prefix` in each field that has it. */
export function namesUnder(texts: Texts, prefix: string): string[] {
  return Object.keys(texts).flatMap((field) => (field.startsWith(prefix) ? [field.slice(prefix.length)] : []));
}

/** The default first. */
export function localesOf(texts: Texts): [string, ...string[]] {
  const first = texts.defaultLocale ?? "en";
  const others = new Set(Object.keys(texts).flatMap((field) => LOCALE_FIELD.exec(field)?.[1] ?? []));
  others.delete(first);
  return [first, ...[...others].sort()];
}

/** A field's language, if it is a translation, and the field that it translates. */
export function splitLocale(field: string): { locale?: string; inner: string } {
  const [, locale, inner = ""] = LOCALE_FIELD.exec(field) ?? [];
  return locale ? { locale, inner } : { inner: field };
}

/** The text that holds a problem, whose own field may be somewhere inside a JSON document. */
export function fieldOf({ field }: TemplateProblem): string {
  return /^(?:schema|digest|samples\.[^.]+)/.exec(field)?.[0] ?? field;
}

const LANGUAGES = new Intl.DisplayNames("en", { type: "language" });

export function languageName(tag: string): string {
  try {
    return LANGUAGES.of(tag.replaceAll("_", "-")) ?? tag;
  } catch {
    return tag;
  }
}

/** `paymentMethod` and `payment_method` are both "payment method". */
export function nameInWords(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/[._-]+/g, " ")
    .toLowerCase()
    .replace(/\b(?:sms|id|url|vat)\b/g, (word) => word.toUpperCase());
}

const LABELS: Record<string, string> = {
  "": "The template",
  "email.subject": "Subject",
  "email.html": "HTML",
  "email.text": "Plain text",
  "sms.text": "SMS",
  "sms.fallback": "SMS only as a fallback",
  "layout.html": "HTML layout",
  "layout.text": "Text layout",
};

export function labelOf(field: string): string {
  const { locale, inner } = splitLocale(field);
  if (locale) return inner ? `${labelOf(inner)} (${languageName(locale)})` : languageName(locale);
  const [group, name = ""] = pathOf(field);
  if (group === "phrases" && name) return sentence(nameInWords(name));
  if (group === "partials" && name) return `Partial ${name}`;
  if (group === "samples" && name) return `Sample ${name}`;
  return LABELS[field] ?? sentence(nameInWords(field));
}
