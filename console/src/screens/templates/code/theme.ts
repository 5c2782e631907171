import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// The console's style sheets stop at the editor's shadow root, but their variables pass through it.
const common = EditorView.theme({
  "&": { height: "100%", color: "var(--text)" },
  "&.cm-focused": { outline: "none" },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-gutters": { border: "none", background: "var(--sunken)", color: "var(--muted)" },
  ".cm-activeLineGutter": { background: "var(--line)", color: "var(--text)" },
  ".cm-tooltip": {
    overflow: "hidden",
    border: "1px solid var(--line-strong)",
    borderRadius: "0.45rem",
    background: "var(--surface)",
    boxShadow: "var(--lifted)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete": { overflow: "visible" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { borderRadius: "0.4rem", fontFamily: "inherit", maxHeight: "14rem" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0.25rem 0.6rem" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
    background: "var(--accent)",
    color: "var(--on-accent)",
  },
  // CodeMirror draws these with data: images, which the content policy forbids.
  ".cm-lintRange-error": { backgroundImage: "none", textDecoration: "underline wavy #e2484f" },
  ".cm-lintRange-warning": { backgroundImage: "none", textDecoration: "underline wavy #eba21c" },
  ".cm-lint-marker": { width: "0.7em", height: "0.7em", margin: "0.25em 0", borderRadius: "50%" },
  ".cm-lint-marker-error": { content: "normal", background: "#e2484f" },
  ".cm-lint-marker-warning": { content: "normal", background: "#eba21c" },
  ".cm-mustache, .cm-mustache *": { color: "var(--accent)", fontWeight: "600" },
  ".cm-label": {
    padding: "0.1rem 0.4rem",
    margin: "0 1px",
    borderRadius: "0.3rem",
    background: "var(--sunken)",
    color: "var(--muted)",
    fontSize: "0.75rem",
    whiteSpace: "nowrap",
  },
  ".cm-value": { background: "var(--accent-wash)", color: "var(--accent)", fontWeight: "550" },
});

export const codeTheme: Extension = [
  common,
  EditorView.theme({ ".cm-scroller": { font: "0.78rem / 1.65 var(--mono)" } }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.tagName, tags.propertyName], color: "light-dark(#1c55b8, #8ab6ff)" },
      { tag: [tags.attributeName, tags.number, tags.bool, tags.null], color: "light-dark(#6639ba, #c4b0ff)" },
      { tag: [tags.string, tags.attributeValue], color: "light-dark(#855000, #f3c062)" },
      { tag: [tags.comment, tags.angleBracket, tags.documentMeta], color: "var(--muted)" },
    ]),
  ),
];

export const wordingTheme: Extension = [
  common,
  EditorView.theme({
    ".cm-scroller": { font: "inherit", lineHeight: "1.65" },
    ".cm-line": { padding: "0 0.6rem" },
  }),
];
