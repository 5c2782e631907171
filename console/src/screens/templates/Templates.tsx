import { Plus } from "lucide-react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { api, type TemplateSummary } from "../../lib/api";
import { plural, words } from "../../lib/format";
import { useTenant } from "../../lib/session";
import { to } from "../../lib/url";
import { DialogButton } from "../../ui/Action";
import { Badge, ChannelName, Time } from "../../ui/marks";
import { Card, Page } from "../../ui/Page";
import { Empty, Notice } from "../../ui/states";
import { type Column, PagedTable } from "../../ui/Table";
import { typesWithDrafts } from "./drafts";
import { NewTemplateDialog } from "./NewTemplate";

const COLUMNS: Column<TemplateSummary>[] = [
  { name: "Type", cell: ({ type }) => <Link to={to("/template", { type })}>{type}</Link> },
  {
    name: "State",
    cell: ({ failing, failedTasks, conflict, inherited }) => (
      <>
        <span className="row">
          {failing ? <Badge tone="bad">Failing</Badge> : <Badge tone="good">In use</Badge>}
          {conflict && <Badge tone="warn">Differs from its files</Badge>}
          {inherited && <Badge tone="quiet">Inherited</Badge>}
        </span>
        {failedTasks > 0 && <small>{plural(failedTasks, "message")} not sent</small>}
      </>
    ),
  },
  {
    name: "Channels",
    cell: ({ channels }) => (
      <span className="row">
        {channels.map((channel) => (
          <ChannelName key={channel} channel={channel} />
        ))}
      </span>
    ),
  },
  { name: "Category", cell: ({ category }) => category },
  { name: "Languages", cell: ({ locales }) => locales.join(", ") },
  { name: "Revision", kind: "number", cell: ({ revision }) => revision },
  {
    name: "Changed",
    kind: "short",
    cell: ({ createdAt, source }) => (
      <>
        <Time at={createdAt} />
        <small>{words(source)}</small>
      </>
    ),
  },
];

export function Templates(): ReactElement {
  const drafts = typesWithDrafts(useTenant());
  return (
    <Page
      title="Templates"
      about="An event's type names its template. A change is a new revision, for events recorded after it."
      actions={
        <DialogButton
          needs="admin"
          label="New template"
          icon={Plus}
          primary
          dialog={(close) => <NewTemplateDialog onClose={close} />}
        />
      }
    >
      {drafts.length > 0 && (
        <Notice tone="quiet">
          <p className="row">
            Unsaved drafts in this browser:
            {drafts.map((type) => (
              <Link key={type} to={to("/template", { type })}>
                {type}
              </Link>
            ))}
          </p>
        </Notice>
      )}
      <Card>
        <PagedTable
          label="Templates"
          columns={COLUMNS}
          keyOf={({ type }) => type}
          filter={{}}
          list={(query) => api.templates.list(query)}
          empty={<Empty title="No templates" />}
        />
      </Card>
    </Page>
  );
}
