import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import {
  api,
  type Channel,
  type Rollout,
  type RolloutRule,
  type RolloutRuleInput,
  type RolloutScope,
} from "../../lib/api";
import { useDebounced } from "../../lib/debounce";
import { CHANNELS } from "../../lib/format";
import { WhyField } from "../../parts/approval";
import { ActionDialog, DialogButton } from "../../ui/Action";
import { Field, Select } from "../../ui/fields";
import { Notice, Problem } from "../../ui/states";

export function scopeOf({ channel, type, templateRevision }: RolloutRule): RolloutScope {
  return { channel: channel ?? undefined, type: type ?? undefined, templateRevision: templateRevision ?? undefined };
}

/** Tries a change without keeping it, and gives a line for each share that it would move. */
function usePreview(key: string, tryIt: () => Promise<Rollout>, enabled = true) {
  const queryFn = async (): Promise<string[]> => {
    const [before, after] = await Promise.all([api.rollout.get(), tryIt()]);
    return after.shares.flatMap(({ type, channel, percent }) => {
      const was = before.shares.find((share) => share.type === type && share.channel === channel)?.percent;
      return was === percent ? [] : `${type} by ${CHANNELS[channel]}: from ${was}% to ${percent}%`;
    });
  };
  return useQuery({ queryKey: ["rollout-preview", key], queryFn, enabled, gcTime: 0 });
}

function Consequences({ lines }: { lines: string[] }): ReactElement {
  if (lines.length === 0)
    return <Notice tone="quiet">No share of the default tenant's present templates changes.</Notice>;
  return (
    <Notice tone="warn">
      <strong>Counterfoil's share changes</strong>
      <ul>
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </Notice>
  );
}

function RuleDialog({ rule: live, onClose }: { rule?: RolloutRule; onClose: () => void }): ReactElement {
  // The server refuses the change if the rule is no longer as it was when this opened.
  const [rule] = useState(live);
  const [typed, setTyped] = useState({ channel: "", type: "", revision: "", percent: String(rule?.percent ?? "") });
  const scope = rule
    ? scopeOf(rule)
    : {
        channel: (typed.channel || undefined) as Channel | undefined,
        type: typed.type.trim() || undefined,
        templateRevision: typed.revision ? Number(typed.revision) : undefined,
      };
  const request: RolloutRuleInput = { ...scope, percent: Number(typed.percent), ifPercent: rule?.percent ?? null };
  const wanted = typed.percent === "" ? "" : JSON.stringify(request);
  const debounced = useDebounced(wanted);
  const preview = usePreview(
    debounced,
    () => api.rollout.set({ ...JSON.parse(debounced), dryRun: true }),
    debounced !== "",
  );
  const field = (name: keyof typeof typed) => ({
    value: typed[name],
    onChange: ({ target }: { target: { value: string } }) => setTyped({ ...typed, [name]: target.value }),
  });
  return (
    <ActionDialog
      title="Set Counterfoil's share"
      confirm="Set"
      blocked={debounced !== wanted || !preview.isSuccess}
      run={(form) =>
        api.rollout.set({ ...request, reason: form.text("reason") }).then(() => `Set the rule to ${request.percent}%`)
      }
      onClose={onClose}
    >
      <p className="muted">It holds for events recorded from now on. The old sender must send the rest.</p>
      {!rule && (
        <div className="pair">
          <Select label="Channel" options={{ "": "Any", ...CHANNELS }} {...field("channel")} />
          <Field label="Event type" placeholder="Any" {...field("type")} />
          <Field label="Template revision" type="number" min={1} placeholder="Any" {...field("revision")} />
        </div>
      )}
      <Field label="Percent" type="number" min={0} max={100} step={0.01} required {...field("percent")} />
      <Problem error={preview.error} />
      {preview.isSuccess && <Consequences lines={preview.data} />}
      <WhyField />
    </ActionDialog>
  );
}

export function RuleAction({ rule }: { rule?: RolloutRule }): ReactElement {
  return (
    <DialogButton
      needs="admin"
      label={rule ? "Change" : "Add a rule"}
      icon={rule ? undefined : Plus}
      dialog={(close) => <RuleDialog rule={rule} onClose={close} />}
    />
  );
}

function RemoveDialog({ scope, onClose }: { scope: RolloutScope; onClose: () => void }): ReactElement {
  const preview = usePreview(JSON.stringify(scope), () => api.rollout.remove({ ...scope, dryRun: true }));
  return (
    <ActionDialog
      title="Remove this rule"
      confirm="Remove"
      blocked={!preview.isSuccess}
      run={(form) => api.rollout.remove({ ...scope, reason: form.text("reason") }).then(() => "Removed the rule")}
      onClose={onClose}
    >
      <p className="muted">A wider rule then decides. If there is none, Counterfoil sends.</p>
      <Problem error={preview.error} />
      {preview.isSuccess && <Consequences lines={preview.data} />}
      <WhyField />
    </ActionDialog>
  );
}

export function RemoveRuleAction({ rule }: { rule: RolloutRule }): ReactElement {
  return (
    <DialogButton
      needs="admin"
      label="Remove"
      dialog={(close) => <RemoveDialog scope={scopeOf(rule)} onClose={close} />}
    />
  );
}
