import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactElement, useState } from "react";
import { api, type TemplateDefinition, type TemplateDetail } from "../../lib/api";
import { useSettled } from "../../lib/settled";
import { MessageView } from "../../parts/MessageView";
import { Action } from "../../ui/Action";
import { Segments } from "../../ui/fields";
import { Card } from "../../ui/Page";
import { Loading, Notice, Problem } from "../../ui/states";

const PARTS = { sample: "Sample data", subject: "Subject", text: "Text", html: "HTML", sms: "SMS" };

type Texts = Record<keyof typeof PARTS, string>;

function textsOf({ definition: { email, sms }, sample }: TemplateDetail): Texts {
  const { subject = "", text = "", html = "" } = email ?? {};
  return { sample: JSON.stringify(sample, null, 2), subject, text, html, sms: sms?.text ?? "" };
}

function definitionOf({ definition }: TemplateDetail, { subject, text, html, sms }: Texts): TemplateDefinition {
  return {
    ...definition,
    email: subject || text ? { ...definition.email, subject, text, html: html || undefined } : undefined,
    sms: sms ? { ...definition.sms, text: sms } : undefined,
  };
}

export function TemplateEditor({ template }: { template: TemplateDetail }): ReactElement {
  const { type, locales } = template;
  const [texts, setTexts] = useState(() => textsOf(template));
  const [part, setPart] = useState<keyof Texts>("sample");
  const [locale, setLocale] = useState(locales[0]);
  const settled = useSettled(JSON.stringify(texts));
  const preview = useQuery({
    queryKey: ["preview", type, template.revision, settled, locale],
    async queryFn() {
      const draft: Texts = JSON.parse(settled);
      return api.templates.preview(type, {
        definition: definitionOf(template, draft),
        sample: JSON.parse(draft.sample),
        locale,
      });
    },
    placeholderData: keepPreviousData,
  });
  const isChanged = JSON.stringify({ ...texts, sample: "" }) !== JSON.stringify({ ...textsOf(template), sample: "" });
  const save = async (): Promise<string> => {
    const { revision, warnings = [] } = await api.templates.put(type, definitionOf(template, texts));
    return [`Stored revision ${revision}`, ...warnings].join(". ");
  };
  return (
    <div className="columns">
      <Card
        title="Try a change"
        about="Nothing is stored or sent until you save"
        actions={
          isChanged && (
            <Action
              needs="admin"
              label="Save"
              primary
              title={`Save ${type}`}
              confirm="Save as a new revision"
              run={save}
            >
              <p className="muted">
                Events recorded from now on use it. If the template also lives in a folder, the next change there
                replaces it.
              </p>
            </Action>
          )
        }
      >
        <div className="padded stack">
          <Segments label="What to edit" options={PARTS} value={part} onChange={setPart} />
          <textarea
            aria-label={PARTS[part]}
            rows={30}
            spellCheck={false}
            value={texts[part]}
            onChange={({ target }) => setTexts({ ...texts, [part]: target.value })}
          />
        </div>
      </Card>
      <Card
        title="Preview"
        actions={
          locales.length > 1 && (
            <select aria-label="Language" value={locale} onChange={({ target }) => setLocale(target.value)}>
              {locales.map((tag) => (
                <option key={tag}>{tag}</option>
              ))}
            </select>
          )
        }
      >
        <div className="padded stack">
          <Problem error={preview.error} />
          {preview.isPending && <Loading />}
          {preview.data?.problems.map(({ part: where, message }) => (
            <Notice key={where + message} tone="warn">
              {where}: {message}
            </Notice>
          ))}
          {preview.data?.email && <MessageView message={preview.data.email} />}
          {preview.data?.sms && <MessageView message={preview.data.sms} />}
        </div>
      </Card>
    </div>
  );
}
