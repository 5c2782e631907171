import Mustache, { type TemplateSpans } from "mustache";
import { InvalidTemplateError } from "./definition.js";
import { escapeHtml } from "./escape.js";
import { FILTERS, type Filter } from "./filters.js";
import { TEMPLATE_LIMITS } from "./limits.js";
import { templateConstants } from "./locale.js";
import { type Path, readPath } from "./scope.js";
import type { TagPlace } from "./template.js";
import type { Source, Variant } from "./variants.js";

export const PARTS = ["email.subject", "email.text", "email.html", "sms.text"] as const;
export type Part = (typeof PARTS)[number];

/** The text that a tag is written in, and its position there. */
export interface Tag {
  source: Source;
  offset: number;
}

export interface VariableNode extends Tag {
  kind: "variable";
  path: Path;
  /** The name for people, such as `amount (in data.items)`. */
  label: string;
  escaped: boolean;
  filter?: Filter;
  fallback?: string;
}

export interface SectionNode extends Tag {
  kind: "section";
  path: Path;
  inverted: boolean;
  children: Node[];
}

/** A part with its layout, partials and phrases written out. */
export type Node =
  | { kind: "fixed"; text: string }
  | VariableNode
  | SectionNode
  | { kind: "unsubscribe"; withLink: Node[]; without: Node[] };

/** What the parser is inside of. */
interface Place {
  variant: Variant;
  html: boolean;
  source: Source;
  /** A phrase is plain text, so in HTML even its fixed words are escaped. */
  inPhrase: boolean;
  /** What `{{>content}}` means, inside a layout. */
  content?: { source: Source; included: boolean };
  /** The fields being included, outermost first. */
  including: readonly string[];
  section?: string;
  depth: number;
}

const PHRASE_PREFIX = "phrase.";
const LAYOUTS: Partial<Record<Part, string>> = { "email.text": "layout.text", "email.html": "layout.html" };

/** Adds a node, joining fixed text to the fixed text before it. */
export function append(nodes: Node[], node: Node): void {
  const last = nodes.at(-1);
  if (node.kind !== "fixed") nodes.push(node);
  else if (last?.kind === "fixed") nodes[nodes.length - 1] = { kind: "fixed", text: last.text + node.text };
  else if (node.text !== "") nodes.push(node);
}

/** Parses the parts of one definition, which share one budget. */
export class Parser {
  /** Keys of the sources that were reached, such as `partials.footer`. */
  readonly used = new Set<string>();
  // A writer of our own, since the library's shared one keeps every text that it ever parsed.
  private readonly writer = new Mustache.Writer();
  private tags = 0;
  private length = 0;

  /** The source at `key`, inside its layout if it has one. */
  parse(variant: Variant, key: Part | `phrases.${string}`, html: boolean): Node[] | undefined {
    const body = this.find(variant, key);
    if (body === undefined) return undefined;
    const layout = this.find(variant, LAYOUTS[key as Part] ?? "");
    const content = layout && { source: body, included: false };
    const source = layout ?? body;
    const nodes: Node[] = [];
    const inPhrase = key.startsWith("phrases.");
    this.include(nodes, source, { variant, html, source, inPhrase, content, including: [], depth: 0 });
    if (content?.included === false) throw new InvalidTemplateError(source.field, "a layout must include {{>content}}");
    return nodes;
  }

  /** Checks the syntax of a source, whether or not anything includes it. */
  tokenize({ field, text }: Source): TemplateSpans {
    try {
      return this.writer.parse(text);
    } catch (error) {
      const { message } = error as Error;
      const offset = Number(/ at (\d+)$/.exec(message)?.[1] ?? text.length);
      const where = offset >= text.length ? " at the end" : ` on line ${lineAt(text, offset)}`;
      const line = lineAt(text, offset >= text.length ? unclosedAt(text, message) : offset);
      throw new InvalidTemplateError(field, message.replace(/ at \d+$/, where), line);
    }
  }

  private find(variant: Variant, key: string): Source | undefined {
    const source = variant.sources.get(key);
    if (source) this.used.add(key);
    return source;
  }

  private include(nodes: Node[], source: Source, outer: Place): void {
    const including = [...outer.including, source.field];
    if (outer.including.includes(source.field)) {
      throw new InvalidTemplateError(source.field, `includes itself: ${including.join(" > ")}`);
    }
    this.length += source.text.length;
    this.walk(nodes, this.tokenize(source), { ...outer, source, including });
  }

