import { KeyRound, Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import { type ApiKey, api, CHOSEN_TENANT, installation, type NewKey, type Scope } from "../../lib/api";
import { useSession } from "../../lib/session";
import { Action } from "../../ui/Action";
import { Field, Select } from "../../ui/fields";
import type { Form } from "../../ui/form";
import { Snippet, Time } from "../../ui/marks";
import { Card, Page } from "../../ui/Page";
import { Empty, Notice } from "../../ui/states";
import { type Column, PagedTable } from "../../ui/Table";

const SCOPE_NAMES: Record<Scope, string> = {
  ingest: "Ingest: record events",
  read: "Read: see everything",
  support: "Support: read, replay, suppress and erase",
  admin: "Admin: everything",
};

const COLUMNS: Column<ApiKey>[] = [
  { name: "Name", cell: ({ name }) => name },
  { name: "Scope", cell: ({ scope }) => SCOPE_NAMES[scope] },
  { name: "Tenant", cell: ({ tenant }) => tenant ?? <span className="muted">All</span> },
  { name: "Created", kind: "short", cell: ({ createdAt }) => <Time at={createdAt} /> },
  {
    name: "Actions",
    kind: "actions",
    cell: ({ name, tenant, revokedAt }) =>
      revokedAt ? (
        <span className="muted">
          Revoked <Time at={revokedAt} />
        </span>
      ) : (
        <Action
          needs="admin"
          label="Revoke"
          danger
          title={`Revoke ${name}`}
          confirm="Revoke"
          run={() => (tenant ? api.forTenant(tenant) : installation).keys.revoke(name).then(() => `Revoked ${name}`)}
        >
          <p className="muted">It stops working at once, and whoever signed in with it is signed out.</p>
        </Action>
      ),
  },
];

export function Keys(): ReactElement {
  const [created, setCreated] = useState<NewKey>();
  const { tenant: boundTo, manyTenants } = useSession();
  const only = boundTo ?? CHOSEN_TENANT;
  const create = async (form: Form): Promise<string> => {
    setCreated(
      await api.keys.create({
        name: form.text("name") ?? "",
        scope: form.text("scope") as Scope,
        tenant: form.text("tenant"),
      }),
    );
    return "Created the key";
  };
  return (
    <Page
      title="Keys"
      about="Give each program and person their own, so that the audit log says who did what"
      actions={
        <Action
          needs="admin"
          label="Create a key"
          icon={Plus}
          primary
          title="Create a key"
          confirm="Create"
          run={create}
        >
          <Field label="Name" name="name" required placeholder="checkout" />
          <Select label="Scope" name="scope" options={SCOPE_NAMES} />
          {only && <p className="muted">It will work only for the tenant {only}.</p>}
          {manyTenants && !only && <Field label="Tenant" name="tenant" hint="If empty, it works for every tenant" />}
        </Action>
      }
    >
      {created && (
        <Notice tone="good">
          <p>This is the key {created.name}. Copy it now: it is not shown again.</p>
          <Snippet>{created.key}</Snippet>
        </Notice>
      )}
      <Card>
        <PagedTable
          label="Keys"
          columns={COLUMNS.filter(({ name }) => name !== "Tenant" || (manyTenants && !only))}
          keyOf={({ id }) => id}
          filter={{}}
          list={(query) => api.keys.list(query)}
          empty={
            <Empty icon={KeyRound} title="No stored keys">
              {only ? `The tenant ${only} has none of its own.` : "You signed in with the key from the configuration."}
            </Empty>
          }
        />
      </Card>
    </Page>
  );
}
