import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactElement, Suspense, useMemo, useState } from "react";
import { createPortal } from "react-dom";
import { api, type TemplateDetail, type TemplateProblem, type TestSend } from "../../lib/api";
import { useDebounced } from "../../lib/debounce";
import { useMay, useTenant } from "../../lib/session";
import { Action } from "../../ui/Action";
import { Segments } from "../../ui/fields";
import { Badge } from "../../ui/marks";
import { Loading, Notice, Problem } from "../../ui/states";
import { toast } from "../../ui/Toast";
import { Changes } from "./Changes";
import { CombineDialog } from "./conflicts";
import { type Draft, isDraftStored, readDraft, writeDraft } from "./drafts";
import { Code, isMarkup, Samples, Schema, Settings } from "./Panes";
import { Preview } from "./Preview";
import { Problems } from "./Problems";
import type { PaneProps } from "./pane";
import { SaveDialog, StoppedChannels } from "./SaveDialog";
import { TestAction, TestProgress } from "./TestSend";
import {
  changesBetween,
  channelsOf,
  definitionOf,
  type Edit,
  fieldOf,
  localesOf,
  namesUnder,
  splitLocale,
  storedTexts,
  withChanges,
} from "./texts";
import { phrasesOf, Wording } from "./Wording";

const VIEWS = { wording: "Wording", code: "Code", samples: "Samples", schema: "Schema", settings: "Settings" };

type View = keyof typeof VIEWS;

function viewOf(field: string): View {
  if (splitLocale(field).inner.startsWith("phrases.")) return "wording";
  if (field.startsWith("samples.")) return "samples";
  if (field === "schema") return "schema";
  return field === "category" || field === "digest" ? "settings" : "code";
}

interface EditorProps {
  type: string;
  /** Null for a type that has never been saved. */
  latest: TemplateDetail | null;
  draft: Draft | null;
  /** The place in the page's heading for Save and Discard. */
  actionsAt: HTMLElement | null;
}

