// Counts the rows of every tenant again, for `verify`: the tasks of each recipient, and what the tallies should say.

import type { Queryable } from "../../db/database.js";

export interface RecipientKey {
  tenant: string;
  eventId: string;
  recipientId: string;
}

export interface Recipient extends RecipientKey {
  hasEvent: boolean;
  pending: boolean;
  tasks: number;
  expected: number | null;
}

export interface WrongCount {
  /** `*` for a count of the whole installation. */
  tenant: string;
  scope: "all" | "batch" | "event" | "objective";
  key: string;
  channel: string;
  lane: string;
  state: string;
  reason: string;
  stored: number;
  counted: number;
}

const READ_RECIPIENTS = `
  select r.tenant, r.event_id as "eventId", r.recipient_id as "recipientId", e.id is not null as "hasEvent",
    made.tasks, made.expected,
    (select count(*) from counterfoil.all_pending p
      where (p.tenant, p.lane, p.occurred_at, p.event_id, p.recipient_id)
        = (r.tenant, e.lane, e.occurred_at, r.event_id, r.recipient_id)
    ) > 0 as pending
  from (
    select tenant, event_id, recipient_id from counterfoil.all_event_recipients
    where (tenant, event_id, recipient_id) > ($1, $2, $3) order by 1, 2, 3 limit $4) r
  left join counterfoil.all_events e on (e.tenant, e.id) = (r.tenant, r.event_id)
  cross join lateral (
    select count(*) as tasks, max(sibling_count) as expected from (
      select sibling_count from counterfoil.all_tasks t
      where (t.tenant, t.event_id, t.recipient_id) = (r.tenant, r.event_id, r.recipient_id)
      union all
      select sibling_count from counterfoil.all_tasks t
      where (t.tenant, t.event_id, t.copy_of) = (r.tenant, r.event_id, r.recipient_id)) with_copies) made
  order by 1, 2, 3`;

const STRAY_PENDING = `
  select tenant, event_id as "eventId", recipient_id as "recipientId" from counterfoil.all_pending p
  where not exists (
    select from counterfoil.all_event_recipients r
    where (r.tenant, r.event_id, r.recipient_id) = (p.tenant, p.event_id, p.recipient_id))
  limit $1`;

const COMPARE_TALLIES = `
  with grouped as materialized (
    select tenant, batch, tallied_event, channel, lane, state, reason, count(*) as n
    from counterfoil.all_task_states group by 1, 2, 3, 4, 5, 6, 7
    union all
    select p.tenant, e.batch, case when e.tallied then e.id end, '', p.lane, 'unexpanded', '', count(*)
    from counterfoil.all_pending p left join counterfoil.all_events e on (e.tenant, e.id) = (p.tenant, p.event_id)
    group by 1, 2, 3, 5
  ), both_sides as (
    select scoped.tenant, scoped.scope, scoped.key, channel, lane, state, reason, n as stored, 0 as counted
    from grouped, lateral (
      values ('*', 'all', ''), (tenant, 'all', ''), (tenant, 'batch', batch), (tenant, 'event', tallied_event)
    ) as scoped (tenant, scope, key)
    where scoped.key is not null
    union all
    select tenant, scope, key, channel, lane, state, reason, 0, entered - departed from counterfoil.live_tallies
    union all
    -- Of the objective's figures only this one has rows to match: the others outlive what retention purges.
    select '*', 'objective', '', channel, lane, 'unsent', '', 0, unsent from counterfoil.live_objective
    union all
    select '*', 'objective', '', channel, lane, 'unsent', '', 1, 0
    from counterfoil.all_task_states where state in ('queued', 'retry_wait') and due_at is not null
    union all
    select '*', 'objective', '', '', lane, 'unsent', '', 1, 0 from counterfoil.all_pending
  ), compared as materialized (
    select tenant, scope, key, channel, lane, state, reason, sum(stored) as stored, sum(counted) as counted
    from both_sides group by 1, 2, 3, 4, 5, 6, 7)
  select (select count(*) from compared) as checked,
    (select coalesce(json_agg(wrong), '[]')
      from (select * from compared where stored <> counted order by 1, 2, 3, 4, 5, 6, 7 limit $1) wrong) as wrong`;

export function readRecipientPage(db: Queryable, after: RecipientKey, limit: number): Promise<Recipient[]> {
  return db.query<Recipient>(READ_RECIPIENTS, [after.tenant, after.eventId, after.recipientId, limit]);
}

/** Recipients that wait to be expanded, and are not in their event's audience. */
export function readStrayPending(db: Queryable, limit: number): Promise<RecipientKey[]> {
  return db.query<RecipientKey>(STRAY_PENDING, [limit]);
}

export async function compareTallies(db: Queryable, limit: number): Promise<{ checked: number; wrong: WrongCount[] }> {
  const [result] = await db.query<{ checked: number; wrong: WrongCount[] }>(COMPARE_TALLIES, [limit]);
  return result ?? { checked: 0, wrong: [] };
}
