import { useQuery } from "@tanstack/react-query";
import { Gauge, Pause, Play } from "lucide-react";
import type { ReactElement } from "react";
import { api, type PauseRequest } from "../lib/api";
import { Action } from "../ui/Action";
import { Field } from "../ui/fields";
import { WhyField } from "./approval";

type Target = Pick<PauseRequest, "scope" | "key">;

function nameOf({ scope, key }: Target): string {
  return scope === "dispatch" ? "all sending" : `the ${scope} ${key}`;
}

export function PauseAction({
  target,
  paused,
  label,
  tenant,
}: {
  target: Target;
  paused: boolean;
  label?: string;
  /** The batch's tenant, if it may not be the chosen one. */
  tenant?: string;
}): ReactElement {
  const verb = paused ? "Resume" : "Pause";
  return (
    <Action
      key={verb}
      needs="admin"
      label={label ? `${verb} ${label}` : verb}
      icon={paused ? Play : Pause}
      primary={paused}
      title={`${verb} ${nameOf(target)}`}
      confirm={verb}
      run={async (form) => {
        await (tenant ? api.forTenant(tenant) : api).levers[paused ? "resume" : "pause"]({
          ...target,
          reason: form.text("reason"),
        });
        return `${verb}d ${nameOf(target)}`;
      }}
    >
      <p className="muted">
        {paused
          ? "What has been waiting is sent at once, by every worker."
          : "What is in flight finishes, and the rest waits safely. The objective's window runs on."}
      </p>
      <WhyField />
    </Action>
  );
}

export function LimitAction({ provider }: { provider: string }): ReactElement {
  const { data } = useQuery({ queryKey: ["levers"], queryFn: () => api.levers.get() });
  const limits = data?.providers.find(({ name }) => name === provider);
  const fields = {
    ratePerSecond: "Messages a second",
    concurrency: "Requests at once",
    pollsPerSecond: "Polls a second",
  };
  const names = Object.keys(fields) as (keyof typeof fields)[];
  return (
    <Action
      needs="admin"
      label="Limits"
      icon={Gauge}
      title={`Limits of ${provider}`}
      confirm="Change"
      blocked={!limits}
      run={async (form) => {
        const wanted = Object.fromEntries(names.map((name) => [name, form.number(name) ?? null]));
        await api.levers.limit(provider, { ...wanted, reason: form.text("reason") });
        return `Changed the limits of ${provider}`;
      }}
    >
      <p className="muted">They act on every worker at once. An empty field has the configuration's value.</p>
      <div className="pair">
        {limits &&
          names.map((name) => (
            <Field
              key={name}
              name={name}
              label={fields[name]}
              type="number"
              min={0}
              step="any"
              defaultValue={limits[name].overridden ? (limits[name].value ?? "") : ""}
              placeholder={String(limits[name].configured ?? "No limit")}
            />
          ))}
      </div>
      <WhyField />
    </Action>
  );
}