  private walk(nodes: Node[], tokens: TemplateSpans, place: Place): void {
    const { field, text } = place.source;
    if (place.depth > TEMPLATE_LIMITS.depth) {
      throw new InvalidTemplateError(field, `sections and partials are nested more than ${TEMPLATE_LIMITS.depth} deep`);
    }
    for (const token of tokens) {
      const [type, name, offset] = token;
      if (type !== "text") this.tags += 1;
      if (this.tags > TEMPLATE_LIMITS.expandedTags || this.length > TEMPLATE_LIMITS.expandedLength) {
        const limit = `${TEMPLATE_LIMITS.expandedTags} tags or ${TEMPLATE_LIMITS.expandedLength} characters`;
        throw new InvalidTemplateError(place.including[0] ?? field, `with its partials and locales, exceeds ${limit}`);
      }
      const refuse = (problem: string): never => {
        const line = lineAt(text, offset);
        throw new InvalidTemplateError(field, `${problem} on line ${line}`, line);
      };
      if (type === "text") {
        append(nodes, { kind: "fixed", text: place.html && place.inPhrase ? escapeHtml(name) : name });
      } else if (type === ">") {
        const partial = this.partial(name, place) ?? refuse(`Unknown partial "${name}"`);
        this.include(nodes, partial, { ...place, depth: place.depth + 1 });
      } else if (type === "#" || type === "^") {
        const path = readPath(name) ?? refuse(`"${name}" is not a section name`);
        const inverted = type === "^";
        const children: Node[] = [];
        const section = inverted || name === "." ? place.section : name;
        this.walk(children, token[4] as TemplateSpans, { ...place, section, depth: place.depth + 1 });
        append(nodes, { kind: "section", path, inverted, children, source: place.source, offset });
      } else if (type === "name" || type === "&") {
        const constant = templateConstants(place.variant.locale).get(name);
        if (constant !== undefined) {
          append(nodes, { kind: "fixed", text: constant });
        } else if (name.startsWith(PHRASE_PREFIX)) {
          const key = name.slice(PHRASE_PREFIX.length);
          const phrase = this.find(place.variant, `phrases.${key}`) ?? refuse(`Unknown phrase "${key}"`);
          this.include(nodes, phrase, { ...place, inPhrase: true, depth: place.depth + 1 });
        } else {
          const variable = readVariable(name, place.html && type === "name", place.section, refuse);
          append(nodes, { ...variable, source: place.source, offset });
        }
      }
    }
  }

  private partial(name: string, { content, variant }: Place): Source | undefined {
    if (name !== "content" || content === undefined) return this.find(variant, `partials.${name}`);
    content.included = true;
    return content.source;
  }
}

/** Reads `name|filter:argument|default:text`, in which all but the name is optional. */
function readVariable(
  tag: string,
  escaped: boolean,
  section: string | undefined,
  refuse: (problem: string) => never,
): Omit<VariableNode, keyof Tag> {
  const [name = "", ...calls] = tag.split("|").map((word) => word.trim());
  const path = readPath(name) ?? refuse(`"${name}" is not a variable name`);
  let label = name;
  if (section !== undefined && !/^(?:data|recipient|event|brand|links)\./.test(name)) {
    label = name === "." ? section : `${name} (in ${section})`;
  }
  const node: Omit<VariableNode, keyof Tag> = { kind: "variable", path, label, escaped };
  for (const call of calls) {
    const colon = call.indexOf(":");
    const filterName = colon < 0 ? call : call.slice(0, colon).trim();
    const argument = colon < 0 ? undefined : call.slice(colon + 1).trim();
    if (filterName === "default") {
      node.fallback = argument ?? "";
      continue;
    }
    const create =
      FILTERS.get(filterName) ??
      refuse(`Unknown filter "${filterName}" (there are ${[...FILTERS.keys()].join(", ")} and default)`);
    if (node.filter) refuse(`"${name}" has more than one format`);
    node.filter = create(label, argument) ?? refuse(`The filter "${filterName}" does not take "${argument}"`);
  }
  return node;
}

/** Mustache notices an unclosed section or tag only at the end. Its author needs to see where it opens. */
function unclosedAt(text: string, message: string): number {
  const section = /^Unclosed section "(.*)"/.exec(message)?.[1];
  const openings = section === undefined ? ["{{"] : [`{{#${section}}}`, `{{^${section}}}`];
  const offset = Math.max(...openings.map((opening) => text.lastIndexOf(opening)));
  return offset < 0 ? text.length : offset;
}

export function placeOf({ source, offset }: Tag): TagPlace {
  return { field: source.field, line: lineAt(source.text, offset) };
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}
