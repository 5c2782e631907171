// Reads Mustache tags, and says them in words.
import { nameInWords } from "../texts";

export const TAG = /\{\{\{?\s*([#^/>!&]?)\s*([^{}\n]*?)\s*\}\}\}?/g;

/** The sections that are open at the end of the text, the innermost last. */
export function openSections(text: string): string[] {
  const open: string[] = [];
  for (const [, sign, name = ""] of text.matchAll(TAG)) {
    if (sign === "#" || sign === "^") open.push(name);
    if (sign === "/") open.pop();
  }
  return open;
}

export function variableInWords(name: string): string {
  return nameInWords(name.replace(/^data\./, ""));
}

export function tagInWords(sign: string, body: string, before: string): string {
  const name = body.split("|")[0]?.trim() ?? "";
  const words = variableInWords(name === "." ? (openSections(before).at(-1) ?? "value") : name);
  return { "#": `if ${words}:`, "^": `if no ${words}:`, "/": "end", "!": "note" }[sign] ?? words;
}

/** A phrase as plain text, with each tag as its name in brackets. */
export function textInWords(text: string): string {
  return text.replace(TAG, (_, sign, body, index) => `[${tagInWords(sign, body, text.slice(0, index))}]`);
}
