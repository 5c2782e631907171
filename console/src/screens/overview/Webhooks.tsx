import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api, type WebhookEndpoint } from "../../lib/api";
import { number, plural, words } from "../../lib/format";
import { Action } from "../../ui/Action";
import { Badge } from "../../ui/marks";
import { Card } from "../../ui/Page";
import { type Column, Table } from "../../ui/Table";

const WEBHOOK_TONES = { ok: "good", failing: "warn", held: "warn", disabled: "bad" } as const;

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

export function Webhooks(): ReactNode {
  const { data } = useQuery({ queryKey: ["webhooks"], queryFn: () => api.webhooks.list(), refetchInterval: 10_000 });
  if (!data?.items.length) return null;
  return (
    <Card title="Outbound webhooks">
      <Table label="Webhooks" columns={WEBHOOK_COLUMNS} rows={data.items} keyOf={({ name }) => name} empty={null} />
    </Card>
  );
}
