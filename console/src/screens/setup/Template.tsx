import { useQuery } from "@tanstack/react-query";
import { Undo2 } from "lucide-react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { api, type TemplateRevision } from "../../lib/api";
import { words } from "../../lib/format";
import { to, useFilters } from "../../lib/url";
import { ApprovalFields, approvalOf } from "../../parts/approval";
import { Action } from "../../ui/Action";
import type { Form } from "../../ui/form";
import { Badge, Time } from "../../ui/marks";
import { Card, Page } from "../../ui/Page";
import { Loaded } from "../../ui/states";
import { type Column, PagedTable } from "../../ui/Table";
import { TemplateEditor } from "./TemplateEditor";

function RollbackAction({ of: { type, revision } }: { of: TemplateRevision }): ReactElement {
  const run = async (form: Form): Promise<string> => {
    const saved = await api.templates.rollback(type, { revision, ...approvalOf(form) });
    return saved.created
      ? `Revision ${saved.revision} is a copy of ${revision}`
      : "The latest revision is already the same";
  };
  return (
    <Action
      needs="admin"
      label="Restore"
      icon={Undo2}
      title={`Restore revision ${revision}`}
      confirm="Restore"
      run={run}
    >
      <p className="muted">A copy of it becomes the latest. Events that are already recorded keep their own.</p>
      <ApprovalFields />
    </Action>
  );
}

export function Template(): ReactElement {
  const [{ type = "", revision: wanted }] = useFilters<{ type: string; revision: string }>("type", "revision");
  const query = useQuery({
    queryKey: ["template", type, wanted],
    queryFn: () => api.templates.get(type, Number(wanted) || undefined),
  });
  const latest = useQuery({ queryKey: ["latest", type], queryFn: () => api.templates.revisions(type, { limit: 1 }) })
    .data?.items[0]?.revision;
  const columns: Column<TemplateRevision>[] = [
    {
      name: "Revision",
      cell: ({ revision }) => <Link to={to("/template", { type, revision })}>Revision {revision}</Link>,
    },
    {
      name: "Source",
      cell: ({ source, restoredFrom }) => (restoredFrom ? `A copy of ${restoredFrom}` : words(source)),
    },
    { name: "By", cell: ({ createdBy }) => createdBy },
    { name: "When", kind: "short", cell: ({ createdAt }) => <Time at={createdAt} /> },
    {
      name: "Actions",
      kind: "actions",
      cell: (row) => (row.revision >= (latest ?? 0) ? <Badge tone="good">In use</Badge> : <RollbackAction of={row} />),
    },
  ];
  return (
    <Page
      kind="Template"
      title={type}
      about={query.data && `Revision ${query.data.revision}, in the category ${query.data.category}`}
    >
      <Loaded query={query}>
        {(template) => (
          <>
            <TemplateEditor key={`${type} ${template.revision}`} template={template} />
            <Card title="Revisions">
              <PagedTable
                label={`Revisions of ${type}`}
                columns={columns}
                keyOf={({ revision }) => revision}
                filter={{}}
                list={(page) => api.templates.revisions(type, page)}
                empty={null}
              />
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}
