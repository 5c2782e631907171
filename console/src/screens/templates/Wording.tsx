import { Languages } from "lucide-react";
import type { ReactElement } from "react";
import type { TemplateInspection } from "../../lib/api";
import { Options } from "../../ui/fields";
import { Badge } from "../../ui/marks";
import { Empty } from "../../ui/states";
import { AddName } from "./AddName";
import { Editor } from "./code/Editor";
import { textInWords } from "./code/words";
import type { PaneProps } from "./pane";
import { labelOf, languageName, localesOf, namesUnder, splitLocale, type Texts } from "./texts";

/** The email's body in its layout, with its partials written out. */
function wholeBody(texts: Texts, kind: "html" | "text"): string {
  const include = /\{\{>\s*([\w.-]+)\s*\}\}/g;
  const body = texts[`email.${kind}`] ?? "";
  const wrapped = texts[`layout.${kind}`]?.replace(include, (tag, name) => (name === "content" ? body : tag)) ?? body;
  return wrapped.replace(include, (_, name) => texts[`partials.${name}`] ?? "");
}

/** Every phrase of any language, in the order that a reader meets them. */
export function phrasesOf(texts: Texts): string[] {
  const names = Object.keys(texts).flatMap((field) => /^phrases\.(.+)/.exec(splitLocale(field).inner)?.[1] ?? []);
  const markup = [texts["email.subject"], texts["sms.text"], wholeBody(texts, "html"), wholeBody(texts, "text")].join();
  const used = [...markup.matchAll(/phrase\.([\w.-]+)/g)].map(([, name]) => name as string);
  return [...new Set([...used.filter((name) => names.includes(name)), ...names.sort()])];
}

function canonicalTag(tag: string): string {
  try {
    return new Intl.Locale(tag.replaceAll("_", "-")).baseName;
  } catch {
    return tag;
  }
}

interface WordingProps extends PaneProps {
  inspected: TemplateInspection["phrases"];
  locale: string;
  onLocale: (locale: string) => void;
}

export function Wording(props: WordingProps): ReactElement {
  const { texts, edit, problems, vocabulary, goTo, inspected, locale, onLocale } = props;
  const locales = localesOf(texts);
  const isDefault = locale === locales[0];
  const names = phrasesOf(texts);
  const missingIn = (tag: string): string[] =>
    inspected.filter(({ missing }) => missing.includes(canonicalTag(tag))).map(({ name }) => name);
  const missing = missingIn(locale);
  const options = Object.fromEntries(
    locales.map((tag) => {
      const { length } = missingIn(tag);
      return [tag, length > 0 ? `${languageName(tag)} (${length} missing)` : languageName(tag)];
    }),
  );
  const removeLanguage = (): void => {
    const fields = Object.keys(texts).filter((field) => splitLocale(field).locale === locale);
    edit(Object.fromEntries(fields.map((field) => [field, undefined])));
  };

  const phrase = (name: string): ReactElement => {
    const translated = `locales.${locale}.phrases.${name}`;
    const field = isDefault && !(translated in texts) ? `phrases.${name}` : translated;
    const label = labelOf(`phrases.${name}`);
    const original = isDefault ? undefined : texts[`phrases.${name}`];
    const problem = problems.find((found) => found.field === field);
    return (
      <li key={field} className="phrase">
        <div>
          <span>{label}</span>
          {missing.includes(name) && <Badge tone="warn">Missing</Badge>}
        </div>
        <div lang={canonicalTag(locale)}>
          <Editor
            label={label}
            mode="wording"
            value={texts[field] ?? ""}
            // An emptied translation is removed, so that the default language shows in its place.
            onChange={(text) => edit({ [field]: text === "" && !isDefault ? undefined : text })}
            vocabulary={vocabulary}
            goTo={goTo?.field === field ? goTo : undefined}
          />
          {original && <small lang={canonicalTag(locales[0])}>{textInWords(original)}</small>}
          {problem && (
            <small lang="en" className={problem.severity === "error" ? "bad inked" : "warn inked"}>
              {problem.message}
            </small>
          )}
        </div>
      </li>
    );
  };

  return (
    <>
      <div className="toolbar">
        <select aria-label="Language" value={locale} onChange={({ target }) => onLocale(target.value)}>
          <Options of={options} />
        </select>
        <AddName
          what="language"
          label="Language code"
          hint="Such as it, nl or pt-BR"
          pattern="[A-Za-z]{2,3}([\-_][A-Za-z]{4})?([\-_]([A-Za-z]{2}|\d{3}))?"
          taken={locales.map(canonicalTag)}
          normalize={canonicalTag}
          onAdd={(tag) => {
            edit({ [`locales.${tag}`]: "" });
            onLocale(tag);
          }}
        />
        {!isDefault && (
          <button type="button" className="plain" onClick={removeLanguage}>
            Remove {languageName(locale)}
          </button>
        )}
      </div>
      <div className="pane padded stack">
        {missing.length > 0 && !isDefault && (
          <p className="muted">A missing phrase is sent in {languageName(locales[0])}.</p>
        )}
        {names.length === 0 ? (
          <Empty icon={Languages} title="This template has no phrases">
            Its words are under Code. Move them into phrases to translate them here.
          </Empty>
        ) : (
          <ul className="phrases" aria-label={`Phrases in ${languageName(locale)}`}>
            {names.map(phrase)}
          </ul>
        )}
        <div className="row">
          <AddName
            what="phrase"
            hint="It shows once the code includes it, as {{phrase.NAME}}"
            taken={namesUnder(texts, "phrases.")}
            onAdd={(name) => edit({ [`phrases.${name}`]: "" })}
          />
        </div>
      </div>
    </>
  );
}
