import { ScrollText } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import { type AuditQuery, type AuditRecord, api } from "../../lib/api";
import { storyOf, to, useFilters } from "../../lib/url";
import { Chip, TextFilter } from "../../ui/filters";
import { Time } from "../../ui/marks";
import { Card, Page } from "../../ui/Page";
import { Empty } from "../../ui/states";
import { type Column, PagedTable } from "../../ui/Table";

function About({ of: { eventId, recipientId } }: { of: AuditRecord }): ReactNode {
  if (eventId && recipientId)
    return (
      <Link to={storyOf({ eventId, recipientId })}>
        {eventId}, {recipientId}
      </Link>
    );
  if (eventId) return <Link to={to("/event", { id: eventId })}>{eventId}</Link>;
  return recipientId && <Link to={to("/recipient", { id: recipientId })}>{recipientId}</Link>;
}

function describeDetails({ addressHash: _hash, ...details }: AuditRecord["details"]): string {
  return Object.entries(details)
    .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`)
    .join(", ");
}

const COLUMNS: Column<AuditRecord>[] = [
  { name: "When", kind: "short", cell: ({ at }) => <Time at={at} /> },
  { name: "Action", kind: "short", cell: ({ action }) => <Link to={to("/audit", { action })}>{action}</Link> },
  {
    name: "About",
    kind: "wide",
    cell: (entry) => (
      <>
        <About of={entry} />
        <small>{describeDetails(entry.details)}</small>
      </>
    ),
  },
  { name: "Key", cell: ({ keyName }) => keyName },
  { name: "Approved by", cell: ({ approvedBy }) => approvedBy },
  { name: "Reason", cell: ({ reason }) => reason },
];

export function Audit(): ReactElement {
  const [filter, setFilters] = useFilters<Pick<AuditQuery, "action" | "event">>("action", "event");
  return (
    <Page title="Audit log" about="What operators have done, newest first">
      <Card>
        <div className="toolbar">
          <TextFilter label="Event id" value={filter.event} onChange={(event) => setFilters({ event })} />
          <Chip label="action" value={filter.action} onChange={(action) => setFilters({ action })} />
        </div>
        <PagedTable
          label="Audit log"
          columns={COLUMNS}
          keyOf={({ id }) => id}
          filter={filter}
          list={(query) => api.audit.list(query)}
          empty={<Empty icon={ScrollText} title="Nothing matches" />}
        />
      </Card>
    </Page>
  );
}
