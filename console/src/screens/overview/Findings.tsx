import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Finding, Pipeline } from "../../lib/api";
import { words } from "../../lib/format";
import { storyOf } from "../../lib/url";
import { LimitAction, PauseAction } from "../../parts/levers";
import { Snippet } from "../../ui/marks";
import { Notice } from "../../ui/states";

const TONES = { critical: "bad", warning: "warn", notice: "quiet" } as const;

const LINKS: Partial<Record<Finding["code"], [label: string, path: string]>> = {
  no_live_worker: ["See the workers", "/providers"],
  provider_paused: ["See the provider", "/providers"],
  provider_down: ["See the provider", "/providers"],
  sender_held: ["See the provider", "/providers"],
  leases_not_renewed: ["See the uncertain tasks", "/tasks?state=uncertain"],
  uncertain_held: ["Resolve them", "/tasks?reason=held_for_operator"],
  callbacks_stopped: ["See what waits", "/tasks?state=accepted"],
  failures_rising: ["See the failures", "/failures"],
  bounce_rate: ["See the bounces", "/tasks?reason=hard_bounce"],
  complaint_rate: ["See the complaints", "/suppressions?reason=complaint"],
  suppressions_rising: ["See the suppressions", "/suppressions"],
};

function Lever({ finding, pipeline }: { finding: Finding; pipeline: Pipeline }): ReactNode {
  const { code, command, provider, stage, channel = null, lane, pause } = finding;
  // The button would act on the batch of that name in the console's own tenant, so only the command is shown.
  if (pause?.scope === "batch" && pause.tenant) return null;
  if (pause) return <PauseAction paused target={{ scope: pause.scope, key: pause.key ?? undefined }} />;
  if (provider && command.startsWith("counterfoil limit")) return <LimitAction provider={provider} />;
  const oldest = pipeline.queues.find(
    (queue) => queue.stage === stage && queue.channel === channel && queue.lane === lane,
  )?.oldest;
  const [label, path] = LINKS[code] ?? (oldest ? ["See the oldest", storyOf(oldest)] : []);
  return (
    path && (
      <Link className="button" to={path}>
        {label}
      </Link>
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