export function TemplateEditor({ type, latest, draft, actionsAt }: EditorProps): ReactElement {
  const tenant = useTenant();
  const maySave = useMay()("admin");
  const untouched = useMemo((): Draft => {
    const base = latest ? storedTexts(latest) : {};
    return { revision: latest?.revision ?? 0, base, texts: base };
  }, [latest]);
  const { revision, base, texts } = draft ?? untouched;
  const keep = (next: Draft): void =>
    writeDraft(tenant, type, changesBetween(next.base, next.texts).length > 0 ? next : null);
  const edit: Edit = (changes) => {
    // It is read again because two edits can come between one render and the next.
    const current = readDraft(tenant, type) ?? untouched;
    keep({ ...current, texts: withChanges(current.texts, changes) });
  };

  const [view, setView] = useState<View>(phrasesOf(texts).length > 0 ? "wording" : "code");
  const [part, setPart] = useState<string>();
  const [wantedLocale, setLocale] = useState("");
  const [wantedSample, setSample] = useState("default");
  const [goTo, setGoTo] = useState<PaneProps["goTo"]>();
  const [dialog, setDialog] = useState<"save" | "combine">();
  const [sent, setSent] = useState<TestSend>();
  const locales = localesOf(texts);
  const locale = locales.includes(wantedLocale) ? wantedLocale : locales[0];
  const samples = namesUnder(texts, "samples.");
  const sample = samples.includes(wantedSample) ? wantedSample : samples[0];

  const { definition, unreadable } = useMemo(() => definitionOf(texts), [texts]);
  const debouncedJson = useDebounced(JSON.stringify(definition));
  const debounced: typeof definition = useMemo(() => JSON.parse(debouncedJson), [debouncedJson]);
  const inspection = useQuery({
    queryKey: ["inspect", type, debouncedJson],
    queryFn: () => api.templates.inspect(type, { definition: debounced }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const { variables = [], formats = [], phrases = [], problems: found = [] } = inspection.data ?? {};
  // Without the JSON that cannot be read, the server would report every variable that it names as unknown.
  const problems = unreadable.length > 0 ? unreadable : found;
  const vocabulary = { variables, formats, phrases: phrasesOf(texts), partials: namesUnder(texts, "partials.") };
  const pane: PaneProps = { texts, edit, problems, vocabulary, goTo };

  const showProblem = (problem: TemplateProblem): void => {
    const field = fieldOf(problem);
    setDialog(undefined);
    setView(viewOf(field));
    if (viewOf(field) === "wording") setLocale(splitLocale(field).locale ?? locales[0]);
    if (viewOf(field) === "samples") setSample(field.slice("samples.".length));
    if (isMarkup(field)) setPart(field);
    setGoTo({ field, line: problem.line ?? 1 });
  };
  /** An editor that opens later must not take the focus for a problem that was chosen earlier. */
  function choosing<Value>(set: (value: Value) => void): (value: Value) => void {
    return (value) => {
      setGoTo(undefined);
      set(value);
    };
  }

  const isBehind = latest !== null && revision !== latest.revision;
  const changes = changesBetween(base, texts);
  const stopped = <StoppedChannels before={channelsOf(base)} after={channelsOf(texts)} />;
  const askToSave = (): void => {
    if (!draft) toast("There are no changes to save");
    else if (unreadable[0]) showProblem(unreadable[0]);
    else setDialog(isBehind ? "combine" : "save");
  };
  const discard = async (): Promise<string> => {
    writeDraft(tenant, type, null);
    return "Discarded your draft";
  };

  const actions = (
    <>
      {draft && <Badge tone="warn">Unsaved</Badge>}
      {draft && (
        <Action needs="read" label="Discard" title="Discard your draft" confirm="Discard" danger run={discard}>
          <p className="muted wide-dialog">These changes will be lost.</p>
          <Changes changes={changes} />
        </Action>
      )}
      {maySave ? (
        <button type="button" className={draft ? "primary" : undefined} onClick={askToSave}>
          Save
        </button>
      ) : (
        <small>Saving needs an admin key</small>
      )}
    </>
  );

  return (
    <>
      {actionsAt && createPortal(actions, actionsAt)}
      {isBehind && (
        <Notice
          tone="warn"
          action={
            <button type="button" onClick={() => setDialog("combine")}>
              Review and combine
            </button>
          }
        >
          <strong>
            Revision {latest.revision} was saved{latest.createdBy && ` by ${latest.createdBy}`} after you started this
            draft
          </strong>
          <p>Your draft is kept. Combine the two before you save.</p>
        </Notice>
      )}
      {!isDraftStored(tenant, type) && (
        <Notice tone="warn">This browser could not store your draft, so reloading the page would lose it.</Notice>
      )}
      {sent && <TestProgress sent={sent} />}
      <div className="workbench">
        <section className="card editing" aria-label="Editor">
          <header className="card-head">
            <div>
              <Segments label="View" options={VIEWS} value={view} onChange={choosing(setView)} />
            </div>
          </header>
          <Suspense fallback={<Loading />}>
            {view === "wording" && (
              <Wording {...pane} inspected={phrases} locale={locale} onLocale={choosing(setLocale)} />
            )}
            {view === "code" && <Code {...pane} chosen={part} onChoose={choosing(setPart)} />}
            {view === "samples" && <Samples {...pane} chosen={sample} onChoose={choosing(setSample)} />}
            {view === "schema" && <Schema {...pane} />}
            {view === "settings" && <Settings {...pane} />}
          </Suspense>
          <div className="findings padded stack" aria-live="polite">
            <Problem error={inspection.error} />
            {stopped}
            <Problems problems={problems} onGoTo={showProblem} />
          </div>
        </section>
        <Preview
          type={type}
          request={{ definition: debounced, sample: debounced.samples?.[sample ?? ""], locale }}
          locales={locales}
          onLocale={choosing(setLocale)}
          samples={samples}
          sample={sample}
          onSample={choosing(setSample)}
          actions={
            <TestAction
              type={type}
              request={{ definition, sample: definition.samples?.[sample ?? ""], locale }}
              channels={channelsOf(texts)}
              onSent={setSent}
            />
          }
        />
      </div>
      {dialog === "save" && (
        <SaveDialog
          type={type}
          title={`Save ${type}`}
          verb="Save"
          candidate={{ definition }}
          replaces={revision}
          changes={changes}
          store={(options) => api.templates.put(type, definition, options)}
          onStored={() => writeDraft(tenant, type, null)}
          onGoTo={showProblem}
          onClose={() => setDialog(undefined)}
        >
          {stopped}
          {latest?.inherited && (
            <Notice tone="quiet">This tenant gets its own copy, and no longer follows the default tenant's.</Notice>
          )}
        </SaveDialog>
      )}
      {dialog === "combine" && latest && (
        <CombineDialog
          draft={draft ?? untouched}
          latest={latest}
          onCombined={keep}
          onClose={() => setDialog(undefined)}
        />
      )}
    </>
  );
}
