import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { api, LIVE, type TaskFilter } from "../../lib/api";
import { plural, STATE_ORDER, STATES, sum } from "../../lib/format";
import { useFilters } from "../../lib/url";
import { AddressFilters } from "../../parts/AddressFilters";
import { StateCounts } from "../../parts/counts";
import { ExportLink, TaskTable } from "../../parts/TaskTable";
import { Chip, SelectFilter } from "../../ui/filters";
import { Card, Page } from "../../ui/Page";
import { Notice } from "../../ui/states";

const FROM_LINKS = ["event", "batch", "recipient", "reason", "providerId"] as const;
const STATE_LABELS = Object.fromEntries(STATE_ORDER.map((state) => [state, STATES[state].label]));

export function Tasks(): ReactElement {
  const [filter, setFilters] = useFilters<TaskFilter>("channel", "state", "address", ...FROM_LINKS);
  const { data: counts } = useQuery({ queryKey: ["counts"], queryFn: () => api.tasks.counts(), ...LIVE });
  const held = sum(counts?.reasons.map(({ reason, count }) => (reason === "held_for_operator" ? count : 0)) ?? []);
  const isFiltered = Object.keys(filter).length > 0;
  return (
    <Page
      title="Tasks"
      about="One for each recipient and channel, newest first"
      actions={<ExportLink filter={filter} />}
    >
      {held > 0 && filter.reason !== "held_for_operator" && (
        <Notice
          tone="warn"
          action={
            <Link className="button" to="/tasks?reason=held_for_operator">
              Resolve them
            </Link>
          }
        >
          {plural(held, "message")} may or may not have been sent, and only an operator can say.
        </Notice>
      )}
      {counts && Object.keys(filter).every((name) => name === "channel") && <StateCounts of={counts} scope={{}} />}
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
            <Chip key={name} label={name} value={filter[name]} onChange={() => setFilters({ [name]: "" })} />
          ))}
        </div>
        <TaskTable filter={filter} empty={isFiltered ? "No task matches" : "No tasks yet"} />
      </Card>
    </Page>
  );
}
