-- The queued texts that have already been charged to the caps.
with page as (
  select id, round_start, next_at, state, channel, reason from counterfoil.task_states
  where id > coalesce($1::text::bigint, 0) order by id limit 50000
), copied as (
  insert into counterfoil.precharged_texts
  select id, round_start, greatest(next_at, counterfoil.now()) + interval '30 days' from page
  where state = 'queued' and channel = 'sms' and reason not in ('awaiting_fallback', 'fallback_needed')
)
select max(id)::text as cursor, 100 * max(id)::float8 / (select max(id) from counterfoil.task_states) as percent
from page
