-- A From or number, with its stream, that a provider has refused at some time. Other senders have no row.
create table counterfoil.senders (
  provider text not null,
  from_address text not null,
  -- Empty for the provider's default stream.
  stream text not null,
  -- The unknown refusals since the last success. Each is the provider's code after a short hash of the recipient.
  refusals text[] not null default '{}',
  refused_at timestamptz not null,
  fault_reason text not null,
  fault_code text,
  -- When the latest message that the provider accepted was leased. It is updated only while the sender is held, or
  -- until it is ten seconds later than the latest refusal.
  worked_at timestamptz,
  -- Both are null unless the sender is held.
  held_since timestamptz,
  probe_at timestamptz,
  primary key (provider, from_address, stream)
);
create index senders_awaiting_success on counterfoil.senders (provider)
  where held_since is not null or coalesce(worked_at - refused_at < interval '10 seconds', true);

-- The tasks of held senders wait here, out of the way of the others. A row may remain after its task has moved on.
create table counterfoil.held_tasks (
  task_id bigint primary key,
  channel text collate "C" not null,
  -- The From or number that its event or brand gave it. Empty if it has none.
  own_from text collate "C" not null,
  -- The configuration maps it to the stream, and to the sender when `own_from` is empty. Neither is stored here.
  category text collate "C" not null,
  lane text collate "C" not null,
  tenant text collate "C" not null,
  attempts integer not null
);
create index held_tasks_in_order on counterfoil.held_tasks (channel, own_from, category, lane, tenant, attempts, task_id);

-- Each category and lane that has held tasks of a configured sender, found with one step of the index for each.
create function counterfoil.held_queues(wanted_channel text) returns json language plpgsql stable
set enable_seqscan = off set enable_bitmapscan = off set jit = off set plan_cache_mode = force_generic_plan as $$
begin
  return (
    with recursive heads as (
      (select category, lane, attempts from counterfoil.held_tasks
        where channel = wanted_channel and own_from = '' order by category, lane, tenant, attempts limit 1)
      union all
      select following.* from heads, lateral (
        select h.category, h.lane, h.attempts from counterfoil.held_tasks h
        where h.channel = wanted_channel and h.own_from = '' and (h.category, h.lane) > (heads.category, heads.lane)
        order by h.category, h.lane, h.tenant, h.attempts limit 1) following)
    select coalesce(json_agg(json_build_object('category', category, 'lane', lane, 'fewestAttempts', attempts)), '[]')
    from heads);
end $$;
