-- Copies the states and history of 6,400 task ids into the new tables. A page ends where a block of history does.
with page as materialized (
  select first, first + 6400 as next from (
    select least(
      (select min(id) from counterfoil.task_states where id >= coalesce($1::bigint, 0)),
      (select min(task_id) from counterfoil.history where task_id >= coalesce($1::bigint, 0))) / 64 * 64 as first) start
  where first is not null
), old_states as materialized (
  select s.*, attempts::jsonb as list from counterfoil.task_states s
  where id >= (select first from page) and id < (select next from page)
), old_lines as materialized (
  select * from counterfoil.history where task_id >= (select first from page) and task_id < (select next from page)
), states as (
  insert into counterfoil.all_task_states (
    id, tenant, version, channel, lane, batch, tallied_event, state, reason, provider, next_at, due_at, waiting_since,
    expires_at, closed_at, met_objective, possible_duplicate, withdrawn, fallback_task_id, round_start, attempt_count,
    attempt_id, attempt_provider, attempt_worker, attempt_from, attempt_reply_to, attempt_stream, attempt_status,
    attempt_reason, attempt_class, attempt_provider_id, attempt_reports, attempt_checks, attempt_empty_look_ups,
    attempt_crashed, attempt_started_at, attempt_accepted_at, attempt_last_report_at, attempt_lease_ended_at,
    earlier_attempts)
  select id, 'default', version, channel, lane, batch, tallied_event, state, reason, provider, next_at, due_at, waiting_since,
    expires_at, closed_at, met_objective, possible_duplicate, withdrawn, fallback_task_id, round_start, jsonb_array_length(list),
    (latest ->> 'id')::uuid, latest ->> 'provider', latest ->> 'worker', latest ->> 'from', latest ->> 'replyTo',
    latest ->> 'stream', latest ->> 'status', latest ->> 'reason', latest ->> 'class', latest ->> 'providerId',
    latest -> 'reports', (latest ->> 'checks')::int, (latest ->> 'emptyLookUps')::int, (latest ->> 'crashed')::boolean,
    counterfoil.from_ms((latest ->> 'startedAt')::float8), counterfoil.from_ms((latest ->> 'acceptedAt')::float8),
    counterfoil.from_ms((latest ->> 'lastReportAt')::float8), counterfoil.from_ms((latest ->> 'leaseEndedAt')::float8),
    case when list -> 1 is not null then (
      select jsonb_agg(counterfoil.attempt_with_names(attempt) order by n)
      from jsonb_array_elements(list - -1) with ordinality as earlier (attempt, n)) end
  from (select *, counterfoil.attempt_with_names(list -> -1) as latest from old_states offset 0) named
), lines as (
  insert into counterfoil.history_groups
    (block, at, version, attempt, learned_provider_id, state, reason, worker, source, code, detail, actor, task_ids)
  select task_id / 64, at, version, attempt, provider_id is not null, state, reason, worker, source, code, detail, actor,
    array_agg(task_id)
  from old_lines
  group by 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, case when detail is not null or actor is not null then task_id end
), provider_ids as (
  insert into counterfoil.provider_ids (provider_id, task_id)
  select provider_id, task_id from old_lines where provider_id is not null
), attempt_ids as (
  insert into counterfoil.older_attempt_ids (attempt_id, task_id)
  select attempt_id, task_id from old_lines where attempt_id is not null
)
select next::text as cursor, least(100, 100.0 * next / (select greatest(max(id), 1) from counterfoil.task_states)) as percent
from page
