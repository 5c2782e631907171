// How Mustache tags are shown and completed: as code, or as labels for someone who only changes the wording.
import type { Completion, CompletionSource } from "@codemirror/autocomplete";
import type { Extension, Range } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { TemplateInspection } from "../../../lib/api";
import { openSections, TAG, tagInWords, variableInWords } from "./words";

export interface Vocabulary extends Pick<TemplateInspection, "variables" | "formats"> {
  phrases: string[];
  partials: string[];
}

class Label extends WidgetType {
  constructor(
    readonly text: string,
    readonly isValue: boolean,
  ) {
    super();
  }

  override eq(other: Label): boolean {
    return other.text === this.text && other.isValue === this.isValue;
  }

  override ignoreEvent(): boolean {
    return false;
  }

  toDOM(): HTMLElement {
    const className = this.isValue ? "cm-label cm-value" : "cm-label";
    return Object.assign(document.createElement("span"), { className, textContent: this.text, dir: "ltr" });
  }
}

function decorateTags(text: string, decorate: (tag: RegExpExecArray) => Decoration): DecorationSet {
  const ranges: Range<Decoration>[] = [];
  for (const tag of text.matchAll(TAG)) {
    if (!tag[0].includes("\n")) ranges.push(decorate(tag).range(tag.index, tag.index + tag[0].length));
  }
  return Decoration.set(ranges);
}

function labelsIn(text: string): DecorationSet {
  return decorateTags(text, ({ 1: sign = "", 2: body = "", index }) => {
    const widget = new Label(tagInWords(sign, body, text.slice(0, index)), sign === "" || sign === "&");
    return Decoration.replace({ widget });
  });
}

/** The cursor steps over a label, and Backspace removes it whole, so a tag is never left half written. */
export const tagsAsLabels: Extension = [
  EditorView.decorations.compute(["doc"], ({ doc }) => labelsIn(doc.toString())),
  EditorView.atomicRanges.of(({ state }) => labelsIn(state.doc.toString())),
];

const TAG_MARK = Decoration.mark({ class: "cm-mustache" });

export const tagsAsCode: Extension = EditorView.decorations.compute(["doc"], ({ doc }) =>
  decorateTags(doc.toString(), () => TAG_MARK),
);

/** Inside `{{#data.items}}`, `data.items[].name` is written `name`, and is offered first. */
function variablesAt(before: string, { variables }: Vocabulary): Completion[] {
  const scopes = openSections(before).flatMap((name) => [`${name}[].`, `${name}.`]);
  return variables.flatMap(({ name, type, required, description }) => {
    const scope = scopes.findLast((prefix) => name.startsWith(prefix));
    const label = name.slice(scope?.length ?? 0);
    if (label === "" || label.includes("[]")) return [];
    return [{ label, detail: required ? type : `${type}, optional`, info: description, boost: scope ? 1 : 0 }];
  });
}

export function completeCode(vocabulary: () => Vocabulary): CompletionSource {
  return (context) => {
    const typed = context.matchBefore(/\{\{[^{}]*/);
    const [, sign, head, word] = /^\{\{\s*([#^/>&]?)\s*([^|]*\|)?([\w.-]*)$/.exec(typed?.text ?? "") ?? [];
    if (!typed || word === undefined) return null;
    const known = vocabulary();
    const before = context.state.sliceDoc(0, typed.from);
    const named = (names: string[]): Completion[] => names.map((label) => ({ label }));
    const choose = (): Completion[] => {
      if (head) return named(known.formats);
      if (sign === ">") return named(known.partials);
      if (sign === "/") return named(openSections(before).slice(-1));
      return [...variablesAt(before, known), ...named(known.phrases.map((name) => `phrase.${name}`))];
    };
    const isClosed = /^[^{\n]*\}\}/.test(context.state.sliceDoc(context.pos, context.pos + 100));
    const options = choose().map((option) => ({ ...option, apply: option.label + (isClosed ? "" : "}}") }));
    return { from: context.pos - word.length, options, validFor: /^[\w.-]*$/ };
  };
}

/** Guesses a variable's format from its name and description, since the wording editor hides the tag itself. */
function tagFor({ name, type, required, description = "" }: Vocabulary["variables"][number]): string {
  const isMoney = /minor units/i.test(description) || /(?:total|amount|price|discount|shipping|tax)$/i.test(name);
  const format = type === "number" ? (isMoney ? "|money" : "|number") : /[a-z]At$/.test(name) ? "|date" : "";
  return `{{${name}${format}${required ? "" : "|default:"}}}`;
}

export function completeWording(vocabulary: () => Vocabulary): CompletionSource {
  return (context) => {
    const typed = context.matchBefore(/\{+[\w ]*/);
    if (!typed && !context.explicit) return null;
    const wanted = typed?.text.replace(/^\{+/, "").toLowerCase() ?? "";
    const options = vocabulary()
      .variables.filter(({ name, type }) => !name.includes("[]") && (type === "string" || type === "number"))
      .map((variable) => ({ label: variableInWords(variable.name), apply: tagFor(variable) }))
      .filter(({ label }) => label.toLowerCase().includes(wanted));
    return { from: typed?.from ?? context.pos, options, filter: false };
  };
}
