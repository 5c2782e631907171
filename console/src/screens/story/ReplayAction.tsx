import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Check, RotateCcw, X } from "lucide-react";
import { type ReactElement, useState } from "react";
import { api, type ExplainedTask, type ReplayCheck } from "../../lib/api";
import { useDebounced } from "../../lib/debounce";
import { ApprovalFields, approvalOf } from "../../parts/approval";
import { ActionDialog, DialogButton } from "../../ui/Action";
import { Field, Tick } from "../../ui/fields";
import { Loaded, Notice } from "../../ui/states";

function CheckList({ checks }: { checks: ReplayCheck[] }): ReactElement {
  return (
    <ul className="checks" aria-label="Checks">
      {checks
        .toSorted((a, b) => Number(a.ok) - Number(b.ok))
        .map(({ name, ok, detail }) => (
          <li key={name} className={ok ? "good" : "bad"}>
            {ok ? <Check /> : <X />}
            <span className={ok ? "muted" : "inked"}>
              <span className="unseen">{ok ? "Passed: " : "Failed: "}</span>
              {detail}
            </span>
          </li>
        ))}
    </ul>
  );
}

function ReplayDialog({ task: live, onClose }: { task: ExplainedTask; onClose: () => void }): ReactElement {
  // What is approved is the task as it was seen, however it changes while this is open.
  const [task] = useState(live);
  const { eventId, recipientId, channel, version } = task;
  const [typed, setTyped] = useState(task.address ?? "");
  const [options, setOptions] = useState({ allowDuplicate: false, rerender: false });
  const address = useDebounced(typed);
  const request = { channel, version, address: address.trim() || undefined, ...options };
  const preview = useQuery({
    queryKey: ["replay", eventId, recipientId, request],
    queryFn: () => api.support.previewReplay(eventId, recipientId, request),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const tick = (name: keyof typeof options, label: string, hint: string): ReactElement => (
    <Tick
      label={label}
      hint={hint}
      checked={options[name]}
      onChange={({ target }) => setOptions({ ...options, [name]: target.checked })}
    />
  );
  return (
    <ActionDialog
      title={`Send the ${channel === "email" ? "email" : "text"} again`}
      confirm="Send"
      onClose={onClose}
      blocked={typed !== address || preview.isPlaceholderData || !preview.data?.allowed}
      run={async (form) => {
        const { approvedBy = "", reason = "" } = approvalOf(form);
        return `Queued for ${(await api.support.replay(eventId, recipientId, { ...request, approvedBy, reason })).task.address}`;
      }}
    >
      <Field
        label="Send to"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        hint="Correct it if the customer mistyped it"
      />
      <ApprovalFields required />
      {task.mayHaveArrived && tick("allowDuplicate", "Allow a duplicate", "It may already have arrived")}
      {tick("rerender", "Render it again", "With the template's latest revision, in place of the same bytes")}
      <Loaded query={preview}>
        {({ checks, notes }) => (
          <>
            {notes.map((note) => (
              <Notice key={note} tone="quiet">
                {note}
              </Notice>
            ))}
            <CheckList checks={checks} />
          </>
        )}
      </Loaded>
    </ActionDialog>
  );
}

export function ReplayAction({ task }: { task: ExplainedTask }): ReactElement {
  return (
    <DialogButton
      needs="support"
      label="Send again"
      icon={RotateCcw}
      dialog={(close) => <ReplayDialog task={task} onClose={close} />}
    />
  );
}
