import { useQuery } from "@tanstack/react-query";
import { type ReactElement, useState } from "react";
import { useNavigate } from "react-router";
import { api, nullIfMissing, type Starter, type TemplateDefinition } from "../../lib/api";
import { useTenant } from "../../lib/session";
import { to } from "../../lib/url";
import { ActionDialog } from "../../ui/Action";
import { Field, Tick } from "../../ui/fields";
import { Loaded, Notice } from "../../ui/states";
import { readDraft, writeDraft } from "./drafts";
import { textsOf } from "./texts";

const BLANK: TemplateDefinition = {
  email: { subject: "{{phrase.subject}}", text: "{{phrase.greeting}}\n\n{{phrase.message}}\n" },
  phrases: {
    subject: "A message for you",
    greeting: "Hello{{#recipient.name}} {{.}}{{/recipient.name}},",
    message: "Write your message here.",
  },
  samples: { default: { recipient: { name: "Ada" }, data: {} } },
};

/** Starts a draft. Nothing is stored until the editor saves it. */
export function NewTemplateDialog({ onClose }: { onClose: () => void }): ReactElement {
  const tenant = useTenant();
  const navigate = useNavigate();
  const starters = useQuery({ queryKey: ["starters"], queryFn: () => api.templates.starters() });
  const [starter, setStarter] = useState<Starter>();
  const [typed, setTyped] = useState("");
  const choose = (chosen?: Starter): void => {
    if (typed === "" || typed === starter?.type) setTyped(chosen?.type ?? "");
    setStarter(chosen);
  };
  const run = async (): Promise<string> => {
    const type = typed.trim();
    if (await api.templates.get(type).catch(nullIfMissing)) throw new Error(`There is already a template for ${type}`);
    if (readDraft(tenant, type)) throw new Error(`You already have a draft of ${type}, which is listed on this page`);
    const definition = starter ? (await api.templates.starter(starter.type)).definition : BLANK;
    writeDraft(tenant, type, { revision: 0, base: {}, texts: textsOf(definition) });
    await navigate(to("/template", { type }));
    return `Started a draft of ${type}`;
  };
  return (
    <ActionDialog title="New template" confirm="Start editing" blocked={!typed.trim()} run={run} onClose={onClose}>
      <fieldset className="starters wide-dialog" aria-label="Start from">
        <Tick
          type="radio"
          name="from"
          label="Blank"
          hint="A plain email"
          checked={!starter}
          onChange={() => choose()}
        />
        <Loaded query={starters}>
          {({ items }) =>
            items.map((item) => (
              <Tick
                key={item.type}
                type="radio"
                name="from"
                label={item.added ? `${item.type} (already added)` : item.type}
                hint={item.description ?? undefined}
                checked={starter?.type === item.type}
                onChange={() => choose(item)}
              />
            ))
          }
        </Loaded>
      </fieldset>
      {starter?.needs && <Notice tone="warn">{starter.needs}</Notice>}
      <Field
        label="Event type"
        required
        maxLength={200}
        hint="The type that your code gives these events, such as order.shipped"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
    </ActionDialog>
  );
}
