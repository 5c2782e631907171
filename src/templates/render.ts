import { escapeHtml } from "./escape.js";
import type { FormatSettings } from "./format.js";
import { TEMPLATE_LIMITS } from "./limits.js";
import type { Node, Part, SectionNode, Tag, VariableNode } from "./parse.js";
import { lookUp, type Scopes } from "./scope.js";
import { type Piece, type RenderContext, RenderError } from "./template.js";

/** Called for each fault in the data, with the tag that met it. If it returns, rendering goes on with a placeholder. */
export type OnFault = (part: Part, error: RenderError, tag?: Tag) => void;

export type Step = (run: Run) => void;

/** Gives the index of a fixed text among the template's fragments. */
export type Intern = (text: string) => number;

const MAX_LENGTH: Readonly<Record<Part, number>> = {
  "email.subject": TEMPLATE_LIMITS.subjectLength,
  "email.text": TEMPLATE_LIMITS.bodyLength,
  "email.html": TEMPLATE_LIMITS.bodyLength,
  "sms.text": TEMPLATE_LIMITS.smsLength,
};

/** Shorter text takes less room as itself than as an index that splits the text around it. */
const MIN_FRAGMENT_LENGTH = 7;

/** One rendering of one part. */
export class Run {
  readonly scopes: Scopes;
  /** Cleared once the template has shown it. */
  owedUnsubscribeLink: string | undefined;
  private readonly pieces: Piece[] = [];
  private text = "";
  private room: number;
  private steps: number = TEMPLATE_LIMITS.renderSteps;

  constructor(
    readonly part: Part,
    context: RenderContext,
    readonly settings: FormatSettings,
    readonly onFault: OnFault,
  ) {
    this.scopes = [context];
    this.owedUnsubscribeLink = context.links.unsubscribe;
    this.room = MAX_LENGTH[part];
  }

  write(text: string): void {
    this.reserve(text.length);
    this.text += text;
  }

  writeFragment(index: number, length: number): void {
    this.reserve(length);
    this.flush();
    this.pieces.push(index);
  }

  countSteps(count: number): void {
    this.steps -= count;
    if (this.steps < 0) {
      throw new RenderError("message_too_large", `takes more than ${TEMPLATE_LIMITS.renderSteps} steps to render`);
    }
  }

  finish(): Piece[] {
    this.flush();
    return this.pieces;
  }

  private reserve(length: number): void {
    this.room -= length;
    if (this.room < 0) throw new RenderError("message_too_large", `is longer than ${MAX_LENGTH[this.part]} characters`);
  }

  private flush(): void {
    if (this.text !== "") this.pieces.push(this.text);
    this.text = "";
  }
}

/** Without `intern`, the output is a single piece of text. */
export function compileNodes(nodes: readonly Node[], intern?: Intern): Step {
  const steps = nodes.map((node) => compileNode(node, intern));
  return (run) => {
    for (const step of steps) step(run);
  };
}

function compileNode(node: Node, intern: Intern | undefined): Step {
  switch (node.kind) {
    case "fixed": {
      const { text } = node;
      if (intern === undefined || text.length < MIN_FRAGMENT_LENGTH) return (run) => run.write(text);
      const index = intern(text);
      return (run) => run.writeFragment(index, text.length);
    }
    case "variable":
      return compileVariable(node);
    case "section":
      return compileSection(node, compileNodes(node.children, intern));
    case "unsubscribe": {
      const withLink = compileNodes(node.withLink, intern);
      const without = compileNodes(node.without, intern);
      return (run) => (run.owedUnsubscribeLink ? withLink(run) : without(run));
    }
  }
}

function compileVariable(node: VariableNode): Step {
  const { path, label, escaped, filter, fallback } = node;
  const print = (value: unknown, run: Run): string => {
    if (fallback !== undefined && (value === undefined || value === null || value === "")) return fallback;
    if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") {
      return filter ? filter(value, run.scopes, run.settings) : String(value);
    }
    if (value === undefined || value === null) throw new RenderError("missing_variable", `${label} is missing`);
    const kind = Array.isArray(value) ? "a list" : "an object";
    throw new RenderError("render_failed", `${label} is ${kind}, which only a section can show`);
  };
  return (run) => {
    const value = lookUp(run.scopes, path);
    // A filter reads all of its input, however little it prints.
    run.countSteps(filter && typeof value === "string" ? 1 + Math.floor(value.length / 100) : 1);
    if (value === run.owedUnsubscribeLink) run.owedUnsubscribeLink = undefined;
    let text: string;
    try {
      text = print(value, run);
    } catch (error) {
      if (!(error instanceof RenderError)) throw error;
      run.onFault(run.part, error, node);
      text = `[${label}]`;
    }
    run.write(escaped ? escapeHtml(text) : text);
  };
}

function compileSection({ path, inverted }: SectionNode, body: Step): Step {
  // Zero is a value, so that a zero amount shows; but {{#list.length}} is Mustache's usual test for "has any".
  const zeroIsEmpty = path.at(-1) === "length";
  const isEmpty = (value: unknown): boolean => {
    if (Array.isArray(value)) return value.length === 0;
    return value === 0 ? zeroIsEmpty : !value;
  };
  const enter = (run: Run, scope: unknown): void => {
    run.countSteps(1);
    run.scopes.push(scope);
    body(run);
    run.scopes.pop();
  };
  return (run) => {
    run.countSteps(1);
    const value = lookUp(run.scopes, path);
    if (isEmpty(value) !== inverted) return;
    if (inverted) body(run);
    else if (Array.isArray(value)) for (const item of value) enter(run, item);
    else enter(run, value);
  };
}
