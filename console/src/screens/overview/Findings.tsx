import type { ReactNode } from "react";
import { CHOSEN_TENANT, type Finding, type Pipeline } from "../../lib/api";
import { words } from "../../lib/format";
import { useSession } from "../../lib/session";
import { inTenant } from "../../lib/url";
import { LimitAction, PauseAction } from "../../parts/levers";
import { Snippet } from "../../ui/marks";
import { Notice } from "../../ui/states";

const TONES = { critical: "bad", warning: "warn", notice: "quiet" } as const;

const LINKS: Partial<Record<Finding["code"], [label: string, path: string, filter?: Record<string, string>]>> = {
  no_live_worker: ["See the workers", "/providers"],
  provider_paused: ["See the provider", "/providers"],
  provider_down: ["See the provider", "/providers"],
  sender_held: ["See the provider", "/providers"],
  leases_not_renewed: ["See the uncertain tasks", "/tasks", { state: "uncertain" }],
  uncertain_held: ["Resolve them", "/tasks", { reason: "held_for_operator" }],
  callbacks_stopped: ["See what waits", "/tasks", { state: "accepted" }],
  failures_rising: ["See the failures", "/failures"],
  bounce_rate: ["See the bounces", "/tasks", { reason: "hard_bounce" }],
  complaint_rate: ["See the complaints", "/suppressions", { reason: "complaint" }],
  suppressions_rising: ["See the suppressions", "/suppressions"],
};

function Lever({ finding, pipeline }: { finding: Finding; pipeline: Pipeline }): ReactNode {
  const within = useSession().manyTenants && !finding.tenant ? "all" : undefined;
  const { code, command, provider, stage, channel = null, lane, pause } = finding;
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
  const link = LINKS[code];
  // A finding is about the whole installation, and what it points to may be in any tenant.
  const href = link
    ? inTenant(finding.tenant ?? CHOSEN_TENANT ?? "default", link[1], { ...link[2], within })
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
  return pipeline.findings.map((finding) => {
    const { code, severity, cause, evidence, advice, command, stage, channel, lane, provider, pause } = finding;
    return (
      <Notice
        key={[code, stage, channel, lane, provider, finding.tenant, pause?.key].join()}
        tone={TONES[severity]}
        action={<Lever finding={finding} pipeline={pipeline} />}
      >
        <details className="finding" open={severity === "critical" || undefined}>
          <summary>
            <span className="unseen">{words(severity)}: </span>
            <strong>{cause}</strong>
          </summary>
          <ul className="muted">
            {evidence.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
          <p>{advice}</p>
          <Snippet>{command}</Snippet>
        </details>
      </Notice>
    );
  });
}
