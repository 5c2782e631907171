import { useQuery } from "@tanstack/react-query";
import { Undo2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Link, useNavigate } from "react-router";
import { api, type TemplateDetail, type TemplateRevision } from "../../lib/api";
import { words } from "../../lib/format";
import { to } from "../../lib/url";
import { ApprovalFields, approvalOf } from "../../parts/approval";
import { DialogButton } from "../../ui/Action";
import { Options } from "../../ui/fields";
import { Badge, Time } from "../../ui/marks";
import { Card } from "../../ui/Page";
import { Loaded, Notice } from "../../ui/states";
import { type Column, PagedTable } from "../../ui/Table";
import { Changes } from "./Changes";
import { Preview } from "./Preview";
import { SaveDialog, StoppedChannels } from "./SaveDialog";

function RestoreAction({ of, latest }: { of: TemplateRevision; latest: TemplateDetail }): ReactElement {
  const { type, revision } = of;
  const navigate = useNavigate();
  const dialog = (close: () => void): ReactElement => (
    <SaveDialog
      type={type}
      title={`Restore revision ${revision}`}
      verb="Restore"
      candidate={{ revision }}
      replaces={latest.revision}
      store={(options, form) => api.templates.rollback(type, { revision, ...approvalOf(form) }, options)}
      onStored={() => navigate(to("/template", { type }))}
      onClose={close}
    >
      <ApprovalFields />
      <StoppedChannels before={latest.channels} after={of.channels} />
    </SaveDialog>
  );
  return <DialogButton needs="admin" label="Restore" icon={Undo2} dialog={dialog} />;
}

export function Revisions({ latest }: { latest: TemplateDetail }): ReactElement {
  const { type } = latest;
  const columns: Column<TemplateRevision>[] = [
    {
      name: "Revision",
      cell: ({ revision }) => <Link to={to("/template", { type, revision })}>Revision {revision}</Link>,
    },
    {
      name: "Source",
      cell: ({ source, restoredFrom, inherited }) =>
        inherited ? "Inherited" : restoredFrom ? `A copy of ${restoredFrom}` : words(source),
    },
    { name: "By", cell: ({ createdBy }) => createdBy },
    { name: "When", kind: "short", cell: ({ createdAt }) => <Time at={createdAt} /> },
    {
      name: "Actions",
      kind: "actions",
      cell: (row) =>
        row.revision >= latest.revision ? (
          <Badge tone="good">In use</Badge>
        ) : (
          <RestoreAction of={row} latest={latest} />
        ),
    },
  ];
  return (
    <Card title="Revisions" about="Open an earlier one to see it, and how it differs">
      <PagedTable
        label={`Revisions of ${type}`}
        columns={columns}
        keyOf={({ revision }) => revision}
        filter={{}}
        list={(page) => api.templates.revisions(type, page)}
        empty={null}
      />
    </Card>
  );
}

function Comparison({ type, revision, latest }: { type: string; revision: number; latest: number }): ReactElement {
  const [other, setOther] = useState(latest);
  const [from, until] = [Math.min(revision, other), Math.max(revision, other)];
  const diff = useQuery({
    queryKey: ["diff", type, from, until],
    queryFn: () => api.templates.diff(type, from, until),
  });
  const listed = useQuery({
    queryKey: ["revisions", type],
    queryFn: () => api.templates.revisions(type, { limit: 100 }),
  });
  const others = (listed.data?.items.map((item) => item.revision) ?? [latest]).filter((one) => one !== revision);
  return (
    <Card
      title="Differences"
      actions={
        <select aria-label="Compare with" value={other} onChange={({ target }) => setOther(Number(target.value))}>
          <Options of={Object.fromEntries(others.map((one) => [one, `Compared with revision ${one}`]))} />
        </select>
      }
    >
      <div className="padded">
        <Loaded query={diff}>
          {({ changes }) => <Changes changes={changes} sides={[`Revision ${from}`, `Revision ${until}`]} />}
        </Loaded>
      </div>
    </Card>
  );
}

export function EarlierRevision({ revision, latest }: { revision: number; latest: TemplateDetail }): ReactElement {
  const { type } = latest;
  const query = useQuery({ queryKey: ["revision", type, revision], queryFn: () => api.templates.get(type, revision) });
  const [locale, setLocale] = useState<string>();
  const [sample, setSample] = useState<string>();
  return (
    <Loaded query={query}>
      {(earlier) => {
        const samples = Object.keys(earlier.samples);
        const shown = sample ?? (samples.includes("default") ? "default" : samples[0]);
        return (
          <>
            <Notice tone="quiet" action={<RestoreAction of={earlier} latest={latest} />}>
              <p>
                This is revision {revision}, which is no longer in use.{" "}
                <Link to={to("/template", { type })}>Edit revision {latest.revision}</Link>
              </p>
            </Notice>
            <div className="workbench">
              <Comparison type={type} revision={revision} latest={latest.revision} />
              <Preview
                type={type}
                request={{
                  revision,
                  sample: earlier.samples[shown ?? ""],
                  locale: locale ?? earlier.locales[0] ?? "en",
                }}
                locales={earlier.locales}
                onLocale={setLocale}
                samples={samples}
                sample={shown}
                onSample={setSample}
              />
            </div>
          </>
        );
      }}
    </Loaded>
  );
}
