import { useMutation } from "@tanstack/react-query";
import type { LucideIcon } from "lucide-react";
import { type ReactElement, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { queries, type Scope } from "../lib/api";
import { useMay } from "../lib/session";
import { type Form, onSubmit } from "./form";
import { Problem } from "./states";
import { toast } from "./Toast";

export interface DialogProps {
  title: string;
  /** The label of the button that does it. */
  confirm: string;
  danger?: boolean;
  blocked?: boolean;
  /** Makes the change, and gives the text of the toast that follows. */
  run: (form: Form) => Promise<string>;
  children: ReactNode;
}

/** Confirms and makes one change, then refetches every query. An error keeps the dialog open, with what was typed. */
export function ActionDialog(props: DialogProps & { onClose: () => void }): ReactElement {
  const { title, confirm, danger, blocked, run, onClose, children } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [edited] = useState(new Set<string>());
  // The button is disabled only at the next render, which the second click of a double click can come before.
  const isRunning = useRef(false);
  const change = useMutation({
    mutationFn: run,
    onError() {
      isRunning.current = false;
    },
    onSuccess(done) {
      dialog.current?.close();
      toast(done);
      void queries.invalidateQueries();
    },
  });
  const submit = (form: Form): void => {
    if (!isRunning.current) change.mutate(form);
    isRunning.current = true;
  };
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={onClose}>
      <form
        className="stack"
        onInput={({ target }) => edited.add((target as HTMLInputElement).name)}
        onSubmit={onSubmit(submit, edited)}
      >
        <h2 id={titleId}>{title}</h2>
        {children}
        <Problem error={change.error} />
        <footer className="row end">
          <button type="button" onClick={() => dialog.current?.close()}>
            Back
          </button>
          {/* A button that became disabled while it had the focus would lose it. */}
          <button
            type="submit"
            className={danger ? "danger" : "primary"}
            disabled={blocked}
            aria-disabled={change.isPending}
          >
            {confirm}
          </button>
        </footer>
      </form>
    </dialog>
  );
}

interface DialogButtonProps {
  /** The button is hidden from a session with a lesser scope. */
  needs: Scope;
  label: string;
  icon?: LucideIcon;
  primary?: boolean;
}

export function DialogButton(props: DialogButtonProps & { dialog: (close: () => void) => ReactNode }): ReactNode {
  const { needs, label, icon: Icon, primary, dialog } = props;
  const [open, setOpen] = useState(false);
  if (!useMay()(needs)) return null;
  return (
    <>
      <button type="button" className={primary ? "primary" : undefined} onClick={() => setOpen(true)}>
        {Icon && <Icon />}
        {label}
      </button>
      {open && dialog(() => setOpen(false))}
    </>
  );
}

export function Action(props: DialogButtonProps & DialogProps): ReactElement {
  return <DialogButton {...props} dialog={(close) => <ActionDialog {...props} onClose={close} />} />;
}
