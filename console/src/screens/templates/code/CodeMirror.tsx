import { autocompletion, startCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { html } from "@codemirror/lang-html";
import { json } from "@codemirror/lang-json";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, type Extension, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { Plus } from "lucide-react";
import { type ReactElement, useEffect, useLayoutEffect, useRef } from "react";
import type { TemplateProblem } from "../../../lib/api";
import { completeCode, completeWording, tagsAsCode, tagsAsLabels, type Vocabulary } from "./tags";
import { codeTheme, wordingTheme } from "./theme";

export interface EditorProps {
  label: string;
  /** `wording` shows tags as labels, and has no line numbers. */
  mode: "html" | "text" | "json" | "wording";
  value: string;
  onChange: (value: string) => void;
  vocabulary: Vocabulary;
  problems?: TemplateProblem[];
  placeholder?: string;
  /** The cursor goes to this line whenever a new object is given. */
  goTo?: { line: number };
}

/** Marks a change that came from `value`, and so is not reported back. */
const fromOutside = Annotation.define<boolean>();

function extensionsFor(mode: EditorProps["mode"], vocabulary: () => Vocabulary): Extension {
  if (mode === "wording") {
    return [
      wordingTheme,
      tagsAsLabels,
      autocompletion({ override: [completeWording(vocabulary)], icons: false }),
      EditorView.contentAttributes.of({ dir: "auto", spellcheck: "true" }),
    ];
  }
  const code = [codeTheme, lineNumbers(), highlightActiveLineGutter(), lintGutter()];
  if (mode === "json") return [code, json()];
  const completion = autocompletion({ override: [completeCode(vocabulary)], icons: false });
  return [code, tagsAsCode, completion, mode === "html" ? html({ autoCloseTags: false }) : []];
}

function lineAt(doc: Text, line: number): { from: number; to: number } {
  return doc.line(Math.min(Math.max(line, 1), doc.lines));
}

export default function CodeMirror(props: EditorProps): ReactElement {
  const { label, mode, value, problems, placeholder: hint = "", goTo } = props;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const latest = useRef(props);
  useLayoutEffect(() => {
    latest.current = props;
  });

  useEffect(() => {
    const element = host.current as HTMLDivElement;
    // In a shadow root CodeMirror adopts a style sheet. Elsewhere it adds a <style>, which the content policy forbids.
    const root = element.shadowRoot ?? element.attachShadow({ mode: "open" });
    const view = new EditorView({
      root,
      parent: root,
      doc: latest.current.value,
      extensions: [
        extensionsFor(mode, () => latest.current.vocabulary),
        history(),
        // Tab is not bound, so it moves on to the next control.
        keymap.of([...defaultKeymap, ...historyKeymap]),
        hint ? placeholder(hint) : [],
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        // Outside the shadow root a key does not look like typing, and "/" would jump to the search box.
        EditorView.domEventObservers({ keydown: (event) => event.stopPropagation() }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          const isTyped = docChanged && !transactions.some((change) => change.annotation(fromOutside));
          if (isTyped) latest.current.onChange(state.doc.toString());
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [label, mode, hint]);

  useEffect(() => {
    const view = editor.current;
    if (!view || view.state.doc.toString() === value) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: value },
      annotations: fromOutside.of(true),
    });
  }, [value]);

  // Marks follow the text as it is typed, so they are set again only when the problems themselves change.
  const problemsJson = problems && JSON.stringify(problems);
  useEffect(() => {
    const view = editor.current;
    if (!view || !problemsJson) return;
    const marks = (JSON.parse(problemsJson) as TemplateProblem[]).map(({ severity, message, line = 1 }): Diagnostic => {
      const { from, to } = lineAt(view.state.doc, line);
      return { from, to, severity, message };
    });
    view.dispatch(setDiagnostics(view.state, marks));
  }, [problemsJson]);

  useEffect(() => {
    const view = editor.current;
    if (!view || !goTo) return;
    const { from } = lineAt(view.state.doc, goTo.line);
    view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    view.focus();
  }, [goTo]);

  const offerDetails = (): void => {
    editor.current?.focus();
    if (editor.current) startCompletion(editor.current);
  };
  return (
    <div className={mode === "wording" ? "editor-box" : "editor-box code"}>
      <div ref={host} className="grow" />
      {mode === "wording" && (
        <button
          type="button"
          className="plain icon"
          tabIndex={-1}
          aria-label={`Insert a detail into ${label}`}
          title="Insert a detail, such as the order's number. Or type {"
          onClick={offerDetails}
        >
          <Plus />
        </button>
      )}
    </div>
  );
}
