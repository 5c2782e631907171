import { Search, X } from "lucide-react";
import type { ReactElement } from "react";
import { Options } from "./fields";
import { onSubmit } from "./form";

interface FilterProps {
  label: string;
  value: string | undefined;
  onChange: (value: string) => void;
}

export function SelectFilter({
  label,
  value,
  onChange,
  options,
}: FilterProps & { options: Record<string, string> }): ReactElement {
  return (
    <select aria-label={label} value={value ?? ""} onChange={({ target }) => onChange(target.value)}>
      <Options of={{ "": `Any ${label.toLowerCase()}`, ...options }} />
    </select>
  );
}

/** Applies on Enter, and as soon as it is cleared. */
export function TextFilter({ label, value = "", onChange }: FilterProps): ReactElement {
  return (
    <form className="search-box" onSubmit={onSubmit((form) => onChange(form.text("text") ?? ""))}>
      <Search />
      <input
        key={value}
        name="text"
        type="search"
        aria-label={label}
        placeholder={label}
        defaultValue={value}
        onChange={({ target }) => target.value === "" && onChange("")}
      />
    </form>
  );
}

/** A filter that came with a link. */
export function Chip({ label, value, onChange }: FilterProps): ReactElement | null {
  if (!value) return null;
  return (
    <button
      type="button"
      className="chip"
      aria-label={`Remove the filter ${label} ${value}`}
      onClick={() => onChange("")}
    >
      <span className="muted">{label}</span> {value} <X />
    </button>
  );
}
