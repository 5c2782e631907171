lock table counterfoil.pauses in access exclusive mode;

-- A pause of the scope `tenant` has the tenant's id as both its key and its tenant.
alter table counterfoil.pauses drop constraint pauses_scope_check,
  add constraint pauses_scope_check check (scope in ('dispatch', 'channel', 'provider', 'batch', 'tenant'));

-- Up to `most` of the tenants that may have pending recipients in a lane: first those after `after_tenant`, in order of
-- id, and then the others. A tenant with nothing pending costs nothing here.
create function counterfoil.pending_tenants(wanted_lane text, after_tenant text, most integer) returns text[]
language plpgsql stable
set enable_seqscan = off set enable_bitmapscan = off set jit = off set plan_cache_mode = force_generic_plan as $$
declare
  tenants text[];
  seen integer;
begin
  if not exists (select from counterfoil.all_pending where tenant < 'default')
    and not exists (select from counterfoil.all_pending where tenant > 'default') then
    return '{default}';
  end if;

  -- A short queue is read whole, so that a few receipts do not pay for a walk past every tenant that has bulk waiting.
  select array_agg(tenant order by tenant <= after_tenant, tenant), sum(n) into tenants, seen
  from (
    select tenant, count(*) as n
    from (select tenant from counterfoil.all_pending where lane = wanted_lane order by recorded_at limit 100) head
    group by tenant) grouped;
  if coalesce(seen, 0) < 100 then
    return tenants[1:most];
  end if;

  return array(
    with recursive later (tenant) as (
      select min(tenant) from counterfoil.all_pending where tenant > after_tenant
      union all
      select (select min(tenant) from counterfoil.all_pending where tenant > later.tenant) from later where tenant is not null
    ), earlier (tenant) as (
      select min(tenant) from counterfoil.all_pending
      union all
      select (select min(tenant) from counterfoil.all_pending where tenant > earlier.tenant) from earlier where tenant < after_tenant)
    select turn.tenant from (select * from later union all select * from earlier where tenant <= after_tenant) turn,
      lateral (
        select from counterfoil.all_pending p where p.tenant = turn.tenant and p.lane = wanted_lane
        order by p.occurred_at limit 1) head
    limit most);
end $$;

create or replace function counterfoil.due_lanes(wanted_channel text) returns text[] language plpgsql stable
set enable_seqscan = off set enable_bitmapscan = off set jit = off set plan_cache_mode = force_generic_plan as $$
begin
  return array(
    select lanes.lane from (values ('transactional'), ('bulk')) lanes (lane), lateral (
      select from counterfoil.all_task_states s
      where s.state in ('queued', 'retry_wait') and s.channel = wanted_channel and s.lane = lanes.lane
        and s.next_at <= counterfoil.now()
      order by s.next_at limit 1) head);
end $$;

-- Which queues have work now. Workers ask often, since NOTIFY would make every checkout take one shared lock at commit.
-- Each answer takes one step of an index that spans tenants, however many there are.
create or replace function counterfoil.due_work(providers text[]) returns text[] language plpgsql stable
  set enable_seqscan = off set enable_bitmapscan = off set jit = off set plan_cache_mode = force_generic_plan as $$
begin
  return array(
    with lanes (lane) as (values ('transactional'), ('bulk'))
    select 'expand:' || lane from lanes,
      lateral (select from counterfoil.all_pending p where p.lane = lanes.lane order by p.recorded_at limit 1) head
    union all
    select 'dispatch:' || channel from unnest('{email,sms}'::text[]) channel where counterfoil.due_lanes(channel) <> '{}'
    union all
    select 'confirm:' || name from unnest(providers) name, lanes,
      lateral (
        select from counterfoil.all_task_states s
        where s.state in ('accepted', 'uncertain') and s.provider = name and s.lane = lanes.lane
          and s.next_at <= counterfoil.now()
        order by s.next_at limit 1) head);
end $$;
