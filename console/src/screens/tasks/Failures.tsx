import { useQuery } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import { api, type Channel, type FailureGroup, type FailuresQuery } from "../../lib/api";
import { CHANNELS, number, sentence } from "../../lib/format";
import { to, useFilters } from "../../lib/url";
import { useTenantFilter } from "../../parts/TenantFilter";
import { TenantLink } from "../../parts/TenantLink";
import { Segments } from "../../ui/fields";
import { SelectFilter } from "../../ui/filters";
import { ChannelName, StateBadge, Time } from "../../ui/marks";
import { Card, Page } from "../../ui/Page";
import { Empty, Loaded } from "../../ui/states";
import { type Column, Table } from "../../ui/Table";

function columnsFor({ event, batch }: FailuresQuery, isAcross: boolean): Column<FailureGroup>[] {
  const within = isAcross ? "all" : undefined;
  return [
    {
      name: "Tasks",
      kind: "number",
      cell: ({ count, channel, state, reason }) => (
        <Link to={to("/tasks", { event, batch, channel, state, reason, within })}>{number(count)}</Link>
      ),
    },
    { name: "Channel", kind: "short", cell: ({ channel }) => <ChannelName channel={channel} /> },
    { name: "State", kind: "short", cell: ({ state }) => <StateBadge state={state} /> },
    {
      name: "Why",
      cell: ({ description, advice }) => (
        <>
          {sentence(description)}
          <small>{advice}</small>
        </>
      ),
    },
    {
      name: "Newest",
      kind: "wide",
      cell: ({ newest }) =>
        newest && (
          <>
            <TenantLink
              tenant={newest.tenant}
              path="/story"
              parameters={{ event: newest.eventId, recipient: newest.recipientId }}
            >
              {newest.eventId}
            </TenantLink>{" "}
            <span className="muted">
              <Time at={newest.at} />
            </span>
            <small>{[newest.code, newest.detail].filter(Boolean).join(": ")}</small>
          </>
        ),
    },
  ];
}

export function FailureGroups({
  query: wanted,
  quietWhenEmpty,
  isAcross = false,
}: {
  query: FailuresQuery;
  quietWhenEmpty?: boolean;
  /** Covers all tenants. */
  isAcross?: boolean;
}): ReactNode {
  const query = useQuery({
    queryKey: ["failures", wanted, isAcross],
    queryFn: () => (isAcross ? api.forTenant("*") : api).support.failures(wanted),
    refetchInterval: 5_000,
  });
  if (quietWhenEmpty && !query.data?.total) return null;
  return (
    <Card title={quietWhenEmpty ? "Failures by reason" : undefined}>
      <Loaded query={query}>
        {({ items }) => (
          <Table
            label="Failures"
            columns={columnsFor(wanted, isAcross)}
            rows={items}
            keyOf={({ channel, state, reason }) => channel + state + reason}
            empty={<Empty icon={CircleCheck} title="Nothing has failed" />}
          />
        )}
      </Loaded>
    </Card>
  );
}

export function Failures(): ReactElement {
  const [{ channel, show }, setFilters] = useFilters<{ channel: Channel; show: string }>("channel", "show");
  const { isAcross, control } = useTenantFilter("one");
  return (
    <Page
      title="Failures"
      about="What has failed or is in trouble, by reason"
      actions={
        <>
          {control}
          <SelectFilter
            label="Channel"
            options={CHANNELS}
            value={channel}
            onChange={(chosen) => setFilters({ channel: chosen })}
          />
          <Segments
            label="Show"
            options={{ failures: "Failures", skips: "Skips too" }}
            value={show ?? "failures"}
            onChange={(chosen) => setFilters({ show: chosen })}
          />
        </>
      }
    >
      <FailureGroups query={{ channel, skipped: show === "skips" }} isAcross={isAcross} />
    </Page>
  );
}
