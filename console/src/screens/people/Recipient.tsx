import { useQuery } from "@tanstack/react-query";
import { Download, Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { api, BASE_PATH, type ConsentChange, nullIfMissing, queries } from "../../lib/api";
import { number, plural } from "../../lib/format";
import { useMay } from "../../lib/session";
import { to, useFilters } from "../../lib/url";
import { ApprovalFields, approvalOf } from "../../parts/approval";
import { TaskTable } from "../../parts/TaskTable";
import { Action } from "../../ui/Action";
import { Field, Select } from "../../ui/fields";
import type { Form } from "../../ui/form";
import { Time } from "../../ui/marks";
import { Card, Facts, Page } from "../../ui/Page";
import { Empty, Loaded, Notice } from "../../ui/states";
import { type Column, Table } from "../../ui/Table";

const CHOICES = { "": "Unchanged", on: "On", off: "Off" };

function describePreferences({ categories = {}, optIn, ...channels }: ConsentChange["change"]): string {
  const settings = Object.entries({ ...channels, ...categories }).map(
    ([name, wanted]) => `${name} ${wanted ? "on" : "off"}`,
  );
  return [...settings, ...(optIn ? [`opted in to ${optIn.join(" and ") || "nothing"}`] : [])].join(", ");
}

const CONSENT_COLUMNS: Column<ConsentChange>[] = [
  { name: "When", kind: "short", cell: ({ at }) => <Time at={at} /> },
  { name: "Change", cell: ({ change }) => describePreferences(change) },
  { name: "Source", cell: ({ source }) => source },
];

function PreferencesAction({ id }: { id: string }): ReactElement {
  const run = async (form: Form): Promise<string> => {
    const choice = (name: string): boolean | undefined => (form.text(name) ? form.text(name) === "on" : undefined);
    const [category, wanted] = [form.text("category"), choice("wanted")];
    const categories = category && wanted !== undefined ? { [category]: wanted } : undefined;
    const { warnings } = await api.recipients.setPreferences(id, {
      email: choice("email"),
      sms: choice("sms"),
      categories,
    });
    if (warnings) {
      // An error keeps the dialog open, where a toast would be gone before it was read.
      void queries.invalidateQueries();
      throw new Error(`Saved, with a warning. ${warnings.join(". ")}`);
    }
    return "Saved the preferences";
  };
  return (
    <Action needs="support" label="Change preferences" title={`Preferences of ${id}`} confirm="Save" run={run}>
      <p className="muted">Change only what the recipient asked for. Turning SMS on counts as their opt-in.</p>
      <div className="pair">
        <Select label="Email" name="email" options={CHOICES} />
        <Select label="SMS" name="sms" options={CHOICES} />
      </div>
      <div className="pair">
        <Field label="Category" name="category" placeholder="news" />
        <Select label="That category" name="wanted" options={CHOICES} />
      </div>
    </Action>
  );
}

/** A dry run, made when the dialog opens. */
function ErasurePreview({ id }: { id: string }): ReactElement {
  const query = useQuery({
    queryKey: ["erasure", id],
    queryFn: () => api.recipients.erase(id, { dryRun: true }),
    // It locks the recipient's tasks for a moment, so it is not repeated while the dialog stays open.
    refetchInterval: false,
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {({ events, tasks, sharesAddressWith }) => (
        <>
          <p>
            This covers {plural(events, "event")} and {plural(tasks, "task")}.
          </p>
          {sharesAddressWith.length > 0 && (
            <Notice tone="warn">
              Other ids have the same address, and are not erased. If they are the same person, erase each of them too:
              <ul>
                {sharesAddressWith.map((other) => (
                  <li key={other}>
                    <Link to={to("/recipient", { id: other })} target="_blank">
                      {other}
                    </Link>
                  </li>
                ))}
              </ul>
            </Notice>
          )}
        </>
      )}
    </Loaded>
  );
}

function EraseAction({ id }: { id: string }): ReactElement {
  const run = async (form: Form): Promise<string> => {
    const { tasks, cancelled } = await api.recipients.erase(id, approvalOf(form));
    return `Erased from ${plural(tasks, "task")}, of which ${number(cancelled)} cancelled`;
  };
  return (
    <Action needs="support" label="Erase" icon={Trash2} danger title={`Erase ${id}`} confirm="Erase for good" run={run}>
      <p className="muted">
        Their name, addresses and messages are removed, and what has not been sent is cancelled. Suppressions and
        opt-outs go on holding. This cannot be undone.
      </p>
      <ErasurePreview id={id} />
      <ApprovalFields required />
    </Action>
  );
}

export function Recipient(): ReactElement {
  const [{ id = "" }] = useFilters<{ id: string }>("id");
  const query = useQuery({ queryKey: ["recipient", id], queryFn: () => api.recipients.get(id).catch(nullIfMissing) });
  const actions = useMay()("support") && (
    <>
      <PreferencesAction id={id} />
      <a
        className="button"
        href={BASE_PATH + to(`/v1/recipients/${encodeURIComponent(id)}/export`)}
        download="recipient.json"
      >
        <Download /> Export
      </a>
      <EraseAction id={id} />
    </>
  );
  return (
    <Page kind="Recipient" title={id} actions={actions}>
      <Loaded query={query}>
        {(stored) =>
          stored === null ? (
            <Notice tone="quiet">No details or preferences are stored under this id. Each event brings its own.</Notice>
          ) : (
            <div className="columns">
              <Card title="Stored details">
                <div className="padded">
                  <Facts
                    of={{
                      Name: stored.name,
                      Email: stored.email && (
                        <Link to={to("/suppressions", { address: stored.email })}>{stored.email}</Link>
                      ),
                      Phone: stored.phone && (
                        <Link to={to("/suppressions", { address: stored.phone })}>{stored.phone}</Link>
                      ),
                      Language: stored.locale,
                      "Time zone": stored.timeZone,
                      "Opted in to": stored.optIn?.join(", "),
                      Preferences: describePreferences(stored.preferences) || "None set",
                      Erased: stored.erasedAt && <Time at={stored.erasedAt} />,
                    }}
                  />
                </div>
              </Card>
              <Card title="Changes of consent">
                <Table
                  label="Consent"
                  columns={CONSENT_COLUMNS}
                  rows={stored.consentChanges}
                  keyOf={(row) => JSON.stringify(row)}
                  empty={<Empty title="None yet" />}
                />
              </Card>
            </div>
          )
        }
      </Loaded>
      <Card title="Messages">
        <TaskTable filter={{ recipient: id }} empty="Nothing has been decided for this recipient" />
      </Card>
    </Page>
  );
}
