-- Up to `most` of the tenants that may have pending recipients in a lane: first those after `after_tenant`, in order of
-- id, and then the others. A tenant with nothing pending costs nothing here.
create function counterfoil.pending_tenants(wanted_lane text, after_tenant text, most integer) returns text[]
language plpgsql stable
set enable_seqscan = off set enable_bitmapscan = off set enable_sort = off set jit = off
set plan_cache_mode = force_generic_plan as $$
declare
  since timestamptz := counterfoil.queue_floor();
  others text[];
begin
  others := array(
    with recursive later (tenant) as (
      select after_tenant collate "C"
      union all
      select (
        select p.tenant from counterfoil.all_pending p
        where p.lane = wanted_lane and p.tenant <> 'default' and p.tenant > later.tenant and p.occurred_at >= since
        order by p.tenant limit 1)
      from later where tenant is not null
    ), earlier (tenant) as (
      select '' collate "C"
      union all
      select (
        select p.tenant from counterfoil.all_pending p
        where p.lane = wanted_lane and p.tenant <> 'default' and p.tenant > earlier.tenant and p.occurred_at >= since
        order by p.tenant limit 1)
      from earlier where tenant < after_tenant)
    select tenant from later where tenant > after_tenant
    union all
    select tenant from earlier where tenant > '' and tenant <= after_tenant
    limit most);
  if others = '{}' then
    return '{default}';
  end if;
  return array(
    select tenant from (
      select unnest(others) collate "C" as tenant
      union all
      (select tenant from counterfoil.all_pending where tenant = 'default' and lane = wanted_lane and occurred_at >= since
        order by occurred_at limit 1)
    ) waiting order by tenant <= after_tenant, tenant limit most);
end $$;

-- The same, for essential recipients alone.
create function counterfoil.essential_pending_tenants(wanted_lane text, after_tenant text, most integer) returns text[]
language plpgsql stable
set enable_seqscan = off set enable_bitmapscan = off set enable_sort = off set jit = off
set plan_cache_mode = force_generic_plan as $$
begin
  return array(
    with recursive waiting (tenant) as (
      (select tenant from counterfoil.all_pending where essential and lane = wanted_lane order by tenant limit 1)
      union all
      select (
        select tenant from counterfoil.all_pending where essential and lane = wanted_lane and tenant > waiting.tenant
        order by tenant limit 1)
      from waiting where tenant is not null)
    select tenant from waiting where tenant is not null order by tenant <= after_tenant, tenant limit most);
end $$;

-- An object with the limits of those of these tenants that have any. One that is gone or is being erased counts as paused.
create function counterfoil.tenant_limits(wanted_channel text, ids text[]) returns json language plpgsql stable
set enable_seqscan = off set enable_bitmapscan = off set enable_sort = off set jit = off
set plan_cache_mode = force_generic_plan as $$
begin
  return (
    select coalesce(json_object_agg(id, json_build_object('providers', providers, 'ratePerSecond', rate, 'paused', paused)), '{}')
    from (
      select wanted.id, nullif(nullif(t.providers -> wanted_channel, 'null'), '[]') as providers, t.rate_per_second as rate,
        t.id is null or t.erasing_since is not null or (
          select true from counterfoil.pauses p where p.tenant = wanted.id and p.scope = 'tenant' and p.key = wanted.id
        ) is not null as paused
      from unnest(ids) as wanted (id)
      left join lateral (select * from counterfoil.tenants where id = wanted.id offset 0) t on true offset 0) known
    where providers is not null or rate is not null or paused);
end $$;

create function counterfoil.tenant_list(channel text, ids text[], began timestamptz) returns json language plpgsql as $$
begin
  return case when cardinality(ids) > 0 then json_build_object('ids', ids, 'limits', counterfoil.tenant_limits(channel, ids),
    'tookMs', date_part('epoch', clock_timestamp() - began) * 1000) end;
end $$;

