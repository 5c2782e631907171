import { ArrowRight } from "lucide-react";
import { Fragment, type ReactElement } from "react";
import { Link } from "react-router";
import type { Queue } from "../../lib/api";
import { CHANNELS, durationOfMs, number, outlook } from "../../lib/format";
import { STAGE_NAMES } from "../../lib/pipeline";
import { useSession } from "../../lib/session";
import { to } from "../../lib/url";
import { TenantLink } from "../../parts/TenantLink";
import { ChannelName } from "../../ui/marks";
import { Card } from "../../ui/Page";

const WORK = {
  expand: "Recorded, and not yet decided",
  dispatch: "Rendered, and not yet sent",
  confirm: "Sent, with no final word",
};

/** The oldest age, on a track as long as the objective's window, with a mark at the warning. */
function Clock({ queue }: { queue: Queue }): ReactElement {
  const { stage, channel, lane, count, oldest, oldestAgeMs, p95AgeMs, lagMs, warnAfterMs, windowMs, behind } = queue;
  const tone = behind ? "bad" : oldestAgeMs > warnAfterMs ? "warn" : "good";
  const share = (ms: number): string => `${Math.min(100, (100 * ms) / windowMs)}%`;
  const rows = to("/tasks", { stage, channel, priority: lane, within: useSession().manyTenants ? "all" : undefined });
  return (
    <li className={`clock ${tone}`} aria-label={`${STAGE_NAMES[stage]}${channel ? ` ${CHANNELS[channel]}` : ""}`}>
      <p className="row spread">
        {channel ? <ChannelName channel={channel} /> : "All channels"}
        {count > 0 && channel ? (
          <Link to={rows}>{number(count)} waiting</Link>
        ) : (
          <span className="muted">{number(count)} waiting</span>
        )}
      </p>
      <p>
        <strong className={tone === "good" ? "figure" : "figure inked"}>{durationOfMs(oldestAgeMs)}</strong>{" "}
        <span className="muted">
          {oldest ? (
            <TenantLink
              tenant={oldest.tenant ?? "default"}
              path="/story"
              parameters={{ event: oldest.eventId, recipient: oldest.recipientId }}
            >
              oldest
            </TenantLink>
          ) : (
            "oldest"
          )}
          , of a {durationOfMs(windowMs)} window
        </span>
      </p>
      <div className="track" title={`The warning comes at ${durationOfMs(warnAfterMs)}`}>
        <span style={{ width: share(oldestAgeMs) }} />
        <i style={{ left: share(warnAfterMs) }} />
      </div>
      <small>
        p95 {durationOfMs(p95AgeMs)} · {outlook(queue)}
        {queue.scheduled > 0 && ` · ${number(queue.scheduled)} more not yet due`}
        {stage === "confirm" && lagMs >= 1000 && ` · polls ${durationOfMs(lagMs)} behind`}
      </small>
    </li>
  );
}

export function Stages({ queues }: { queues: Queue[] }): ReactElement {
  return (
    <div className="stages">
      {(Object.keys(WORK) as Queue["stage"][]).map((stage, index) => (
        <Fragment key={stage}>
          {index > 0 && <ArrowRight />}
          <Card title={STAGE_NAMES[stage]} about={WORK[stage]}>
            <ul>{queues.map((queue) => queue.stage === stage && <Clock key={queue.channel} queue={queue} />)}</ul>
          </Card>
        </Fragment>
      ))}
    </div>
  );
}
