import { type ReactElement, type ReactNode, useState } from "react";
import { api, type ResolveRequest, type Task } from "../lib/api";
import { moment } from "../lib/format";
import { ActionDialog, DialogButton } from "../ui/Action";
import { Segments } from "../ui/fields";
import { ApprovalFields, approvalOf } from "./approval";

function ResolveDialog({ task: live, onClose }: { task: Task; onClose: () => void }): ReactElement {
  // The answer is about the attempt that was looked up, even if another is made while this is open.
  const [task] = useState(live);
  const [outcome, setOutcome] = useState<ResolveRequest["as"]>("sent");
  return (
    <ActionDialog
      onClose={onClose}
      title="Was it sent?"
      confirm={outcome === "sent" ? "Settle as sent" : "Send again"}
      run={async (form) => {
        const client = task.tenant ? api.forTenant(task.tenant) : api;
        await client.support.resolve(task.id, { as: outcome, attempt: task.attempts, ...approvalOf(form) });
        return outcome === "sent" ? "Settled as sent" : "Queued to be sent again";
      }}
    >
      <p className="muted">
        Look in {task.provider}'s own log for a message to {task.address ?? "this recipient"}
        {task.sentAt && ` at ${moment(task.sentAt)}`}.
      </p>
      <Segments
        label="Outcome"
        options={{ sent: "It is there", resend: "It is not: send again" }}
        value={outcome}
        onChange={setOutcome}
      />
      <ApprovalFields required={outcome === "resend"} />
    </ActionDialog>
  );
}

export function ResolveAction({ task }: { task: Task }): ReactNode {
  if (task.state !== "uncertain") return null;
  return (
    <DialogButton needs="support" label="Resolve" dialog={(close) => <ResolveDialog task={task} onClose={close} />} />
  );
}
