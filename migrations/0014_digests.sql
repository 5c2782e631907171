lock table counterfoil.all_task_states in access exclusive mode;

-- Set only on the task that sends a digest: how many events its message holds.
alter table counterfoil.all_task_states add column digest_size integer;
call counterfoil.create_tenant_view('task_states');

-- A task whose event goes in a digest. The event's data is not copied: it is read when the digest is rendered.
create table counterfoil.all_digest_members (
  task_id bigint primary key,
  -- It can go in no digest that is made before this, which is later than now for a scheduled event.
  ready_at timestamptz not null,
  window_ends_at timestamptz not null,
  occurred_at timestamptz not null,
  max_events integer not null,
  data_bytes integer not null,
  tenant text collate "C" not null,
  -- A hash of all that the events of one digest must share.
  key bytea not null,
  event_id text collate "C" not null,
  batch text collate "C",
  -- The event that the digest was recorded as. Null while the digest is open.
  digest_event_id text collate "C"
);
create index all_digest_members_waiting on counterfoil.all_digest_members (tenant, key, ready_at, occurred_at, event_id)
  where digest_event_id is null;
create index all_digest_members_by_digest on counterfoil.all_digest_members (tenant, digest_event_id)
  where digest_event_id is not null;
call counterfoil.create_tenant_view('digest_members');

-- One row for each key that has members waiting. Whoever adds a member or closes the digest locks it, so no member can
-- be left without one. Its figures only say when to look: the sweep decides from the members themselves.
create table counterfoil.all_open_digests (
  tenant text collate "C" not null,
  key bytea not null,
  due_at timestamptz not null,
  events integer not null,
  data_bytes bigint not null,
  max_events integer not null,
  primary key (tenant, key)
);
create index all_open_digests_due on counterfoil.all_open_digests (due_at);
call counterfoil.create_tenant_view('open_digests');

-- Whether the sweep of digests has work now. Workers call it together with `due_sweeps`.
create function counterfoil.due_digests() returns text[] language plpgsql stable
  set enable_seqscan = off set enable_bitmapscan = off set enable_sort = off set jit = off
  set plan_cache_mode = force_generic_plan as $$
begin
  return array(
    select 'sweep:digests' from counterfoil.all_open_digests where due_at <= counterfoil.now() order by due_at limit 1);
end $$;
