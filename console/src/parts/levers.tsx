import { useQuery } from "@tanstack/react-query";
import { Gauge, Pause, Play } from "lucide-react";
import { type ReactElement, useState } from "react";
import { api, type PauseRequest } from "../lib/api";
import { ActionDialog, DialogButton } from "../ui/Action";
import { Field } from "../ui/fields";
import type { Form } from "../ui/form";
import { Problem } from "../ui/states";
import { WhyField } from "./approval";

type Target = Pick<PauseRequest, "scope" | "key">;

function nameOf({ scope, key }: Target): string {
  return scope === "dispatch" ? "all sending" : `the ${scope} ${key}`;
}

interface PauseProps {
  target: Target;
  paused: boolean;
  label?: string;
  /** The batch's tenant, if it may not be the chosen one. */
  tenant?: string;
}

function PauseDialog({ onClose, ...live }: PauseProps & { onClose: () => void }): ReactElement {
  // A colleague's pause must not turn an open Pause dialog into a Resume.
  const [{ target, paused, tenant }] = useState(live);
  const verb = paused ? "Resume" : "Pause";
  const run = async (form: Form): Promise<string> => {
    const { levers } = tenant ? api.forTenant(tenant) : api;
    const result = await levers[paused ? "resume" : "pause"]({ ...target, reason: form.text("reason") });
    if (result.stillStopped?.length) return result.stillStopped.join(" ");
    return result.changed ? `${verb}d ${nameOf(target)}` : "Nothing changed: it was so already";
  };
  return (
    <ActionDialog title={`${verb} ${nameOf(target)}`} confirm={verb} run={run} onClose={onClose}>
      <p className="muted">
        {paused
          ? "What has been waiting is sent at once, unless something else stops it. A provider that is failing is tried with one message first."
          : "What is in flight finishes, and the rest waits safely. The objective's window runs on."}
      </p>
      <WhyField />
    </ActionDialog>
  );
}

export function PauseAction(props: PauseProps): ReactElement {
  const { paused, label } = props;
  return (
    <DialogButton
      needs="admin"
      label={[paused ? "Resume" : "Pause", label].filter(Boolean).join(" ")}
      icon={paused ? Play : Pause}
      primary={paused}
      dialog={(close) => <PauseDialog {...props} onClose={close} />}
    />
  );
}

const LIMITS = {
  ratePerSecond: "Messages a second",
  concurrency: "Requests at once",
  pollsPerSecond: "Polls a second",
};
const LIMIT_NAMES = Object.keys(LIMITS) as (keyof typeof LIMITS)[];

function LimitDialog({ provider, onClose }: { provider: string; onClose: () => void }): ReactElement {
  const query = useQuery({ queryKey: ["limits", provider], queryFn: () => api.levers.get(), gcTime: 0 });
  const limits = query.data?.providers.find(({ name }) => name === provider);
  const run = async (form: Form): Promise<string> => {
    const edited = LIMIT_NAMES.filter(form.isEdited).map((name) => [name, form.number(name) ?? null]);
    const { changed } = await api.levers.limit(provider, {
      ...Object.fromEntries(edited),
      reason: form.text("reason"),
    });
    return changed ? `Changed the limits of ${provider}` : "Nothing changed: it was so already";
  };
  return (
    <ActionDialog title={`Limits of ${provider}`} confirm="Change" blocked={!limits} run={run} onClose={onClose}>
      <p className="muted">They act on every worker at once. An empty field has the configuration's value.</p>
      <Problem error={query.error} />
      <div className="pair">
        {limits &&
          LIMIT_NAMES.map((name) => (
            <Field
              key={name}
              name={name}
              label={LIMITS[name]}
              type="number"
              min={0}
              step="any"
              defaultValue={limits[name].overridden ? (limits[name].value ?? "") : ""}
              placeholder={String(limits[name].configured ?? "No limit")}
            />
          ))}
      </div>
      <WhyField />
    </ActionDialog>
  );
}

export function LimitAction({ provider }: { provider: string }): ReactElement {
  return (
    <DialogButton
      needs="admin"
      label="Limits"
      icon={Gauge}
      dialog={(close) => <LimitDialog provider={provider} onClose={close} />}
    />
  );
}
