import { LRUCache } from "lru-cache";

export const DEFAULT_LOCALE = "en";

/** Language, script and region: all that chooses a translation or a format. */
const LOCALE_TAG = /^[a-z]{2,3}(?:[-_][a-z]{4})?(?:[-_](?:[a-z]{2}|\d{3}))?(?![a-z\d])/i;

const canonicalTags = new LRUCache<string, string>({
  max: 1_000,
  memoMethod: (tag) => new Intl.Locale(tag.replaceAll("_", "-")).baseName,
});

/** The usable start of a tag as a caller wrote it: `de_at.UTF-8` is `de-AT`, and `???` is undefined. */
export function readLocale(written: string): string | undefined {
  const tag = LOCALE_TAG.exec(written.trimStart())?.[0];
  if (tag === undefined) return undefined;
  return canonicalTags.memo(tag);
}

/** Whether the whole text is a tag, as a template's own locales must be. */
export function isLocale(written: string): boolean {
  return LOCALE_TAG.exec(written)?.[0] === written;
}

const chains = new LRUCache<string, readonly string[]>({ max: 1_000, memoMethod: buildChain });

/** The tags to try for a canonical locale, best first: `zh-TW`, `zh-Hant`, `zh`. */
export function fallbackChain(locale: string): readonly string[] {
  return chains.memo(locale);
}

function buildChain(locale: string): readonly string[] {
  const parsed = new Intl.Locale(locale);
  const { language, region } = parsed;
  const { script } = parsed.maximize();
  const tags = [locale, region && `${language}-${region}`, script && `${language}-${script}`, language];
  return [...new Set(tags.filter((tag) => tag !== undefined))];
}

const constants = new LRUCache<string, ReadonlyMap<string, string>>({ max: 1_000, memoMethod: buildConstants });

/** The `template.` names, for the language that a message is written in. Many mail programs ignore CSS's own "start". */
export function templateConstants(locale: string): ReadonlyMap<string, string> {
  return constants.memo(locale);
}

/** ISO 15924 codes. `Intl.Locale` knows the direction too, but under another name in each version of Node. */
const RIGHT_TO_LEFT_SCRIPTS = ["Arab", "Hebr", "Thaa", "Syrc", "Nkoo", "Adlm", "Rohg"];

function buildConstants(locale: string): ReadonlyMap<string, string> {
  const isRightToLeft = RIGHT_TO_LEFT_SCRIPTS.includes(new Intl.Locale(locale).maximize().script ?? "");
  return new Map([
    ["template.locale", locale],
    ["template.dir", isRightToLeft ? "rtl" : "ltr"],
    ["template.start", isRightToLeft ? "right" : "left"],
    ["template.end", isRightToLeft ? "left" : "right"],
  ]);
}
