import type { ReactElement } from "react";
import type { Pipeline } from "../../lib/api";
import { number, plural, words } from "../../lib/format";
import { Badge, Time } from "../../ui/marks";
import { Card } from "../../ui/Page";
import { Empty } from "../../ui/states";
import { type Column, Table } from "../../ui/Table";

const WORKER_TONES = { alive: "good", stopped: "quiet", lost: "bad" } as const;

const WORKER_COLUMNS: Column<Pipeline["workers"][number]>[] = [
  { name: "Worker", cell: ({ id }) => <code>{id}</code> },
  { name: "Roles", cell: ({ roles }) => roles.join(", ") },
  { name: "Status", cell: ({ status }) => <Badge tone={WORKER_TONES[status]}>{words(status)}</Badge> },
  { name: "Leases", kind: "number", cell: ({ leases }) => number(leases) },
  { name: "Started", kind: "short", cell: ({ startedAt }) => <Time at={startedAt} /> },
  { name: "Last seen", kind: "short", cell: ({ seenAt }) => <Time at={seenAt} /> },
];

export function Workers({ workers, leases }: Pick<Pipeline, "workers" | "leases">): ReactElement {
  return (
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
  );
}
