import { useQuery } from "@tanstack/react-query";
import { Store } from "lucide-react";
import type { ReactElement } from "react";
import {
  api,
  installation,
  LIVE,
  type Page as ListPage,
  type ListQuery,
  nullIfMissing,
  type TenantWithFigures,
} from "../../lib/api";
import { number, plural } from "../../lib/format";
import { inTenant, useFilters } from "../../lib/url";
import { PauseAction } from "../../parts/levers";
import { TextFilter } from "../../ui/filters";
import { Badge } from "../../ui/marks";
import { Card, Page } from "../../ui/Page";
import { Empty } from "../../ui/states";
import { type Column, PagedTable } from "../../ui/Table";
import { deliveredCount, oldestWait, rateOf, unsentCount } from "./figures";
import { CreateTenant, EditTenant, EraseTenant } from "./TenantActions";

function columnsFor(isPaused: (id: string) => boolean): Column<TenantWithFigures>[] {
  return [
    {
      name: "Tenant",
      cell: ({ id, name, erasingSince, erasure }) => (
        <>
          {erasingSince ? id : <a href={inTenant(id, "/tasks")}>{id}</a>}{" "}
          {erasingSince && <Badge tone="quiet">Being erased</Badge>}
          {isPaused(id) && <Badge tone="warn">Paused</Badge>}
          <small>{erasure ? `${plural(erasure.erasedRows, "row")} erased so far` : name}</small>
        </>
      ),
    },
    { name: "Delivered", kind: "number", cell: (tenant) => number(deliveredCount(tenant)) },
    { name: "Unsent", kind: "number", cell: (tenant) => number(unsentCount(tenant)) },
    { name: "Longest wait", kind: "short", cell: oldestWait },
    { name: "Bounces", kind: "short", cell: ({ bounces, sent }) => rateOf(bounces, sent) },
    { name: "Complaints", kind: "short", cell: ({ complaints, sent }) => rateOf(complaints, sent) },
    {
      name: "Actions",
      kind: "actions",
      cell: (tenant) =>
        !tenant.erasingSince && (
          <>
            <EditTenant tenant={tenant} />
            <PauseAction paused={isPaused(tenant.id)} target={{ scope: "tenant", key: tenant.id }} />
            {tenant.id !== "default" && <EraseTenant id={tenant.id} />}
          </>
        ),
    },
  ];
}

/** The list is in the order of the ids, so those that begin alike follow the one that matches exactly. */
async function listTenants({ start, ...query }: ListQuery & { start?: string }): Promise<ListPage<TenantWithFigures>> {
  if (start === undefined) return installation.tenants.list(query);
  const exact = query.cursor ? null : await installation.tenants.get(start).catch(nullIfMissing);
  const page = await installation.tenants.list({ ...query, cursor: query.cursor ?? start });
  const items = page.items.filter(({ id }) => id.startsWith(start));
  return {
    items: exact ? [exact, ...items] : items,
    nextCursor: items.length === page.items.length ? page.nextCursor : null,
  };
}

export function Tenants(): ReactElement {
  const [filter, setFilters] = useFilters<{ start: string }>("start");
  const { data: levers } = useQuery({ queryKey: ["levers"], queryFn: () => api.levers.get(), ...LIVE });
  const isPaused = (id: string): boolean =>
    levers?.pauses.some(({ scope, key }) => scope === "tenant" && key === id) ?? false;
  return (
    <Page
      title="Tenants"
      about="Merchants or teams whose data is their own. Bounces and complaints are of the last day's emails"
      actions={<CreateTenant />}
    >
      <Card>
        <div className="toolbar">
          <TextFilter label="Start of a tenant's id" value={filter.start} onChange={(start) => setFilters({ start })} />
        </div>
        <PagedTable
          label="Tenants"
          columns={columnsFor(isPaused)}
          keyOf={({ id }) => id}
          filter={filter}
          list={listTenants}
          empty={<Empty icon={Store} title="No tenant's id begins with that" />}
        />
      </Card>
    </Page>
  );
}
