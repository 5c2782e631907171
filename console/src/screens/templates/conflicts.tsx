import { type ReactElement, type ReactNode, useState } from "react";
import { api, type TemplateDetail } from "../../lib/api";
import { ActionDialog, DialogButton } from "../../ui/Action";
import { Segments } from "../../ui/fields";
import { Notice } from "../../ui/states";
import { Changes, Difference } from "./Changes";
import type { Draft } from "./drafts";
import { SaveDialog, StoppedChannels } from "./SaveDialog";
import { changesBetween, channelsOf, labelOf, storedTexts, textsOf, withChanges } from "./texts";

interface CombineProps {
  draft: Draft;
  latest: TemplateDetail;
  onCombined: (draft: Draft) => void;
  onClose: () => void;
}

/** Moves a draft onto a revision that was saved after it was started. */
export function CombineDialog({ draft, latest: live, onCombined, onClose }: CombineProps): ReactElement {
  const [latest] = useState(live);
  const [choices, setChoices] = useState<Record<string, "mine" | "theirs">>({});
  const theirs = storedTexts(latest);
  const myChanges = changesBetween(draft.base, draft.texts);
  const clashes = myChanges.filter(({ field, before, after }) => ![before, after].includes(theirs[field] ?? null));
  const others = changesBetween(draft.base, theirs).filter(({ field }) => !clashes.some((one) => one.field === field));
  const run = async (): Promise<string> => {
    const kept = myChanges.filter(({ field }) => choices[field] !== "theirs");
    const texts = withChanges(theirs, Object.fromEntries(kept.map(({ field, after }) => [field, after ?? undefined])));
    onCombined({ revision: latest.revision, base: theirs, texts });
    return `Your draft now builds on revision ${latest.revision}. It is not saved yet`;
  };
  return (
    <ActionDialog
      title={`Combine your draft with revision ${latest.revision}`}
      confirm="Combine"
      blocked={clashes.some(({ field }) => !choices[field])}
      run={run}
      onClose={onClose}
    >
      <p className="muted wide-dialog">
        {clashes.length > 0
          ? "Choose where you both changed the same text. All other changes, yours and theirs, are kept."
          : "You changed different things, so all of your changes and theirs are kept."}
      </p>
      {clashes.map(({ field, after }) => (
        <div key={field} className="clash">
          <Difference field={field} before={theirs[field] ?? null} after={after} sides={["Theirs", "Yours"]} />
          <Segments<string>
            label={`Which ${labelOf(field)} to keep`}
            options={{ theirs: "Keep theirs", mine: "Keep mine" }}
            value={choices[field] ?? ""}
            onChange={(choice) => setChoices({ ...choices, [field]: choice as "mine" | "theirs" })}
          />
        </div>
      ))}
      {others.length > 0 && <Changes changes={others} sides={["Before", "Theirs"]} />}
    </ActionDialog>
  );
}

export function FolderConflict({ latest }: { latest: TemplateDetail }): ReactNode {
  const { type, revision, conflict } = latest;
  if (!conflict) return null;
  const { definition } = conflict;
  const files = textsOf(definition);
  const changes = changesBetween(textsOf(latest.definition), files);
  const dialog = (close: () => void): ReactElement => (
    <SaveDialog
      type={type}
      title="Use the folder's files"
      verb="Save"
      candidate={{ definition }}
      replaces={revision}
      changes={changes}
      store={(options) => api.templates.put(type, definition, { ...options, fromFiles: true })}
      onClose={close}
    >
      <p>The edit stays in the history as revision {revision}, and can be restored.</p>
      <StoppedChannels before={latest.channels} after={channelsOf(files)} />
    </SaveDialog>
  );
  return (
    <Notice tone="warn" action={<DialogButton needs="admin" label="Use the files" dialog={dialog} />}>
      <strong>The server's folder has changed files, which were not installed over the edit in use</strong>
      <p>
        To keep the edit, run <code>counterfoil templates pull --overwrite</code>, make the folder's change again on top
        of it, and deploy that.
      </p>
      <details>
        <summary>What differs</summary>
        <Changes changes={changes} sides={["In use", "In the folder"]} />
      </details>
    </Notice>
  );
}
