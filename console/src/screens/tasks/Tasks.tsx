import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { LIVE, type TaskFilter } from "../../lib/api";
import { plural, STATE_ORDER, STATES, sum } from "../../lib/format";
import { to, useFilters } from "../../lib/url";
import { AddressFilters } from "../../parts/AddressFilters";
import { StateCounts } from "../../parts/counts";
import { ExportLink, TaskTable } from "../../parts/TaskTable";
import { useTenantFilter } from "../../parts/TenantFilter";
import { Chip, SelectFilter } from "../../ui/filters";
import { Card, Page } from "../../ui/Page";
import { Notice } from "../../ui/states";

const FROM_LINKS = [
  "event",
  "batch",
  "recipient",
  "reason",
  "providerId",
  "stage",
  "priority",
  "outcome",
  "since",
  "provider",
  "sender",
  "template",
  "domain",
] as const;
/** Removing the outcome filter also removes the five filters that only narrow it. */
const NO_OUTCOME = { outcome: "", since: "", provider: "", sender: "", template: "", domain: "" };
const STATE_LABELS = Object.fromEntries(STATE_ORDER.map((state) => [state, STATES[state].label]));

export function Tasks(): ReactElement {
  const [filter, setFilters] = useFilters<TaskFilter>("channel", "state", "address", ...FROM_LINKS);
  const { isAcross, client, control } = useTenantFilter("one");
  const { data: counts } = useQuery({ queryKey: ["counts", isAcross], queryFn: () => client.tasks.counts(), ...LIVE });
  const held = sum(counts?.reasons.map(({ reason, count }) => (reason === "held_for_operator" ? count : 0)) ?? []);
  const within = isAcross ? "all" : undefined;
  const isFiltered = Object.keys(filter).length > 0;
  return (
    <Page
      title="Tasks"
      about="One for each recipient and channel, newest first"
      actions={
        <>
          {control}
          <ExportLink filter={filter} isAcross={isAcross} />
        </>
      }
    >
      {held > 0 && filter.reason !== "held_for_operator" && (
        <Notice
          tone="warn"
          action={
            <Link className="button" to={to("/tasks", { reason: "held_for_operator", within })}>
              Resolve them
            </Link>
          }
        >
          {plural(held, "message")} may or may not have been sent, and only an operator can say.
        </Notice>
      )}
      {counts && Object.keys(filter).every((name) => name === "channel") && (
        <StateCounts of={counts} scope={{ within }} />
      )}
      <Card>
        <div className="toolbar">
          <AddressFilters filter={filter} onChange={setFilters} />
          <SelectFilter
            label="State"
            options={STATE_LABELS}
            value={filter.state}
            onChange={(state) => setFilters({ state })}
          />
          {FROM_LINKS.map((name) => (
            <Chip
              key={name}
              label={name}
              value={filter[name]}
              onChange={() => setFilters(name === "outcome" ? NO_OUTCOME : { [name]: "" })}
            />
          ))}
        </div>
        <TaskTable filter={filter} isAcross={isAcross} empty={isFiltered ? "No task matches" : "No tasks yet"} />
      </Card>
    </Page>
  );
}
