import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import type { ReactElement } from "react";
import { api, type Channel, type Rollout, type RolloutRule, type RolloutScope } from "../../lib/api";
import { CHANNELS } from "../../lib/format";
import { WhyField } from "../../parts/approval";
import { Action } from "../../ui/Action";
import { Field, Select } from "../../ui/fields";
import type { Form } from "../../ui/form";
import { ChannelName, Time } from "../../ui/marks";
import { Card, Page } from "../../ui/Page";
import { Empty, Loaded, Notice } from "../../ui/states";
import { type Column, Table } from "../../ui/Table";

const MODES = {
  shadow: ["warn", "Shadow: Counterfoil decides and renders everything, and the old sender sends it."],
  partial: ["busy", "Partial: each event goes to the sender that was returned when it was recorded."],
  live: ["good", "Live: Counterfoil sends everything."],
} as const;

function RuleAction({ rule }: { rule?: RolloutRule }): ReactElement {
  const run = async (form: Form): Promise<string> => {
    const typed = {
      channel: form.text("channel") as Channel,
      type: form.text("type"),
      templateRevision: form.number("revision"),
    };
    const share = form.number("percent") ?? 0;
    await api.rollout.set({ ...(rule ? scopeOf(rule) : typed), percent: share, reason: form.text("reason") });
    return `Counterfoil now sends ${share}% of those events`;
  };
  return (
    <Action
      needs="admin"
      label={rule ? "Change" : "Add a rule"}
      icon={rule ? undefined : Plus}
      title="Set Counterfoil's share"
      confirm="Set"
      run={run}
    >
      <p className="muted">It holds for events recorded from now on. The old sender must send the rest.</p>
      {!rule && (
        <div className="pair">
          <Select label="Channel" name="channel" options={{ "": "Any", ...CHANNELS }} />
          <Field label="Event type" name="type" placeholder="Any" />
          <Field label="Template revision" name="revision" type="number" min={1} placeholder="Any" />
        </div>
      )}
      <Field
        label="Percent"
        name="percent"
        type="number"
        min={0}
        max={100}
        step={0.01}
        required
        defaultValue={rule?.percent}
      />
      <WhyField />
    </Action>
  );
}

function scopeOf({ channel, type, templateRevision }: RolloutRule): RolloutScope {
  return { channel: channel ?? undefined, type: type ?? undefined, templateRevision: templateRevision ?? undefined };
}

const RULE_COLUMNS: Column<RolloutRule>[] = [
  { name: "Channel", cell: ({ channel }) => (channel ? <ChannelName channel={channel} /> : "Any") },
  { name: "Event type", cell: ({ type }) => type ?? "Any" },
  { name: "Revision", cell: ({ templateRevision }) => templateRevision ?? "Any" },
  { name: "Counterfoil sends", kind: "number", cell: (rule) => `${rule.percent}%` },
  { name: "Since", kind: "short", cell: ({ updatedAt }) => <Time at={updatedAt} /> },
  {
    name: "Actions",
    kind: "actions",
    cell: (rule) => (
      <>
        <RuleAction rule={rule} />
        {(rule.channel ?? rule.type) && (
          <Action
            needs="admin"
            label="Remove"
            title="Remove this rule"
            confirm="Remove"
            run={(form) =>
              api.rollout.remove({ ...scopeOf(rule), reason: form.text("reason") }).then(() => "Removed the rule")
            }
          >
            <p className="muted">A wider rule then decides. If there is none, Counterfoil sends.</p>
            <WhyField />
          </Action>
        )}
      </>
    ),
  },
];

const SHARE_COLUMNS: Column<Rollout["shares"][number]>[] = [
  { name: "Template", cell: ({ type, templateRevision }) => `${type}, revision ${templateRevision}` },
  { name: "Channel", cell: ({ channel }) => <ChannelName channel={channel} /> },
  {
    name: "Counterfoil sends",
    kind: "wide",
    cell: ({ percent: share }) => (
      <>
        <div className="bar good">{share > 0 && <span style={{ width: `${share}%` }} />}</div>
        <small>{share}%</small>
      </>
    ),
  },
];

const SWITCHES = [
  [
    "shadow",
    "shadow",
    "Go to shadow",
    "Counterfoil stops sending new events. Unless your old sender takes them, customers get nothing.",
  ],
  ["finish", "live", "Finish the rollout", "Every rule is removed, and Counterfoil sends all new events."],
] as const;

export function RolloutRules(): ReactElement {
  const query = useQuery({ queryKey: ["rollout"], queryFn: () => api.rollout.get() });
  const actions = SWITCHES.map(
    ([verb, mode, label, effect]) =>
      (query.data?.mode ?? mode) !== mode && (
        <Action
          key={verb}
          needs="admin"
          label={label}
          title={label}
          confirm={label}
          danger={verb === "shadow"}
          run={(form) => api.rollout[verb]({ reason: form.text("reason") }).then(() => MODES[mode][1])}
        >
          <p className="muted">{effect}</p>
          <WhyField />
        </Action>
      ),
  );
  return (
    <Page title="Rollout" about="Who sends, while an old sender still runs" actions={actions}>
      <Loaded query={query}>
        {({ mode, rules, shares, warnings }) => (
          <>
            <Notice tone={MODES[mode][0]}>{MODES[mode][1]}</Notice>
            {warnings.map((warning) => (
              <Notice key={warning} tone="warn">
                {warning}
              </Notice>
            ))}
            <Card title="Rules" about="The first that matches an event decides" actions={<RuleAction />}>
              <Table
                label="Rules"
                columns={RULE_COLUMNS}
                rows={rules}
                keyOf={(rule) => JSON.stringify(scopeOf(rule))}
                empty={
                  <Empty title="No rules">To move from an old sender, start in shadow and widen from there.</Empty>
                }
              />
            </Card>
            <Card title="For an event recorded now">
              <Table
                label="Shares"
                columns={SHARE_COLUMNS}
                rows={shares}
                keyOf={({ type, channel }) => type + channel}
                empty={<Empty title="No templates" />}
              />
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}
