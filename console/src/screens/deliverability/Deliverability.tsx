import { useQuery } from "@tanstack/react-query";
import { MailCheck } from "lucide-react";
import { lazy, type ReactElement, type ReactNode, Suspense } from "react";
import { Link, useSearchParams } from "react-router";
import type { DeliverabilityQuery, EmailFigures, Deliverability as Report, TaskFilter } from "../../lib/api";
import { moment, number, percent, plural } from "../../lib/format";
import { to, useFilters } from "../../lib/url";
import { useTenantFilter } from "../../parts/TenantFilter";
import { Segments } from "../../ui/fields";
import { Chip, TextFilter } from "../../ui/filters";
import { Badge } from "../../ui/marks";
import { Card, Facts, Page } from "../../ui/Page";
import { Empty, Loaded, Loading, Notice } from "../../ui/states";
import { type Column, Table } from "../../ui/Table";

const Charts = lazy(() => import("./Charts"));

const REFRESH_MS = 10_000;
const RANGES = { day: "24 hours", week: "7 days", month: "30 days" };
const DIMENSIONS = { domain: "Receiving domain", provider: "Provider", sender: "Sender", template: "Template" };

type Row = Report["rows"][number];

/** The filters of the task list that pick out the emails of one row, or of the total. */
type Scope = TaskFilter & { within?: string };

function Rate({ rate, status }: { rate: number | null; status: EmailFigures["complaintStatus"] }): ReactNode {
  if (status === "not_reported") return <span className="muted">Not reported</span>;
  if (rate === null) return "–";
  if (status === "over_limit") return <Badge tone="bad">{percent(rate)}, over the limit</Badge>;
  if (status === "near_limit") return <Badge tone="warn">{percent(rate)}, near the limit</Badge>;
  return (
    <>
      {percent(rate)}
      {status === "too_few" && <small>Too few to judge</small>}
    </>
  );
}

function figuresOf(of: EmailFigures, scope: Scope): Record<string, ReactNode> {
  const linked = (count: number, outcome: TaskFilter["outcome"]): ReactNode =>
    count > 0 ? <Link to={to("/tasks", { ...scope, outcome })}>{number(count)}</Link> : "0";
  return {
    Sent: number(of.sent),
    Delivered: (
      <>
        {number(of.delivered)}
        {of.handedOff > 0 && <small>{number(of.handedOff)} only handed off</small>}
        {of.unconfirmed > 0 && <small>{number(of.unconfirmed)} unconfirmed</small>}
      </>
    ),
    "Hard bounces": linked(of.hardBounces, "hard_bounce"),
    "Soft bounces": linked(of.softBounces, "soft_bounce"),
    Blocked: linked(of.blocked, "blocked"),
    Complaints: of.complaintStatus === "not_reported" && of.complaints === 0 ? "–" : linked(of.complaints, "complaint"),
    "Bounce rate": <Rate rate={of.bounceRate} status={of.bounceStatus} />,
    "Complaint rate": <Rate rate={of.complaintRate} status={of.complaintStatus} />,
  };
}

function Breakdown({ report, by, scope }: { report: Report; by: keyof typeof DIMENSIONS; scope: Scope }): ReactElement {
  const [search] = useSearchParams();
  const columns: Column<Row>[] = [
    {
      name: DIMENSIONS[by],
      cell: ({ key }) => <Link to={to("/deliverability", { ...Object.fromEntries(search), key })}>{key}</Link>,
    },
    ...Object.keys(figuresOf(report.total, scope)).map(
      (name): Column<Row> => ({
        name,
        kind: "number",
        cell: (row) => figuresOf(row, { ...scope, [by]: row.key })[name],
      }),
    ),
  ];
  const empty = <Empty icon={MailCheck} title="No such email has had an outcome in this period" />;
  return (
    <>
      <Table label="Emails" columns={columns} rows={report.rows} keyOf={({ key }) => key} empty={empty} />
      {report.others.sent > 0 && (
        <p className="card-foot muted">
          These are the busiest, and those with the most trouble. {plural(report.others.sent, "more email")} had another{" "}
          {DIMENSIONS[by].toLowerCase()}: type one above to see it.
        </p>
      )}
    </>
  );
}

function Thresholds({ complaintLimit, complaintTarget, bounceLimit }: Report["thresholds"]): ReactElement {
  return (
    <Notice tone="quiet">
      Gmail and Yahoo require a complaint rate under {percent(complaintLimit)}, and Gmail advises staying under{" "}
      {percent(complaintTarget)}. <strong>Gmail does not report complaints to senders</strong>, so a rate that includes
      its mail is too low: its own figure is in Google Postmaster Tools. Neither publishes a limit for bounces; Amazon
      SES reviews an account at {percent(bounceLimit)} hard bounces.
    </Notice>
  );
}

export function Deliverability(): ReactElement {
  const [{ range = "week", by = "domain", key }, setFilters] = useFilters<DeliverabilityQuery>("range", "by", "key");
  const { isAcross, client, control } = useTenantFilter("one");
  const query = useQuery({
    queryKey: ["deliverability", isAcross, range, by, key],
    queryFn: () => client.deliverability.get({ range, by, key }),
    refetchInterval: REFRESH_MS,
  });
  const scope: Scope = { since: query.data?.from, within: isAcross ? "all" : undefined, [by]: key };
  const name = DIMENSIONS[by] ?? by;
  return (
    <Page
      title="Deliverability"
      about="What became of the emails that left"
      actions={
        <>
          {control}
          <Segments
            label="Period"
            options={RANGES}
            value={range}
            onChange={(chosen) => setFilters({ range: chosen })}
          />
        </>
      }
    >
      {query.data?.catchingUp && <Notice tone="warn">These counts are still catching up, so they are too low.</Notice>}
      <Card
        title={key ? "Some emails" : "All emails"}
        about={query.data && `Since ${moment(query.data.from)}`}
        actions={<Chip label={name} value={key} onChange={() => setFilters({ key: "" })} />}
      >
        <Loaded query={query}>
          {(report) => (
            <div className="padded stack">
              <Facts of={figuresOf(report.total, scope)} />
              {report.total.sent > 0 && (
                <Suspense fallback={<Loading />}>
                  <Charts report={report} />
                </Suspense>
              )}
              <Thresholds {...report.thresholds} />
            </div>
          )}
        </Loaded>
      </Card>
      <Card>
        <div className="toolbar">
          <Segments
            label="By"
            options={DIMENSIONS}
            value={by}
            onChange={(chosen) => setFilters({ by: chosen, key: "" })}
          />
          <TextFilter
            label={`Exact ${name.toLowerCase()}`}
            value={key}
            onChange={(typed) => setFilters({ key: typed })}
          />
        </div>
        {query.data && <Breakdown report={query.data} by={by} scope={scope} />}
      </Card>
    </Page>
  );
}
