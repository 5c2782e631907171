import type { ComponentProps } from "react";

/** What was typed into a form. A blank field is undefined. */
export interface Form {
  text(name: string): string | undefined;
  number(name: string): number | undefined;
}

export function onSubmit(take: (form: Form) => void): ComponentProps<"form">["onSubmit"] {
  return (event) => {
    event.preventDefault();
    event.stopPropagation();
    const data = new FormData(event.currentTarget);
    const text = (name: string): string | undefined => String(data.get(name) ?? "").trim() || undefined;
    take({ text, number: (name) => (text(name) ? Number(text(name)) : undefined) });
  };
}
