import { ScrollText } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import { type AuditQuery, type AuditRecord, api } from "../../lib/api";
import { moment } from "../../lib/format";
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
  {
    name: "When",
    kind: "short",
    cell: ({ at }) => (
      <>
        {moment(at)}
        <small>
          <Time at={at} />
        </small>
      </>
    ),
  },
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
  {
    name: "By",
    cell: ({ keyName, person }) => (
      <>
        <Link to={to("/audit", { by: person ?? keyName })}>{person ?? keyName}</Link>
        <small>{person ? "Person" : "Key"}</small>
      </>
    ),
  },
  { name: "Approved by", cell: ({ approvedBy }) => approvedBy },
  { name: "Reason", cell: ({ reason }) => reason },
];

function DayFilter(props: { label: string; value: string | undefined; onChange: (day: string) => void }): ReactElement {
  const { label, value = "", onChange } = props;
  return (
    <label className="row">
      <span className="muted">{label}</span>
      <input type="date" max="9999-12-31" value={value} onChange={({ target }) => onChange(target.value)} />
    </label>
  );
}

/** The table shows times in the browser's zone, so days are in that zone too. The server refuses an invalid day. */
function localTime(day: string | undefined, time: string): string | undefined {
  return day && (new Date(`${day}T${time}`).toJSON() ?? day);
}

export function Audit(): ReactElement {
  const [chosen, setFilters] = useFilters<Omit<AuditQuery, "limit" | "cursor">>(
    "action",
    "event",
    "by",
    "since",
    "until",
  );
  const filter = {
    ...chosen,
    since: localTime(chosen.since, "00:00:00"),
    until: localTime(chosen.until, "23:59:59.999"),
  };
  return (
    <Page title="Audit log" about="What operators have done, newest first">
      <Card>
        <div className="toolbar">
          <TextFilter label="Event id" value={filter.event} onChange={(event) => setFilters({ event })} />
          <TextFilter label="Person or key" value={filter.by} onChange={(by) => setFilters({ by })} />
          <DayFilter label="From" value={chosen.since} onChange={(since) => setFilters({ since })} />
          <DayFilter label="To" value={chosen.until} onChange={(until) => setFilters({ until })} />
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
