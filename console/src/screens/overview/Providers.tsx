import type { ReactElement } from "react";
import type { Pipeline, ProviderStatus } from "../../lib/api";
import { CHANNELS, number, percent, words } from "../../lib/format";
import { span, usePipeline } from "../../lib/pipeline";
import { LimitAction, PauseAction } from "../../parts/levers";
import { Badge, Time } from "../../ui/marks";
import { Card, Facts, Page } from "../../ui/Page";
import { Loaded, Notice } from "../../ui/states";
import { Webhooks } from "./Webhooks";
import { Workers } from "./Workers";

const STATUSES = {
  ok: ["good", "Sending"],
  breaker_open: ["bad", "Breaker open"],
  account_paused: ["bad", "Account paused"],
} as const;

function ProviderCard({ provider }: { provider: ProviderStatus }): ReactElement {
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
  const [tone, label] = paused ? (["warn", "Paused by an operator"] as const) : STATUSES[status];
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
            "Poll lag": span(poll.lagMs),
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
            "Next try": heldUntil && <Time at={heldUntil} />,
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
    <Card title="Email reputation" about="Over the last day">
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
            {pauses.map(({ scope, key, actor, at, reason }) => (
              <Notice key={scope + key} tone="warn">
                {key ? `The ${scope} ${key}` : "All sending"} was paused <Time at={at} /> by {actor}
                {reason && `: ${reason}`}
              </Notice>
            ))}
            <div className="columns">
              {providers.map((provider) => (
                <ProviderCard key={provider.name} provider={provider} />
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
