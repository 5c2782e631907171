import type { ReactElement } from "react";
import { Link } from "react-router";
import type { Pipeline, ProviderStatus } from "../../lib/api";
import { useIsStale } from "../../lib/clock";
import { CHANNELS, durationOfMs, number, percent, type Tone, words } from "../../lib/format";
import { usePipeline } from "../../lib/pipeline";
import { to } from "../../lib/url";
import { LimitAction, PauseAction } from "../../parts/levers";
import { Badge, Time } from "../../ui/marks";
import { Card, Facts, Page } from "../../ui/Page";
import { Loaded, Notice } from "../../ui/states";
import { Webhooks } from "./Webhooks";
import { Workers } from "./Workers";

const STATUSES = {
  ok: ["good", "Ready"],
  breaker_open: ["bad", "Breaker open"],
  account_paused: ["bad", "Account paused"],
} as const;

/** A provider's own status knows nothing of a pause of its channel, or of there being no worker to use it. */
function statusOf(
  { status, paused, channels, heldUntil }: ProviderStatus,
  { pauses, workers }: Pipeline,
): readonly [Tone, string] {
  if (paused) return ["warn", "Paused by an operator"];
  if (status !== "ok") return STATUSES[status];
  if (pauses.some(({ scope }) => scope === "dispatch")) return ["warn", "All sending is paused"];
  const stopped = channels.filter((channel) => pauses.some(({ scope, key }) => scope === "channel" && key === channel));
  if (stopped.length > 0) return ["warn", `Paused for ${stopped.map((channel) => CHANNELS[channel]).join(" and ")}`];
  if (!workers.some((worker) => worker.status === "alive" && worker.roles.includes("dispatch")))
    return ["bad", "No worker sends"];
  return heldUntil ? ["warn", "Slowed down"] : STATUSES.ok;
}

function ProviderCard({
  provider,
  badge: [tone, label],
}: {
  provider: ProviderStatus;
  badge: readonly [Tone, string];
}): ReactElement {
  const {
    name,
    type,
    channels,
    status,
    paused,
    lastFault,
    heldUntil,
    heldSenders,
    ratePerSecond,
    concurrency,
    poll,
    lastCallbackAt,
  } = provider;
  return (
    <Card
      title={name}
      about={`${type}, for ${channels.map((channel) => CHANNELS[channel]).join(" and ") || "no channel"}`}
      actions={
        <>
          <LimitAction provider={name} />
          {(status !== "ok" || heldSenders.length > 0) && !paused && (
            <PauseAction paused target={{ scope: "provider", key: name }} label="now" />
          )}
          <PauseAction paused={paused} target={{ scope: "provider", key: name }} />
        </>
      }
    >
      {heldSenders.map(({ from, stream, since, reason, code }) => (
        <div key={`${from} ${stream}`} className="padded">
          <Notice tone="warn">
            The sender {from}
            {stream && ` on the stream ${stream}`} was held <Time at={since} />: {words(reason)}
            {code && ` (code ${code})`}
          </Notice>
        </div>
      ))}
      <div className="padded">
        <Facts
          of={{
            Status: <Badge tone={tone}>{label}</Badge>,
            "Rate limit": ratePerSecond === null ? "None" : `${number(ratePerSecond)}/s`,
            "Requests at once": concurrency,
            "Being followed": number(poll.unresolved),
            "Polls wanted": `${number(poll.demandPerSecond)} of ${number(poll.budgetPerSecond)}/s`,
            "Poll lag": durationOfMs(poll.lagMs),
            "Last callback": lastCallbackAt ? (
              <Time at={lastCallbackAt} />
            ) : provider.expectsCallbacks ? (
              "None yet"
            ) : (
              "Not set up"
            ),
            "Last fault": lastFault && (
              <>
                {words(lastFault.reason)} {lastFault.code}
                <small>
                  <Time at={lastFault.at} />
                </small>
              </>
            ),
            "Next try": heldUntil ? <Time at={heldUntil} /> : status !== "ok" && "With the next message",
          }}
        />
      </div>
    </Card>
  );
}

function Reputation({ of }: { of: Pipeline["reputation"][number] }): ReactElement {
  const against = (rate: number, limit: number): ReactElement => (
    <>
      {percent(rate)}
      <small>The limit is {percent(limit)}</small>
    </>
  );
  return (
    <Card
      title="Email reputation"
      about="Over the last day"
      actions={<Link to={to("/deliverability", { within: "all" })}>See deliverability</Link>}
    >
      <div className="padded">
        <Facts
          of={{
            Sent: number(of.sent),
            Bounced: against(of.bounceRate, of.bounceLimit),
            Complaints: against(of.complaintRate, of.complaintLimit),
          }}
        />
      </div>
    </Card>
  );
}

export function Providers(): ReactElement {
  const query = usePipeline();
  const isStale = useIsStale(query);
  const isPaused = (scope: string, key: string | null = null): boolean =>
    query.data?.pauses.some((pause) => pause.scope === scope && pause.key === key) ?? false;
  return (
    <Page
      title="Providers and workers"
      actions={
        query.data && (
          <>
            {query.data.reputation.map(({ channel }) => (
              <PauseAction
                key={channel}
                paused={isPaused("channel", channel)}
                target={{ scope: "channel", key: channel }}
                label={channel === "sms" ? "SMS" : channel}
              />
            ))}
            <PauseAction paused={isPaused("dispatch")} target={{ scope: "dispatch" }} label="everything" />
          </>
        )
      }
    >
      <Loaded query={query}>
        {({ providers, workers, leases, pauses, reputation }) => (
          <>
            {pauses.map(({ scope, key, tenant, actor, at, reason }) => (
              <Notice key={[scope, key, tenant].join()} tone="warn">
                {key ? `The ${scope} ${key}` : "All sending"} was paused <Time at={at} /> by {actor}
                {reason && `: ${reason}`}
              </Notice>
            ))}
            <div className="columns">
              {providers.map((provider) => (
                <ProviderCard
                  key={provider.name}
                  provider={provider}
                  badge={isStale ? ["quiet", "Not known"] : statusOf(provider, query.data as Pipeline)}
                />
              ))}
            </div>
            <Workers workers={workers} leases={leases} />
            {reputation.map((of) => of.channel === "email" && <Reputation key={of.channel} of={of} />)}
            <Webhooks />
          </>
        )}
      </Loaded>
    </Page>
  );
}
