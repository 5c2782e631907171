import { useQuery } from "@tanstack/react-query";
import type { ReactElement, ReactNode } from "react";
import { api, type Pipeline, type ProviderStatus, type WebhookEndpoint } from "../../lib/api";
import { CHANNELS, number, percent, plural, words } from "../../lib/format";
import { span, usePipeline } from "../../lib/pipeline";
import { LimitAction, PauseAction } from "../../parts/levers";
import { Action } from "../../ui/Action";
import { Badge, Time } from "../../ui/marks";
import { Card, Facts, Page } from "../../ui/Page";
import { Empty, Loaded, Notice } from "../../ui/states";
import { type Column, Table } from "../../ui/Table";

const STATUSES = {
  ok: ["good", "Sending"],
  breaker_open: ["bad", "Breaker open"],
  account_paused: ["bad", "Account paused"],
} as const;
const WORKER_TONES = { alive: "good", stopped: "quiet", lost: "bad" } as const;
const WEBHOOK_TONES = { ok: "good", failing: "warn", held: "warn", disabled: "bad" } as const;

const WORKER_COLUMNS: Column<Pipeline["workers"][number]>[] = [
  { name: "Worker", cell: ({ id }) => <code>{id}</code> },
  { name: "Roles", cell: ({ roles }) => roles.join(", ") },
  { name: "Status", cell: ({ status }) => <Badge tone={WORKER_TONES[status]}>{words(status)}</Badge> },
  { name: "Leases", kind: "number", cell: ({ leases }) => number(leases) },
  { name: "Started", kind: "short", cell: ({ startedAt }) => <Time at={startedAt} /> },
  { name: "Last seen", kind: "short", cell: ({ seenAt }) => <Time at={seenAt} /> },
];

const WEBHOOK_COLUMNS: Column<WebhookEndpoint>[] = [
  {
    name: "Endpoint",
    cell: ({ name, origin }) => (
      <>
        {name}
        <small>{origin}</small>
      </>
    ),
  },
  {
    name: "Status",
    cell: ({ status, lastError }) => (
      <>
        <Badge tone={WEBHOOK_TONES[status]}>{words(status)}</Badge>
        <small>{lastError}</small>
      </>
    ),
  },
  { name: "Waiting", kind: "number", cell: ({ waiting }) => number(waiting) },
  { name: "Out of attempts", kind: "number", cell: ({ failed }) => number(failed) },
  {
    name: "Actions",
    kind: "actions",
    cell: ({ name, status }) =>
      status !== "ok" && (
        <Action
          needs="admin"
          label="Retry"
          title={`Retry ${name}`}
          confirm="Retry"
          run={async () => `Queued ${plural((await api.webhooks.retry(name)).queued, "message")}`}
        >
          <p className="muted">The endpoint is enabled, and all its undelivered messages are due now.</p>
        </Action>
      ),
  },
];

function ProviderCard({ provider }: { provider: ProviderStatus }): ReactElement {
  const {
    name,
    type,
    channels,
    status,
    paused,
    lastFault,
    heldUntil,
    ratePerSecond,
    concurrency,
    poll,
    lastCallbackAt,
  } = provider;
  const [tone, standing] = paused ? (["warn", "Paused by an operator"] as const) : STATUSES[status];
  return (
    <Card
      title={name}
      about={`${type}, for ${channels.map((channel) => CHANNELS[channel]).join(" and ") || "no channel"}`}
      actions={
        <>
          <LimitAction provider={name} />
          {status !== "ok" && !paused && <PauseAction paused target={{ scope: "provider", key: name }} label="now" />}
          <PauseAction paused={paused} target={{ scope: "provider", key: name }} />
        </>
      }
    >
      <div className="padded">
        <Facts
          of={{
            Status: <Badge tone={tone}>{standing}</Badge>,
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

function Webhooks(): ReactNode {
  const { data } = useQuery({ queryKey: ["webhooks"], queryFn: () => api.webhooks.list(), refetchInterval: 10_000 });
  if (!data?.items.length) return null;
  return (
    <Card title="Outbound webhooks">
      <Table label="Webhooks" columns={WEBHOOK_COLUMNS} rows={data.items} keyOf={({ name }) => name} empty={null} />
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
            <Card
              title="Workers"
              about={`${plural(leases.held, "lease")} held, ${leases.unrenewed} past their renewal, ${leases.expired} ran out in five minutes`}
            >
              <Table
                label="Workers"
                columns={WORKER_COLUMNS}
                rows={workers}
                keyOf={({ id }) => id}
                empty={<Empty title="No worker has been seen in the last hour" />}
              />
            </Card>
            {reputation.map(
              ({ channel, sent, bounceRate, bounceLimit, complaintRate, complaintLimit }) =>
                channel === "email" && (
                  <Card key={channel} title="Email reputation" about="Over the last day">
                    <div className="padded">
                      <Facts
                        of={{
                          Sent: number(sent),
                          Bounced: (
                            <>
                              {percent(bounceRate)}
                              <small>The limit is {percent(bounceLimit)}</small>
                            </>
                          ),
                          Complaints: (
                            <>
                              {percent(complaintRate)}
                              <small>The limit is {percent(complaintLimit)}</small>
                            </>
                          ),
                        }}
                      />
                    </div>
                  </Card>
                ),
            )}
            <Webhooks />
          </>
        )}
      </Loaded>
    </Page>
  );
}
