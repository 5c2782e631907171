import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import { api, type BrandInput, type BrandRecord, queries } from "../../lib/api";
import { useDebounced } from "../../lib/debounce";
import { useMay } from "../../lib/session";
import { MessageView } from "../../parts/MessageView";
import { Action } from "../../ui/Action";
import { Field, TextArea } from "../../ui/fields";
import { onSubmit } from "../../ui/form";
import { Card } from "../../ui/Page";
import { Loading, Notice, Problem } from "../../ui/states";
import { toast } from "../../ui/Toast";

const FIELDS = {
  name: ["Name"],
  logoUrl: ["Logo", "The address of an image, such as https://shop.example/logo.png"],
  color: ["Colour", "Such as #1f6feb"],
  supportEmail: ["Support email", "Shown in the message"],
  from: ["From", "Such as My Shop <orders@shop.example>. If empty, the installation's sender"],
  replyTo: ["Reply to"],
  smsFrom: ["SMS sender"],
  legal: ["Legal footer", "Such as the company's address and VAT number"],
} satisfies Record<keyof BrandInput, [label: string, hint?: string]>;

const NAMES = Object.keys(FIELDS) as (keyof BrandInput)[];

function inputOf(fields: Partial<BrandRecord>): BrandInput {
  return Object.fromEntries(NAMES.map((name) => [name, fields[name]?.trim() || undefined]));
}

function Preview({ draft }: { draft: BrandInput }): ReactElement {
  const debounced = useDebounced(JSON.stringify(draft));
  const { data, error, isPending } = useQuery({
    queryKey: ["brand-preview", debounced],
    queryFn: () => api.brands.preview({ brand: JSON.parse(debounced) }),
    placeholderData: keepPreviousData,
  });
  return (
    <Card title="The receipt" about="A sample, with what you have typed">
      <div className="padded stack">
        <Problem error={error} />
        {isPending && <Loading />}
        {data?.email && <MessageView message={data.email} showsImages />}
        {data?.sms && <MessageView message={data.sms} />}
      </div>
    </Card>
  );
}

interface EditorProps {
  brand: BrandRecord;
  /** The fields that have been typed in since it was last saved. */
  changes: Partial<BrandRecord> | undefined;
  onChange: (changes: Partial<BrandRecord> | undefined) => void;
  onDelete: () => void;
}

export function BrandEditor({ brand, changes, onChange, onDelete }: EditorProps): ReactElement {
  const { id, stored, warnings } = brand;
  const mayEdit = useMay()("admin");
  const shown = { ...brand, ...changes };
  const save = useMutation({
    // It is read again first, so that a field which a colleague has changed meanwhile is kept.
    mutationFn: async () => api.brands.put(id, inputOf({ ...(await api.brands.get(id)), ...changes })),
    async onSuccess() {
      await queries.invalidateQueries({ queryKey: ["brands"] });
      onChange(undefined);
      toast(`Saved the brand ${id}`);
    },
  });
  const remove = async (): Promise<string> => {
    await api.brands.delete(id);
    onChange(undefined);
    onDelete();
    return `Deleted the brand ${id}`;
  };
  const isDefault = id === "default";
  const deleteAction = stored && (
    <Action
      needs="admin"
      label="Delete"
      icon={Trash2}
      danger
      title={`Delete the brand ${id}`}
      confirm="Delete"
      run={remove}
    >
      <p className="muted">
        {isDefault ? "It goes back to how it began." : "Events that name it will fail, until it is added again."}
      </p>
    </Action>
  );
  return (
    <div className="columns">
      <Card title={id} about={isDefault && "For events that name no brand"} actions={deleteAction}>
        <form className="padded stack" onSubmit={onSubmit(() => save.mutate())}>
          {warnings.map((warning) => (
            <Notice key={warning} tone="warn">
              {warning}
            </Notice>
          ))}
          {NAMES.map((name) => {
            const [label, hint] = FIELDS[name];
            const Control = name === "legal" ? TextArea : Field;
            return (
              <Control
                key={name}
                label={label}
                hint={hint}
                readOnly={!mayEdit}
                value={shown[name] ?? ""}
                onChange={({ target }: { target: { value: string } }) => onChange({ ...changes, [name]: target.value })}
              />
            );
          })}
          <Problem error={save.error} />
          {mayEdit && (
            <footer className="row end">
              <button type="submit" className="primary" disabled={!changes || save.isPending}>
                Save
              </button>
            </footer>
          )}
        </form>
      </Card>
      <Preview draft={inputOf(shown)} />
    </div>
  );
}
