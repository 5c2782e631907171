import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import { api, CHOSEN_TENANT, type SearchHit, type SearchResult } from "../../lib/api";
import { CHANNEL_ORDER, CHANNELS, words } from "../../lib/format";
import { to, useFilters } from "../../lib/url";
import { useTenantFilter } from "../../parts/TenantFilter";
import { TenantLink } from "../../parts/TenantLink";
import { Badge, StateBadge, Time } from "../../ui/marks";
import { Card, Page } from "../../ui/Page";
import { Empty, Notice } from "../../ui/states";
import { type Column, PagedTable } from "../../ui/Table";
import { Refusals } from "./Refusals";

const COLUMNS: Column<SearchHit>[] = [
  {
    name: "Event",
    cell: (hit) => (
      <>
        <TenantLink tenant={hit.tenant} path="/story" parameters={{ event: hit.eventId, recipient: hit.recipientId }}>
          {hit.eventId}
        </TenantLink>
        <small>{hit.type}</small>
      </>
    ),
  },
  {
    name: "Recipient",
    cell: ({ tenant, recipientId }) => (
      <TenantLink tenant={tenant} path="/recipient" parameters={{ id: recipientId }}>
        {recipientId}
      </TenantLink>
    ),
  },
  { name: "Tenant", kind: "short", cell: ({ tenant }) => tenant },
  ...CHANNEL_ORDER.map(
    (channel): Column<SearchHit> => ({
      name: CHANNELS[channel],
      cell({ tasks }) {
        if (tasks.length === 0) return <Badge tone="busy">Not yet expanded</Badge>;
        const task = tasks.find((each) => each.channel === channel);
        return (
          task && (
            <>
              <StateBadge state={task.state} />
              <small>{task.address}</small>
            </>
          )
        );
      },
    }),
  ),
  { name: "Matched", kind: "short", cell: ({ matched }) => words(matched) },
  { name: "Occurred", kind: "short", cell: ({ occurredAt }) => <Time at={occurredAt} /> },
];

function useSearch(q: string, isAcross: boolean): SearchResult | undefined {
  const client = isAcross ? api.forTenant("*") : api;
  return useQuery({ queryKey: ["search", q, isAcross], queryFn: () => client.support.search({ q, limit: 1 }) }).data;
}

/** Matches other than recipients: refused events, orders that a source ignored, and an event's or batch's id. */
function OtherMatches({ q, isAcross }: { q: string; isAcross: boolean }): ReactNode {
  const data = useSearch(q, isAcross);
  // The links to progress stay in the tenant that is shown.
  const own = useSearch(q, false);
  if (!data) return null;
  return (
    <>
      <Refusals of={data.refusals} namesTenants={isAcross} />
      {data.ignored.map(({ tenant, source, eventId, type, orderId, description, at }) => (
        <Notice key={`${tenant} ${source} ${eventId}`} tone="quiet">
          Order {orderId}
          {isAcross && ` of ${tenant}`}: the source {source} has not recorded {type}, last told of <Time at={at} />.{" "}
          {description}.
        </Notice>
      ))}
      {(["event", "batch"] as const).map(
        (scope) =>
          own?.[scope] && (
            <Notice
              key={scope}
              tone="quiet"
              action={
                <Link className="button" to={to(`/${scope}`, { id: q })}>
                  See its progress
                </Link>
              }
            >
              This is the id of {scope === "event" ? "an event" : "a batch"}.
            </Notice>
          ),
      )}
      {data.partial && (
        <Notice tone="quiet">
          Some recipients that are not yet expanded may be missing here, as may older orders that were only emailed, if
          this is a phone number.
        </Notice>
      )}
    </>
  );
}

export function Search(): ReactElement {
  const [{ q }] = useFilters<{ q: string }>("q");
  const { isAcross, client, control } = useTenantFilter(CHOSEN_TENANT ? "one" : "all");
  const hint =
    "The box above takes a whole order id, recipient id, email address, phone number or provider message id.";
  return (
    <Page kind={q && "Search"} title={q ?? "Search"} actions={control}>
      {q && <OtherMatches q={q} isAcross={isAcross} />}
      <Card>
        {q ? (
          <PagedTable
            label={isAcross ? "Matches in all tenants" : "Matches"}
            columns={COLUMNS.filter(({ name }) => name !== "Tenant" || isAcross)}
            keyOf={({ tenant, eventId, recipientId }) => JSON.stringify([tenant, eventId, recipientId])}
            filter={{ q }}
            list={(query) => client.support.search(query)}
            empty={
              <Empty icon={SearchX} title="No recipient matches">
                {hint} If the customer may have mistyped their address, try the order id.
              </Empty>
            }
          />
        ) : (
          <Empty title="Whose receipt are you looking for?">
            {hint} Press <kbd>/</kbd> to go there.
          </Empty>
        )}
      </Card>
    </Page>
  );
}