-- The tenants that have due tasks in one queue, or null. A tenant with no queued tasks costs nothing here. One whose
-- tasks are all for later costs nothing either, unless a hundred others are due: then its index entries are passed over.
create function counterfoil.due_tenants(wanted_channel text, wanted_lane text, wanted_essential boolean) returns json
language plpgsql
set enable_seqscan = off set enable_bitmapscan = off set enable_sort = off set jit = off
set plan_cache_mode = force_generic_plan as $$
declare
  began timestamptz := clock_timestamp();
  moment timestamptz := counterfoil.now();
  since timestamptz := counterfoil.queue_floor();
  ids text[];
  seen integer;
begin
  select array_agg(distinct tenant order by tenant) filter (where essential = wanted_essential), count(*) into ids, seen
  from (
    select tenant, essential from counterfoil.all_task_states
    where state in ('queued', 'retry_wait') and channel = wanted_channel and lane = wanted_lane and next_at between since and moment
    order by next_at limit 100) head;
  if seen = 100 then
    ids := array(
      with recursive due (tenant) as (
        select '' collate "C"
        union all
        select (
          select s.tenant from counterfoil.all_task_states s
          where s.closed_at is null and s.state not in ('in_flight', 'accepted', 'uncertain') and s.channel = wanted_channel
            and s.lane = wanted_lane and s.essential = wanted_essential and s.tenant > due.tenant
            and s.next_at between since and moment
          order by s.tenant, s.next_at limit 1)
        from due where tenant is not null)
      select tenant from due where tenant > '');
  end if;
  return counterfoil.tenant_list(wanted_channel, ids, began);
end $$;

-- The tenants that have tasks in one of the held queues, or null.
create function counterfoil.held_tenants(wanted_channel text, wanted_from text, wanted_category text, wanted_lane text)
returns json language plpgsql
set enable_seqscan = off set enable_bitmapscan = off set enable_sort = off set jit = off
set plan_cache_mode = force_generic_plan as $$
declare
  began timestamptz := clock_timestamp();
begin
  return counterfoil.tenant_list(wanted_channel, array(
    with recursive held (tenant) as (
      select '' collate "C"
      union all
      select (
        select h.tenant from counterfoil.held_tasks h
        where h.channel = wanted_channel and h.own_from = wanted_from and h.category = wanted_category and h.lane = wanted_lane
          and h.tenant > held.tenant
        order by h.tenant limit 1)
      from held where tenant is not null)
    select tenant from held where tenant > ''), began);
end $$;

create or replace function counterfoil.due_lanes(wanted_channel text) returns text[] language plpgsql stable
set enable_seqscan = off set enable_bitmapscan = off set enable_sort = off set jit = off
set plan_cache_mode = force_generic_plan as $$
declare
  since timestamptz := counterfoil.queue_floor();
begin
  return array(
    select lanes.lane from (values ('transactional'), ('bulk')) lanes (lane), lateral (
      select from counterfoil.all_task_states s
      where s.state in ('queued', 'retry_wait') and s.channel = wanted_channel and s.lane = lanes.lane
        and s.next_at between since and counterfoil.now()
      order by s.next_at limit 1) head);
end $$;

-- Which queues have work now. Workers ask often, since NOTIFY would make every checkout take one shared lock at commit.
-- Each answer takes one step of an index that spans tenants, however many there are.
create or replace function counterfoil.due_work(providers text[]) returns text[] language plpgsql stable
  set enable_seqscan = off set enable_bitmapscan = off set enable_sort = off set jit = off
  set plan_cache_mode = force_generic_plan as $$
declare
  since timestamptz := counterfoil.queue_floor();
begin
  return array(
    with lanes (lane) as (values ('transactional'), ('bulk'))
    select 'expand:' || lane from lanes,
      lateral (
        select from counterfoil.all_pending p where p.lane = lanes.lane and p.recorded_at >= since
        order by p.recorded_at limit 1) head
    union all
    select 'dispatch:' || channel from unnest('{email,sms}'::text[]) channel where counterfoil.due_lanes(channel) <> '{}'
    union all
    select 'confirm:' || name from unnest(providers) name, lanes,
      lateral (
        select from counterfoil.all_task_states s
        where s.state in ('accepted', 'uncertain') and s.provider = name and s.lane = lanes.lane
          and s.next_at between since and counterfoil.now()
        order by s.next_at limit 1) head);
end $$;
