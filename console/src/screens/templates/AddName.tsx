import { Plus } from "lucide-react";
import type { ReactElement } from "react";
import { Action } from "../../ui/Action";
import { Field } from "../../ui/fields";
import type { Form } from "../../ui/form";

interface AddNameProps {
  what: string;
  label?: string;
  hint: string;
  pattern?: string;
  taken: string[];
  /** Gives the name as it is to be stored. */
  normalize?: (typed: string) => string;
  onAdd: (name: string) => void;
}

/** Adds a partial, sample, phrase or language to the draft. Nothing is stored, so the scope `read` is enough. */
export function AddName(props: AddNameProps): ReactElement {
  const { what, label = "Name", hint, pattern = "[A-Za-z0-9][\\w\\-]{0,63}", taken, normalize, onAdd } = props;
  const run = async (form: Form): Promise<string> => {
    const typed = form.text("name") ?? "";
    const name = normalize?.(typed) ?? typed;
    if (taken.includes(name)) throw new Error(`The template already has the ${what} "${name}"`);
    onAdd(name);
    return `Added the ${what} "${name}" to your draft`;
  };
  return (
    <Action needs="read" label={`Add a ${what}`} icon={Plus} title={`Add a ${what}`} confirm="Add" run={run}>
      <Field label={label} name="name" required pattern={pattern} hint={hint} />
    </Action>
  );
}
