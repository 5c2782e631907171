import { useQuery } from "@tanstack/react-query";
import { lazy, type ReactElement, Suspense } from "react";
import { api, type Pipeline, type Queue, type Rollout, SERVER_URL } from "../../lib/api";
import { useIsStale } from "../../lib/clock";
import { CHANNELS, durationOfMs, number, percent, plural, type Tone } from "../../lib/format";
import { usePipeline } from "../../lib/pipeline";
import { useSession } from "../../lib/session";
import { useFilters } from "../../lib/url";
import { Segments } from "../../ui/fields";
import { Badge, ChannelName, Snippet } from "../../ui/marks";
import { Card, Page } from "../../ui/Page";
import { Loaded, Loading } from "../../ui/states";
import { Findings } from "./Findings";
import { Silences } from "./Silences";
import { Stages } from "./Stages";
import { Today } from "./Today";

// The chart library is most of the console's weight, and the numbers should not wait for it.
const Charts = lazy(() => import("./Charts"));

const STATUSES = {
  ok: ["good", "Healthy"],
  warning: ["warn", "Needs a look"],
  critical: ["bad", "Receipts are at risk"],
} as const;

const ROLLOUT_EVERY_MS = 10_000;

/** In shadow mode nothing is sent, so the pipeline is not shown as healthy even when it has no finding. */
function statusOf({ status }: Pipeline, rollout: Rollout | undefined): readonly [Tone, string] {
  return status === "ok" && rollout?.mode === "shadow" ? ["warn", "In shadow: sending nothing"] : STATUSES[status];
}

function FirstReceipt(): ReactElement {
  const event = JSON.stringify({
    id: "order-1",
    type: "order.settled",
    recipients: [{ id: "cus_1", email: "you@example.com" }],
    data: { orderId: "1", currency: "USD", total: 4200 },
  });
  return (
    <Card
      title="Send a first receipt"
      about="Nothing has been recorded yet. With your key in COUNTERFOIL_API_KEY, run either of these."
    >
      <div className="padded stack">
        <Snippet>{`npx counterfoil send --email you@example.com --url ${SERVER_URL}`}</Snippet>
        <Snippet>{`curl ${SERVER_URL}/v1/events -H "Authorization: Bearer $COUNTERFOIL_API_KEY" \\\n  -H "Content-Type: application/json" -d '${event}'`}</Snippet>
      </div>
    </Card>
  );
}

function ObjectiveCard({ objective }: { objective: Pipeline["objectives"][number] }): ReactElement {
  const { channel, target, windowMs, periods } = objective;
  const { ratio, burnRate, eligible, good, handedOff } = periods["30d"];
  const left = Math.max(0, 1 - burnRate);
  const tone = left === 0 ? "bad" : left < 0.25 ? "warn" : "good";
  return (
    <section className="card padded objective" aria-label={`${CHANNELS[channel]} objective`}>
      <div>
        <h2>
          <ChannelName channel={channel} />
        </h2>
        <strong className="figure">{ratio === null ? "–" : percent(ratio)}</strong>
        <small>
          in {durationOfMs(windowMs)}, over 30 days; target {percent(target)}
        </small>
      </div>
      <div className={tone}>
        <p className="row spread">
          <span className="muted">Error budget</span> <strong className="inked">{percent(left)} left</strong>
        </p>
        <div className="bar">{left > 0 && <span style={{ width: `${left * 100}%` }} />}</div>
        <small>
          {eligible === 0
            ? "No window has ended yet"
            : `${plural(eligible - good, "miss", "misses")} in ${number(eligible)}; burning ${number(periods["1h"].burnRate)}×`}
          {handedOff > 0 && `; ${number(handedOff)} only handed off`}
        </small>
      </div>
    </section>
  );
}

export function Overview(): ReactElement {
  const query = usePipeline();
  const [{ lane = "transactional" }, setFilters] = useFilters<{ lane: Queue["lane"] }>("lane");
  const { manyTenants } = useSession();
  const rollout = useQuery({
    queryKey: ["rollout"],
    queryFn: () => api.rollout.get(),
    refetchInterval: ROLLOUT_EVERY_MS,
  });
  const isStale = useIsStale(query);
  const [tone, status] =
    query.data && !isStale ? statusOf(query.data, rollout.data) : (["bad", "Not known: no answer"] as const);
  return (
    <Page
      title="Overview"
      actions={
        <>
          {query.data && !rollout.isPending && <Badge tone={tone}>{status}</Badge>}
          <Segments
            label="Lane"
            options={{ transactional: "Receipts", bulk: "Bulk" }}
            value={lane}
            onChange={(chosen) => setFilters({ lane: chosen })}
          />
        </>
      }
    >
      <Loaded query={query}>
        {(pipeline) => (
          <>
            {pipeline.unexpanded === 0 && Object.keys(pipeline.counts).length === 0 && <FirstReceipt />}
            <Silences />
            <Findings pipeline={pipeline} />
            <Stages queues={pipeline.queues.filter((queue) => queue.lane === lane)} />
            <Today isAcross={manyTenants} />
            <div className="columns">
              {pipeline.objectives.map(
                (objective) =>
                  objective.lane === lane && <ObjectiveCard key={objective.channel} objective={objective} />,
              )}
            </div>
            <Suspense fallback={<Loading />}>
              <Charts lane={lane} />
            </Suspense>
          </>
        )}
      </Loaded>
    </Page>
  );
}
