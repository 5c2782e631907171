import type { ReactElement } from "react";
import { Link } from "react-router";
import type { State, TaskCounts, TaskFilter } from "../lib/api";
import { CHANNEL_ORDER, CHANNELS, number, plural, STATE_ORDER, STATES, sum } from "../lib/format";
import { to } from "../lib/url";
import { ChannelName } from "../ui/marks";
import { Notice } from "../ui/states";

type ByState = Partial<Record<State, number>>;

function statesOf(counts: ByState): State[] {
  return STATE_ORDER.filter((state) => counts[state]);
}

export function StateBar({ counts, unexpanded = 0 }: { counts: ByState; unexpanded?: number }): ReactElement {
  const states = statesOf(counts);
  const label = states.map((state) => `${number(counts[state] ?? 0)} ${STATES[state].label}`).join(", ");
  return (
    <div className="bar" role="img" aria-label={label || "No tasks yet"} title={label}>
      {states.map((state) => (
        <span key={state} className={STATES[state].tone} style={{ flexGrow: counts[state] }} />
      ))}
      {unexpanded > 0 && <span style={{ flexGrow: unexpanded }} />}
    </div>
  );
}

/** Every count is a link to its rows. */
export function StateCounts({
  of,
  scope,
}: {
  of: TaskCounts;
  scope: Pick<TaskFilter, "event" | "batch"> & { within?: "all" };
}): ReactElement {
  const channels = CHANNEL_ORDER.filter((channel) => of.counts[channel]);
  return (
    <>
      {of.unexpanded > 0 && (
        <Notice tone="busy">{plural(of.unexpanded, "recipient")} not yet expanded into tasks</Notice>
      )}
      <div className="columns">
        {channels.map((channel) => {
          const counts = of.counts[channel] ?? {};
          return (
            <section key={channel} className="card padded stack" aria-label={CHANNELS[channel]}>
              <h2 className="row spread">
                <ChannelName channel={channel} />
                <small>{plural(sum(Object.values(counts)), "task")}</small>
              </h2>
              <StateBar counts={counts} unexpanded={of.unexpanded} />
              <ul className="counts">
                {statesOf(counts).map((state) => (
                  <li key={state} className={STATES[state].tone}>
                    <Link to={to("/tasks", { ...scope, channel, state })}>
                      <strong>{number(counts[state] ?? 0)}</strong>
                      <small>{STATES[state].label}</small>
                    </Link>
                  </li>
                ))}
              </ul>
            </section>
          );
        })}
      </div>
    </>
  );
}
