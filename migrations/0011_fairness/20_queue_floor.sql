-- While any session holds an old snapshot, Postgres keeps the rows that have left a queue, and each search for the
-- queue's head walks past all of them. The floor is a time before which no queue has work, so searches start there.
-- The table has its one row only while those searches are slow.
create table counterfoil.queue_floors (
  only_row boolean primary key default true check (only_row),
  at timestamptz not null,
  -- Work can appear below the floor, as when a long transaction commits. A search from the very start then finds it.
  full_search_at timestamptz not null,
  -- The floor is ignored after this time, in case no process is left to move it.
  expires_at timestamptz not null
);

create function counterfoil.queue_floor() returns timestamptz language plpgsql stable set jit = off as $$
begin
  return coalesce((select at from counterfoil.queue_floors where expires_at > statement_timestamp()), '-infinity');
end $$;

-- The earliest time that any queue's head has, of those from `since` on, and how long it took to find.
create function counterfoil.earliest_work(providers text[], since timestamptz, out at timestamptz, out took interval)
language plpgsql
set enable_seqscan = off set enable_bitmapscan = off set enable_sort = off set jit = off
set plan_cache_mode = force_generic_plan as $$
declare
  began timestamptz := clock_timestamp();
begin
  with lanes (lane) as (values ('transactional'), ('bulk'))
  select min(head.at) into at from (
    -- Expansion goes by when an event occurred, so a backdated one lowers the floor once it has waited longest.
    select least(recorded_at, occurred_at) as at from lanes, lateral (
      select recorded_at, occurred_at from counterfoil.all_pending p
      where p.lane = lanes.lane and p.recorded_at >= since order by p.recorded_at limit 1) pending
    union all
    select next_at from lanes, unnest('{email,sms}'::text[]) channels (channel), lateral (
      select next_at from counterfoil.all_task_states s
      where s.state in ('queued', 'retry_wait') and s.channel = channels.channel and s.lane = lanes.lane and s.next_at >= since
      order by s.next_at limit 1) unsent
    union all
    (select next_at from counterfoil.all_task_states where state = 'in_flight' and next_at >= since order by next_at limit 1)
    union all
    select next_at from lanes, unnest(providers) name, lateral (
      select next_at from counterfoil.all_task_states s
      where s.state in ('accepted', 'uncertain') and s.provider = name and s.lane = lanes.lane and s.next_at >= since
      order by s.next_at limit 1) unconfirmed) head;
  took := clock_timestamp() - began;
end $$;

-- Sets, moves or removes the floor. It is set when a search from the very start takes longer than `slow`.
create function counterfoil.move_queue_floor(providers text[], slow interval) returns void language plpgsql as $$
declare
  known counterfoil.queue_floors;
  is_full_search boolean;
  earliest record;
begin
  if not pg_try_advisory_xact_lock('counterfoil.queue_floors'::regclass::oid::int, 0) then
    return;
  end if;
  select * into known from counterfoil.queue_floors;
  is_full_search := known.at is null or known.full_search_at <= clock_timestamp();
  earliest := counterfoil.earliest_work(providers, case when is_full_search then '-infinity' else known.at end);
  -- A search also clears away the index entries that no snapshot needs, so only a second slow one shows that they stay.
  if known.at is null and earliest.took > slow then
    earliest := counterfoil.earliest_work(providers, '-infinity');
  end if;
  if is_full_search and earliest.took <= slow then
    if known.at is not null then
      delete from counterfoil.queue_floors;
    end if;
    return;
  end if;
  -- Full searches get a thirtieth of the time. The margin below now is for transactions that are about to commit.
  insert into counterfoil.queue_floors (at, full_search_at, expires_at)
  values (least(earliest.at, counterfoil.now() - interval '2 seconds'),
    case when is_full_search then clock_timestamp() + least(earliest.took * 30, interval '15 seconds') else known.full_search_at end,
    clock_timestamp() + interval '5 seconds')
  on conflict (only_row) do update set at = excluded.at, full_search_at = excluded.full_search_at, expires_at = excluded.expires_at;
end $$;
