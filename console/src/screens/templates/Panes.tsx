import { FlaskConical } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Field, Options, Tick } from "../../ui/fields";
import { Empty } from "../../ui/states";
import { AddName } from "./AddName";
import { Editor } from "./code/Editor";
import type { PaneProps } from "./pane";
import { channelsOf, fieldOf, labelOf, namesUnder, splitLocale } from "./texts";

const PARTS = ["email.subject", "email.html", "email.text", "sms.text", "layout.html", "layout.text"];
const EMPTY_SAMPLE = JSON.stringify({ recipient: { name: "Ada" }, data: {} }, null, 2);

interface Choosing {
  chosen: string | undefined;
  onChoose: (chosen: string) => void;
}

export function isMarkup(field: string): boolean {
  return /^(?:email\.|layout\.|partials\.|sms\.text$)/.test(splitLocale(field).inner);
}

function FieldEditor(props: PaneProps & { field: string; placeholder?: string }): ReactElement {
  const { field, placeholder, texts, edit, problems, vocabulary, goTo } = props;
  const isHtml = /html$|partials\.(?!.*\.txt$)/.test(field);
  // An empty partial can still be included, and an empty sample is still being written.
  const keepsEmpty = /partials\.|^samples\./.test(field);
  return (
    <Editor
      key={field}
      label={labelOf(field)}
      mode={isMarkup(field) ? (isHtml ? "html" : "text") : "json"}
      value={texts[field] ?? ""}
      onChange={(text) => edit({ [field]: text === "" && !keepsEmpty ? undefined : text })}
      vocabulary={vocabulary}
      problems={problems.filter((problem) => fieldOf(problem) === field)}
      placeholder={placeholder}
      goTo={goTo?.field === field ? goTo : undefined}
    />
  );
}

export function Code(props: PaneProps & Choosing): ReactElement {
  const { texts, edit, onChoose } = props;
  // It is chosen once, so that emptying the part on screen does not switch to another.
  const [first] = useState(["email.html", "email.text", "sms.text"].find((part) => texts[part]) ?? "email.text");
  const { chosen = first } = props;
  const fields = new Set([...PARTS, ...[...Object.keys(texts), chosen].filter(isMarkup).sort()]);
  const options = [...fields].map((field) => [field, labelOf(field) + (texts[field] ? "" : " (empty)")]);
  const isOnlyPhrase = /^\s*\{\{\s*phrase\.[\w.-]+\s*\}\}\s*$/.test(texts[chosen] ?? "");
  return (
    <>
      <div className="toolbar">
        <select aria-label="Part of the template" value={chosen} onChange={({ target }) => onChoose(target.value)}>
          <Options of={Object.fromEntries(options)} />
        </select>
        <AddName
          what="partial"
          hint="Markup that other parts include, as {{>NAME}}"
          pattern="[A-Za-z0-9][\w.\-]{0,63}"
          taken={namesUnder(texts, "partials.")}
          onAdd={(name) => {
            edit({ [`partials.${name}`]: "" });
            onChoose(`partials.${name}`);
          }}
        />
      </div>
      <div className="pane padded stack">
        <small>
          {isOnlyPhrase
            ? "These words are under Wording. Typing over the tag replaces them in every language."
            : "Type {{ for variables and phrases, and | after a name for formats."}
        </small>
        <FieldEditor {...props} field={chosen} />
      </div>
    </>
  );
}

export function Samples(props: PaneProps & Choosing): ReactElement {
  const { texts, edit, chosen, onChoose } = props;
  const names = namesUnder(texts, "samples.");
  const field = `samples.${chosen}`;
  return (
    <>
      <div className="toolbar">
        {chosen && (
          <select aria-label="Sample to edit" value={chosen} onChange={({ target }) => onChoose(target.value)}>
            <Options of={Object.fromEntries(names.map((name) => [name, name]))} />
          </select>
        )}
        <AddName
          what="sample"
          hint="Such as default, or no-discount"
          taken={names}
          onAdd={(name) => {
            edit({ [`samples.${name}`]: (chosen && texts[field]) || EMPTY_SAMPLE });
            onChoose(name);
          }}
        />
        {chosen && (
          <button type="button" className="plain" onClick={() => edit({ [field]: undefined })}>
            Remove {chosen}
          </button>
        )}
      </div>
      <div className="pane padded stack">
        {chosen ? (
          <>
            <small>Samples are saved with the template, and each later change is tried on all of them.</small>
            <FieldEditor {...props} field={field} />
          </>
        ) : (
          <Empty icon={FlaskConical} title="No samples">
            A sample is an example event. It fills the preview, and names the variables to complete.
          </Empty>
        )}
      </div>
    </>
  );
}

export function Schema(props: PaneProps): ReactElement {
  return (
    <div className="pane padded stack">
      <small>
        A JSON Schema for an event's data. An event that does not fit it is refused. Leave it empty for none.
      </small>
      <FieldEditor {...props} field="schema" placeholder={'{ "type": "object", "required": ["orderId"] }'} />
    </div>
  );
}

export function Settings(props: PaneProps): ReactElement {
  const { texts, edit } = props;
  return (
    <div className="pane padded stack">
      <Field
        label="Category"
        placeholder="receipt"
        hint="Chooses the recipient's preferences, the sender and the stream"
        value={texts.category ?? ""}
        onChange={({ target }) => edit({ category: target.value.trim() || undefined })}
      />
      {channelsOf(texts).length === 2 && (
        <Tick
          label={labelOf("sms.fallback")}
          hint="Send it only when the email is skipped or finally fails"
          checked={texts["sms.fallback"] === "true"}
          onChange={({ target }) => edit({ "sms.fallback": target.checked ? "true" : undefined })}
        />
      )}
      <div>
        <h3>Digest</h3>
        <small>Gathers one recipient's events into one message. Leave it empty to send each by itself.</small>
      </div>
      <FieldEditor {...props} field="digest" />
    </div>
  );
}
