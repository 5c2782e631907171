import { Download } from "lucide-react";
import type { ReactElement } from "react";
import { api, BASE_PATH, type Task, type TaskFilter } from "../lib/api";
import { words } from "../lib/format";
import { inTenant, to } from "../lib/url";
import { Badge, ChannelName, StateBadge, Time } from "../ui/marks";
import { Empty } from "../ui/states";
import { type Column, PagedTable } from "../ui/Table";
import { ResolveAction } from "./ResolveAction";
import { TenantLink } from "./TenantLink";

const COLUMNS: Column<Task>[] = [
  {
    name: "Event",
    cell: (task) => (
      <>
        <TenantLink
          tenant={task.tenant}
          path="/story"
          parameters={{ event: task.eventId, recipient: task.recipientId }}
        >
          {task.eventId}
        </TenantLink>
        <small>{task.recipientId}</small>
      </>
    ),
  },
  { name: "Tenant", kind: "short", cell: ({ tenant }) => tenant },
  { name: "Channel", kind: "short", cell: ({ channel }) => <ChannelName channel={channel} /> },
  {
    name: "To",
    cell: ({ address, erasedAt }) => address ?? <span className="muted">{erasedAt ? "Erased" : "No address"}</span>,
  },
  {
    name: "State",
    cell: ({ state, reason, possibleDuplicate }) => (
      <>
        <StateBadge state={state} /> {possibleDuplicate && <Badge tone="warn">Possible duplicate</Badge>}
        {reason !== state && <small>{words(reason)}</small>}
      </>
    ),
  },
  { name: "Attempts", kind: "number", cell: ({ attempts }) => attempts },
  { name: "Queued", kind: "short", cell: ({ queuedAt }) => <Time at={queuedAt} /> },
  { name: "Next", kind: "short", cell: ({ nextAt }) => nextAt && <Time at={nextAt} /> },
  { name: "Actions", kind: "actions", cell: (task) => <ResolveAction task={task} /> },
];

interface Listed {
  filter: TaskFilter;
  /** In all tenants. */
  isAcross?: boolean;
}

export function TaskTable({ filter, isAcross, empty = "No task matches" }: Listed & { empty?: string }): ReactElement {
  return (
    <PagedTable
      label={isAcross ? "Tasks of all tenants" : "Tasks"}
      columns={COLUMNS.filter(({ name }) => name !== "Tenant" || isAcross)}
      keyOf={({ id }) => id}
      filter={filter}
      list={(query) => (isAcross ? api.forTenant("*") : api).tasks.list(query)}
      empty={<Empty title={empty} />}
    />
  );
}

export function ExportLink({ filter, isAcross }: Listed): ReactElement {
  const path = "/v1/tasks/export";
  return (
    <a className="button" href={isAcross ? inTenant("*", path, filter) : BASE_PATH + to(path, filter)} download>
      <Download /> Export CSV
    </a>
  );
}
