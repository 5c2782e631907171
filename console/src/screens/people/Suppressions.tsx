import { Plus, ShieldBan } from "lucide-react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { api, type Channel, type Suppression, type SuppressionQuery } from "../../lib/api";
import { CHANNELS } from "../../lib/format";
import { to, useFilters } from "../../lib/url";
import { AddressFilters } from "../../parts/AddressFilters";
import { WhyField } from "../../parts/approval";
import { Action } from "../../ui/Action";
import { Field, Select } from "../../ui/fields";
import { SelectFilter } from "../../ui/filters";
import type { Form } from "../../ui/form";
import { ChannelName, Time } from "../../ui/marks";
import { Card, Page } from "../../ui/Page";
import { Empty, Notice } from "../../ui/states";
import { type Column, PagedTable } from "../../ui/Table";

const REASON_NAMES: Record<Suppression["reason"], string> = {
  manual: "By an operator",
  hard_bounce: "Bounced",
  soft_bounce: "Failed repeatedly",
  complaint: "Spam complaint",
  opted_out: "Opted out",
  provider_list: "On the provider's list",
};

/** An erased address is known only by its hash, so the operator types it, and it must be the one of this row. */
async function typedAddress(form: Form, { id, channel, reason }: Suppression): Promise<string> {
  const address = form.text("address") ?? "";
  const { items } = await api.suppressions.list({ address, channel, reason });
  if (!items.some((item) => item.id === id)) throw new Error("This suppression is not for that address");
  return address;
}

function LiftAction({ of: suppression }: { of: Suppression }): ReactElement {
  const { channel, reason, stream } = suppression;
  const run = async (form: Form): Promise<string> => {
    const address = suppression.address ?? (await typedAddress(form, suppression));
    await api.suppressions.lift({ channel, address, only: reason, stream: stream ?? "", reason: form.text("reason") });
    return `Lifted the suppression of ${address}`;
  };
  const title = `Lift the suppression of ${suppression.address ?? "an erased address"}`;
  return (
    <Action needs="support" label="Lift" title={title} confirm="Lift" run={run}>
      {suppression.address === null && <Field label="The address that was erased" name="address" required />}
      {stream && <p className="muted">This lifts it for the stream {stream} only.</p>}
      {reason === "complaint" || reason === "opted_out" ? (
        <Notice tone="warn">This was the recipient's own choice. Lift it only if they have asked you to.</Notice>
      ) : (
        <p className="muted">Later messages go to it again. What was skipped is not sent, unless you replay it.</p>
      )}
      <WhyField />
    </Action>
  );
}

const COLUMNS: Column<Suppression>[] = [
  {
    name: "Address",
    cell: ({ address }) =>
      address ? <Link to={to("/search", { q: address })}>{address}</Link> : <span className="muted">Erased</span>,
  },
  {
    name: "Channel",
    kind: "short",
    cell: ({ channel, stream }) => (
      <>
        <ChannelName channel={channel} />
        {stream && <small>Stream {stream}</small>}
      </>
    ),
  },
  {
    name: "Reason",
    cell: ({ reason, note }) => (
      <>
        {REASON_NAMES[reason]}
        <small>{note}</small>
      </>
    ),
  },
  { name: "Source", cell: ({ source }) => source },
  {
    name: "Since",
    kind: "short",
    cell: ({ createdAt, expiresAt }) => (
      <>
        <Time at={createdAt} />
        {expiresAt && (
          <small>
            Ends <Time at={expiresAt} />
          </small>
        )}
      </>
    ),
  },
  { name: "Actions", kind: "actions", cell: (suppression) => <LiftAction of={suppression} /> },
];

async function suppress(form: Form): Promise<string> {
  const address = form.text("address") ?? "";
  const added = await api.suppressions.add({
    channel: form.text("channel") as Channel,
    address,
    reason: form.text("kind"),
    note: form.text("note"),
  });
  return `Suppressed ${added.address ?? address}`;
}

export function Suppressions(): ReactElement {
  const [filter, setFilters] = useFilters<Omit<SuppressionQuery, "limit" | "cursor">>("address", "channel", "reason");
  return (
    <Page
      title="Suppressions"
      about="Addresses that get nothing. For a person's own preferences, search for them and open their recipient id."
      actions={
        <Action
          needs="support"
          label="Suppress an address"
          icon={Plus}
          primary
          title="Suppress an address"
          confirm="Suppress"
          run={suppress}
        >
          <Field label="Email or phone" name="address" required />
          <div className="pair">
            <Select label="Channel" name="channel" options={CHANNELS} />
            <Select label="Reason" name="kind" options={REASON_NAMES} />
          </div>
          <Field label="Note" name="note" maxLength={500} />
        </Action>
      }
    >
      <Card>
        <div className="toolbar">
          <AddressFilters filter={filter} onChange={setFilters} />
          <SelectFilter
            label="Reason"
            options={REASON_NAMES}
            value={filter.reason}
            onChange={(reason) => setFilters({ reason })}
          />
        </div>
        <PagedTable
          label="Suppressions"
          columns={COLUMNS}
          keyOf={({ id }) => id}
          filter={filter}
          list={(query) => api.suppressions.list(query)}
          empty={
            <Empty icon={ShieldBan} title={filter.address ? "That address is not suppressed" : "No suppressions"} />
          }
        />
      </Card>
    </Page>
  );
}
