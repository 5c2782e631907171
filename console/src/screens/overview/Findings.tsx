import type { ReactNode } from "react";
import type { Finding, Pipeline } from "../../lib/api";
import { plural, words } from "../../lib/format";
import { useSession } from "../../lib/session";
import { inTenant } from "../../lib/url";
import { LimitAction, PauseAction } from "../../parts/levers";
import { Snippet } from "../../ui/marks";
import { Notice } from "../../ui/states";

const TONES = { critical: "bad", warning: "warn", notice: "quiet" } as const;

type Destination = [label: string, path: string, filter?: Record<string, string>];

const LINKS: Partial<Record<Finding["code"], Destination>> = {
  no_live_worker: ["See the workers", "/providers"],
  provider_paused: ["See the provider", "/providers"],
  provider_down: ["See the provider", "/providers"],
  sender_held: ["See the provider", "/providers"],
  uncertain_held: ["Resolve them", "/tasks", { reason: "held_for_operator" }],
  failures_rising: ["See the failures", "/failures"],
  complaint_rate: ["See the complaints", "/deliverability", { range: "day" }],
  template_failing: ["See the templates", "/templates"],
  unknown_template: ["See the templates", "/templates"],
  template_conflict: ["See the templates", "/templates"],
  events_unsendable: ["See the failures", "/failures"],
  unknown_brand: ["See the brands", "/brands"],
  sender_not_allowed: ["See the brands", "/brands"],
  rollout_unfinished: ["See the rollout", "/rollout"],
  webhook_failing: ["See the webhooks", "/providers"],
  suppressions_rising: ["See the suppressions", "/suppressions"],
};

/** Where a finding's command lists tasks, the link takes the same filters, so that the two cannot disagree. */
function destinationOf({ code, command }: Finding): Destination | undefined {
  if (!command.startsWith("counterfoil tasks ")) return LINKS[code];
  const flags = [...command.matchAll(/ --(\w+)[ =]'?([^\s']+)/g)].map(([, name, value]) => [name, value]);
  return ["See the tasks", "/tasks", Object.fromEntries(flags)];
}

function Lever({ finding, pipeline }: { finding: Finding; pipeline: Pipeline }): ReactNode {
  const within = useSession().manyTenants && !finding.tenant ? "all" : undefined;
  const { command, provider, stage, channel = null, lane, pause } = finding;
  if (pause) {
    return (
      <PauseAction
        paused
        tenant={pause.tenant ?? "default"}
        target={{ scope: pause.scope, key: pause.key ?? undefined }}
      />
    );
  }
  if (provider && command.startsWith("counterfoil limit")) return <LimitAction provider={provider} />;
  const oldest = pipeline.queues.find(
    (queue) => queue.stage === stage && queue.channel === channel && queue.lane === lane,
  )?.oldest;
  const link = destinationOf(finding);
  // A finding that names no tenant is the default tenant's, or is about them all.
  const href = link
    ? inTenant(finding.tenant ?? "default", link[1], { ...link[2], within })
    : oldest &&
      inTenant(oldest.tenant ?? "default", "/story", { event: oldest.eventId, recipient: oldest.recipientId });
  return (
    href && (
      <a className="button" href={href}>
        {link?.[0] ?? "See the oldest"}
      </a>
    )
  );
}

export function Findings({ pipeline }: { pipeline: Pipeline }): ReactNode {
  // A silence has a notice of its own, with the button that ends it.
  const findings = pipeline.findings.filter(({ code }) => code !== "alerts_silenced");
  return findings.map((finding) => {
    const { id, severity, cause, evidence, symptoms, advice, command } = finding;
    return (
      <Notice key={id} tone={TONES[severity]} action={<Lever finding={finding} pipeline={pipeline} />}>
        <details className="finding" open={severity !== "notice" || undefined}>
          <summary>
            <span className="unseen">{words(severity)}: </span>
            <strong>{cause}</strong>
          </summary>
          <ul className="muted">
            {evidence.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
          {symptoms.length > 0 && (
            <details>
              <summary>{plural(symptoms.length, "symptom")} of this</summary>
              <ul className="muted">
                {symptoms.map((symptom) => (
                  <li key={symptom.id}>{symptom.cause}</li>
                ))}
              </ul>
            </details>
          )}
          <p>{advice}</p>
          <Snippet>{command}</Snippet>
        </details>
      </Notice>
    );
  });
}
