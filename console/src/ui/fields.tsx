import { type ComponentProps, type ReactElement, useId } from "react";

type Labelled<Tag extends "input" | "select" | "textarea"> = ComponentProps<Tag> & { label: string; hint?: string };

export function Field({ label, hint, ...input }: Labelled<"input">): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input id={id} autoComplete="off" aria-describedby={hint && `${id}-hint`} {...input} />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function TextArea({ label, hint, ...input }: Labelled<"textarea">): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <textarea id={id} rows={3} aria-describedby={hint && `${id}-hint`} {...input} />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Options({ of }: { of: Record<string, string> }): ReactElement[] {
  return Object.entries(of).map(([value, text]) => (
    <option key={value} value={value}>
      {text}
    </option>
  ));
}

export function Select({
  label,
  options,
  ...select
}: Labelled<"select"> & { options: Record<string, string> }): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} {...select}>
        <Options of={options} />
      </select>
    </div>
  );
}

export function Tick({ label, hint, ...input }: Labelled<"input">): ReactElement {
  return (
    <label className="tick">
      <input type="checkbox" {...input} />
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

interface ChoiceProps<Value> {
  label: string;
  options: Partial<Record<Value & string, string>>;
  value: Value;
  onChange: (value: Value) => void;
}

export function Segments<Value extends string>({ label, options, value, onChange }: ChoiceProps<Value>): ReactElement {
  return (
    <fieldset className="segments" aria-label={label}>
      {(Object.entries(options) as [Value, string][]).map(([option, text]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}
