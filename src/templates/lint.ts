// Finds the mistakes that rendering does not: a section whose name is misspelt is skipped without an error, and a
// sample usually has the name that the next real recipient lacks.
import type { TemplateDefinition } from "./definition.js";
import { type Node, PARTS, Parser, type Part, placeOf, type SectionNode, type VariableNode } from "./parse.js";
import type { Path } from "./scope.js";
import { Shape } from "./shape.js";
import { resolveVariants } from "./variants.js";

export interface Mistake {
  part: Part;
  reason: "unknown_name" | "needs_default";
  /** As it is written in the tag. */
  name: string;
  message: string;
  field: string;
  line: number;
}

const MAX_MISTAKES = 100;

/** What a recipient may lack, in a message on each channel. */
const OPTIONAL_IN_EMAIL = ["recipient.name", "recipient.phone"];
const OPTIONAL_IN_SMS = ["recipient.name", "recipient.email"];

/** Stands for a value about which nothing is known, so that no name inside it is called a mistake. */
const ANYTHING = new Shape();

function mayHoldAnything(shape: Shape): boolean {
  return shape.open || shape.type === "unknown";
}

function fieldOf(shape: Shape, key: string): Shape | undefined {
  if (shape.type === "array") return key === "length" ? COUNT : /^\d+$/.test(key) ? shape.item : undefined;
  return shape.fields.get(key) ?? (mayHoldAnything(shape) ? ANYTHING : undefined);
}

const COUNT = Object.assign(new Shape(), { type: "number" });

/** Follows the rule of `lookUp`: the innermost scope that has the first key decides. */
function find(scopes: readonly Shape[], path: Path): Shape | undefined {
  const [first] = path;
  let shape =
    first === undefined
      ? scopes.at(-1)
      : (scopes.findLast((scope) => scope.fields.has(first)) ?? scopes.findLast(mayHoldAnything));
  for (const key of path) shape = shape && fieldOf(shape, key);
  return shape;
}

/** `context` is the shape of all that the template sees. The definition must be one that compiles. */
export function lintTemplate(definition: TemplateDefinition, context: Shape): Mistake[] {
  const found = new Map<string, Mistake>();
  const report = (part: Part, node: VariableNode | SectionNode, reason: Mistake["reason"], message: string): void => {
    const key = `${node.source.field} ${node.offset}`;
    if (found.has(key) || found.size >= MAX_MISTAKES) return;
    found.set(key, { part, reason, name: node.path.join("."), message, ...placeOf(node) });
  };

  const walk = (part: Part, nodes: readonly Node[], scopes: readonly Shape[], tested: readonly Shape[]): void => {
    for (const node of nodes) {
      if (node.kind !== "variable" && node.kind !== "section") continue;
      const name = node.path.join(".");
      const shape = find(scopes, node.path);
      // A variable with no default needs no warning here, since it fails when it is rendered.
      if (!shape && (node.kind === "section" || node.fallback !== undefined)) {
        const message = `${name} is in neither the schema nor a sample. Correct its spelling, or add it to one of them`;
        report(part, node, "unknown_name", message);
      }
      if (node.kind === "section") {
        if (node.inverted) walk(part, node.children, scopes, tested);
        else walk(part, node.children, [...scopes, shape?.item ?? shape ?? ANYTHING], [...tested, shape ?? ANYTHING]);
      } else if (shape && node.fallback === undefined && !tested.includes(shape)) {
        const optional = part === "sms.text" ? OPTIONAL_IN_SMS : OPTIONAL_IN_EMAIL;
        const lacking = optional.find((known) => find([context], known.split(".")) === shape);
        if (!lacking) continue;
        const remedy = `Write {{${name}|default:…}}, or put it inside {{#${name}}}`;
        report(part, node, "needs_default", `${lacking} is not known for everyone, and their message fails. ${remedy}`);
      }
    }
  };

  const parser = new Parser();
  for (const variant of resolveVariants(definition)) {
    for (const part of PARTS) walk(part, parser.parse(variant, part, part === "email.html") ?? [], [context], []);
  }
  return [...found.values()];
}
