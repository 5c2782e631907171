import { append, type Node } from "./parse.js";

const LABELS = new Map([
  ["de", "Abmelden"],
  ["es", "Darse de baja"],
  ["fr", "Se désabonner"],
  ["ja", "配信停止"],
]);

const UNSUBSCRIBE_LINK = {
  kind: "variable",
  path: ["links", "unsubscribe"],
  label: "links.unsubscribe",
  source: { field: "", text: "" },
  offset: 0,
} as const;

export function defaultUnsubscribeLabel(locale: string): Node[] {
  return [fixed(LABELS.get(new Intl.Locale(locale).language) ?? "Unsubscribe")];
}

/** Ends a body with an unsubscribe link, for messages that have one and have not shown it by then. */
export function withUnsubscribeFooter(nodes: readonly Node[], label: readonly Node[], html: boolean): Node[] {
  const url: Node = { ...UNSUBSCRIBE_LINK, escaped: html };
  if (!html) {
    const withLink = [fixed("\n"), ...label, fixed(": "), url, fixed("\n")];
    const last = nodes.at(-1);
    if (last?.kind !== "fixed" || !last.text.endsWith("\n")) withLink.unshift(fixed("\n"));
    return [...nodes, { kind: "unsubscribe", withLink, without: [] }];
  }

  const footer = [
    fixed('<p style="margin:16px;text-align:center;font:13px Arial,sans-serif"><a style="color:#57606a" href="'),
    url,
    fixed('">'),
    ...label,
    fixed("</a></p>"),
  ];
  const index = nodes.findLastIndex((node) => node.kind === "fixed" && /<\/body\s*>/i.test(node.text));
  const closing = nodes[index];
  if (closing?.kind !== "fixed") return [...nodes, { kind: "unsubscribe", withLink: merged(footer), without: [] }];
  const at = [...closing.text.matchAll(/<\/body\s*>/gi)].at(-1)?.index;
  const withLink = merged([fixed(closing.text.slice(0, at)), ...footer, fixed(closing.text.slice(at))]);
  return nodes.with(index, { kind: "unsubscribe", withLink, without: [closing] });
}

function fixed(text: string): Node {
  return { kind: "fixed", text };
}

function merged(nodes: readonly Node[]): Node[] {
  const result: Node[] = [];
  for (const node of nodes) append(result, node);
  return result;
}
