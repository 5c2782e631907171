import { Plus, ShieldBan } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Link } from "react-router";
import { api, type Channel, type Suppression, type SuppressionQuery } from "../../lib/api";
import { CHANNELS } from "../../lib/format";
import { useSession } from "../../lib/session";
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

/** Takes a warning for each provider that did not lift it. The page shows them, since the lifted row is about to go. */
type OnLifted = (warnings: string[]) => void;

function LiftAction({ of: suppression, onLifted }: { of: Suppression; onLifted: OnLifted }): ReactElement {
  const { channel, reason, stream } = suppression;
  const isOfAllTenants = useSession().manyTenants && suppression.tenant === null;
  const run = async (form: Form): Promise<string> => {
    const address = suppression.address ?? (await typedAddress(form, suppression));
    const request = { channel, address, only: reason, stream: stream ?? "", reason: form.text("reason") };
    const refusals = (await api.suppressions.lift(request)).providers.filter(({ status }) => status !== "lifted");
    onLifted(refusals.map(({ message }) => `${address}: ${message}`));
    return `Lifted the suppression of ${address}${refusals.length > 0 ? " here, but not at every provider" : ""}`;
  };
  const title = `Lift the suppression of ${suppression.address ?? "an erased address"}`;
  return (
    <Action needs="support" label="Lift" title={title} confirm="Lift" run={run}>
      {suppression.address === null && <Field label="The address that was erased" name="address" required />}
      {isOfAllTenants && (
        <Notice tone="warn">This suppression holds for every tenant, and is lifted for them all.</Notice>
      )}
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
  const [warnings, setWarnings] = useState<string[]>([]);
  const actions: Column<Suppression> = {
    name: "Actions",
    kind: "actions",
    cell: (suppression) => <LiftAction of={suppression} onLifted={setWarnings} />,
  };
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
      {warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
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
          columns={[...COLUMNS, actions]}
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
