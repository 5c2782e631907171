-- The new tables take the place of the old ones. Recording uses none of these.
lock table counterfoil.task_states, counterfoil.history in access exclusive mode;

drop view counterfoil.resumed_batches;
drop function counterfoil.tasks_standing;
drop table counterfoil.task_states, counterfoil.history;
drop function counterfoil.standing, counterfoil.attempt_with_names;

call counterfoil.create_tenant_view('task_states');

-- A row for each line of each task. The join names both the task and its block, so that Postgres can start from either.
create view counterfoil.all_history as
  select s.tenant, s.id as task_id, g.version, g.at, g.state, g.reason, g.worker, g.attempt,
    case when g.reason <> 'leased' then null when g.attempt = s.attempt_count then s.attempt_id
      else (s.earlier_attempts -> (g.attempt - 1) ->> 'id')::uuid end as attempt_id,
    case when not g.learned_provider_id then null when g.attempt = s.attempt_count then s.attempt_provider_id
      else s.earlier_attempts -> (g.attempt - 1) ->> 'providerId' end as provider_id,
    g.source, g.code, g.detail, g.actor
  from counterfoil.history_groups g cross join unnest(g.task_ids) as listed (id)
  join counterfoil.all_task_states s on s.id = listed.id and s.id / 64 = g.block;

create view counterfoil.history as select * from counterfoil.all_history where tenant = counterfoil.tenant();

-- One tenant's tasks with a reason, state and channel, and an id from `first` to below `before`, newest first.
-- Only one half has rows. The second sorts the tasks that are with a provider, which `by_reason` leaves out.
create function counterfoil.tasks_with_reason(tenant text, reason text, state text, channel text, first bigint, before bigint)
returns setof counterfoil.all_task_states language sql stable as $$
  (select * from counterfoil.all_task_states s
    where s.reason not in ('leased', 'accepted') and (s.tenant, s.reason, s.state, s.channel) = ($1, $2, $3, $4)
      and s.id + 0 >= first and s.id + 0 < coalesce(before, 9223372036854775807)
    order by s.id + 0 desc)
  union all
  (select * from (
      select * from counterfoil.all_task_states s where $2 = 'leased' and s.state = 'in_flight'
      union all
      select * from counterfoil.all_task_states s where $2 = 'accepted' and s.state in ('accepted', 'uncertain') and s.channel = $4
      offset 0) s
    where (s.tenant, s.reason, s.state, s.channel) = ($1, $2, $3, $4) and s.id >= first and coalesce(s.id < before, true)
    order by s.id desc)
$$;

-- Batches that are no longer paused and still have tasks waiting. It takes one index probe for each parked batch.
create view counterfoil.resumed_batches as
  with recursive parked as (
    (select tenant, batch from counterfoil.all_task_states where reason = 'batch_paused' order by tenant, batch limit 1)
    union all
    select following.* from parked, lateral (
      select s.tenant, s.batch from counterfoil.all_task_states s
      where s.reason = 'batch_paused' and (s.tenant, s.batch) > (parked.tenant, parked.batch)
      order by s.tenant, s.batch limit 1) following)
  select tenant, batch from parked
  where not exists (select from counterfoil.pauses p where p.tenant = parked.tenant and p.scope = 'batch' and p.key = parked.batch);

-- Which sweeps have work now. The horizons are in milliseconds. Without `enable_sort = off`, Postgres may read and sort
-- the whole of another queue's index that its statistics call empty, though a held snapshot has filled it with dead rows.
create or replace function counterfoil.due_sweeps(email_horizon float8, sms_horizon float8) returns text[] language plpgsql stable
  set enable_seqscan = off set enable_bitmapscan = off set enable_sort = off set jit = off
  set plan_cache_mode = force_generic_plan as $$
begin
  return array(
    with queues as (
      select channel, lane, counterfoil.now() - horizon * interval '1 millisecond' as overdue_before
      from (values ('email', email_horizon), ('sms', sms_horizon)) channels (channel, horizon),
        (values ('transactional'), ('bulk')) lanes (lane))
    (select 'sweep:leases' from counterfoil.all_task_states
      where state = 'in_flight' and next_at between counterfoil.queue_floor() and counterfoil.now() order by next_at limit 1)
    union all
    (select 'sweep:expiry' from counterfoil.all_task_states
      where state in ('queued', 'retry_wait') and expires_at <= counterfoil.now() order by expires_at limit 1)
    union all
    select 'sweep:horizon' from queues, lateral (
      (select from counterfoil.all_task_states s
        where s.state in ('queued', 'retry_wait') and s.channel = queues.channel and s.lane = queues.lane
          and s.waiting_since <= overdue_before order by s.waiting_since limit 1)
      union all
      (select from counterfoil.all_task_states s
        where s.state in ('accepted', 'uncertain') and s.channel = queues.channel and s.lane = queues.lane
          and s.waiting_since <= overdue_before order by s.waiting_since limit 1)) head
    union all
    (select 'sweep:cancellations' from counterfoil.all_cancellations where swept_to is not null limit 1)
    union all
    (select 'sweep:resumed' from counterfoil.resumed_batches limit 1)
    union all
    (select 'sweep:unmatched' from counterfoil.unmatched_reports where retry_at <= counterfoil.now() limit 1)
    union all
    (select 'sweep:stripe' from counterfoil.stripe_payments where record_at <= counterfoil.now() limit 1)
    union all
    (select 'sweep:tallies' from counterfoil.tally_deltas limit 1));
end $$;

-- The two public views, for SQL and dashboards. They hold no address, message or free text.
create view counterfoil.report_tasks as
  select t.tenant, t.id as task_id, t.event_id, e.type as event_type, t.recipient_id, t.channel, s.lane as priority, t.batch,
    t.category, t.template_revision, s.state, s.reason, s.provider, s.attempt_provider_id as provider_id,
    s.attempt_count as attempts, s.possible_duplicate, s.met_objective, e.occurred_at, t.queued_at, s.due_at, s.next_at,
    s.closed_at
  from counterfoil.all_tasks t join counterfoil.all_task_states s on s.id = t.id
  left join counterfoil.all_events e on e.tenant = t.tenant and e.id = t.event_id;

create view counterfoil.report_history as
  select t.tenant, h.task_id, t.event_id, t.recipient_id, t.channel, h.version, h.at, h.state, h.reason, h.attempt, h.worker,
    h.source, h.code, h.provider_id
  from counterfoil.all_history h join counterfoil.all_tasks t on t.id = h.task_id;
