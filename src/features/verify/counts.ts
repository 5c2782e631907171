import type { Part } from "./part.js";
import type { Imbalance } from "./schema.js";

const MAX_REPORTED = 1_000;

const COMPARE_TALLIES = `
  with grouped as materialized (
    select batch, tallied_event, channel, lane, state, reason, count(*) as n
    from counterfoil.task_states group by 1, 2, 3, 4, 5, 6
    union all
    select e.batch, case when e.tallied then e.id end, '', p.lane, 'unexpanded', '', count(*)
    from counterfoil.pending p left join counterfoil.events e on e.id = p.event_id group by 1, 2, 4
  ), both_sides as (
    select scoped.scope, scoped.key, channel, lane, state, reason, n as stored, 0 as counted
    from grouped, lateral (values ('all', ''), ('batch', batch), ('event', tallied_event)) as scoped (scope, key)
    where scoped.key is not null
    union all
    select scope, key, channel, lane, state, reason, 0, entered - departed from counterfoil.live_tallies
    union all
    -- Of the objective's figures only this one has rows to match: the others outlive what retention purges.
    select 'objective', '', channel, lane, 'unsent', '', 0, unsent from counterfoil.live_objective
    union all
    select 'objective', '', channel, lane, 'unsent', '', 1, 0
    from counterfoil.task_states where state in ('queued', 'retry_wait') and due_at is not null
    union all
    select 'objective', '', '', lane, 'unsent', '', 1, 0 from counterfoil.pending
  ), compared as materialized (
    select scope, key, channel, lane, state, reason, sum(stored) as stored, sum(counted) as counted
    from both_sides group by 1, 2, 3, 4, 5, 6)
  select (select count(*) from compared) as checked,
    (select coalesce(json_agg(wrong), '[]')
      from (select * from compared where stored <> counted order by 1, 2, 3, 4, 5, 6 limit $1) wrong) as wrong`;

interface Count {
  scope: "all" | "batch" | "event" | "objective";
  key: string;
  channel: string;
  lane: string;
  state: string;
  reason: string;
  stored: number;
  counted: number;
}

function imbalanceOf({ scope, key, channel, lane, state, reason, stored, counted }: Count): Imbalance {
  const where = { all: "overall", objective: "in the objective", batch: `in batch ${key}`, event: "in this event" };
  const what = [lane, channel, state, reason && `(${reason})`].filter(Boolean).join(" ");
  return {
    kind: "counts",
    eventId: scope === "event" ? key : undefined,
    problem: `the count of ${what} ${where[scope]} is ${counted}, and the rows number ${stored}`,
  };
}

/** Counts move with their rows, so they can only be compared whole. */
export const checkCounts: Part = async (tx) => {
  const [result] = await tx.query<{ checked: number; wrong: Count[] }>(COMPARE_TALLIES, [MAX_REPORTED]);
  return { checked: result?.checked ?? 0, imbalances: result?.wrong.map(imbalanceOf) ?? [] };
};
