-- New tables for where tasks stand and for their history. The next step fills them. Recording uses none of them.

-- Only the ledger's writer changes it, except to renew a lease. A task's id is unique across tenants, because a
-- provider's callback names a task and no tenant.
create table counterfoil.all_task_states (
  id bigint primary key,
  -- The next attempt, the lease's end, or the next check, depending on the state. Null waits on something else.
  next_at timestamptz,
  -- Where the objective's window starts. Null for a fallback text that is not needed yet.
  due_at timestamptz,
  -- Where the horizon starts: when it was due, accepted or replayed.
  waiting_since timestamptz,
  expires_at timestamptz,
  closed_at timestamptz,
  fallback_task_id bigint,
  version integer not null,
  -- How many attempts came before the latest replay.
  round_start integer not null,
  attempt_count integer not null,
  met_objective boolean not null,
  possible_duplicate boolean not null,
  -- It goes first in its lane. This only orders the queue, so it is no part of the ledger's model.
  essential boolean not null default false,
  tenant text collate "C" not null,
  channel text collate "C" not null,
  lane text collate "C" not null,
  state text collate "C" not null,
  reason text collate "C" not null,
  provider text collate "C",
  batch text collate "C",
  tallied_event text collate "C",
  withdrawn text,
  -- The latest attempt. All of these are null until there is one.
  attempt_id uuid,
  attempt_started_at timestamptz,
  attempt_accepted_at timestamptz,
  attempt_last_report_at timestamptz,
  attempt_lease_ended_at timestamptz,
  attempt_checks integer,
  attempt_empty_look_ups integer,
  attempt_crashed boolean,
  attempt_provider text,
  attempt_worker text,
  attempt_from text,
  attempt_reply_to text,
  attempt_stream text,
  attempt_status text,
  attempt_reason text,
  attempt_class text,
  attempt_provider_id text collate "C",
  attempt_reports jsonb,
  -- The attempts before it, oldest first, as objects whose times are epoch milliseconds. Null when there are none.
  earlier_attempts jsonb
);
create index all_task_states_due on counterfoil.all_task_states (channel, lane, next_at)
  where state in ('queued', 'retry_wait');
-- Each tenant's tasks that are queued or wait for a retry. The condition is worded unlike that of `all_task_states_due`, so
-- that no statement can use both. Otherwise Postgres might look for one tenant's task by reading past another's backlog.
create index all_task_states_due_by_tenant on counterfoil.all_task_states (channel, lane, essential, tenant, next_at)
  where closed_at is null and state not in ('in_flight', 'accepted', 'uncertain');
create index all_task_states_leased on counterfoil.all_task_states (next_at) where state = 'in_flight';
create index all_task_states_checks on counterfoil.all_task_states (provider, lane, next_at)
  where state in ('accepted', 'uncertain');
create index all_task_states_unsent on counterfoil.all_task_states (channel, lane, waiting_since)
  where state in ('queued', 'retry_wait');
create index all_task_states_unconfirmed on counterfoil.all_task_states (channel, lane, waiting_since)
  where state in ('accepted', 'uncertain');
create index all_task_states_expiring on counterfoil.all_task_states (expires_at)
  where state in ('queued', 'retry_wait') and expires_at is not null;
create index all_task_states_parked on counterfoil.all_task_states (tenant, batch) where reason = 'batch_paused';
-- Every task passes through the two reasons that are left out, and the indexes above already find those.
-- With a plain `id`, Postgres might serve "newest first" from the primary key instead, and read every newer task.
create index all_task_states_by_reason on counterfoil.all_task_states (tenant, reason, state, channel, (id + 0))
  where reason not in ('leased', 'accepted');

-- One line of history, for each of the tasks that it lists. Read it through the view `history`.
create table counterfoil.history_groups (
  -- The tasks' ids divided by 64, which is the same for all of them.
  block bigint not null,
  at timestamptz not null,
  version integer not null,
  attempt integer,
  -- This line is the first that knew the attempt's provider id.
  learned_provider_id boolean not null,
  state text not null,
  reason text not null,
  worker text not null,
  source text,
  code text,
  -- A line that has either of these lists just one task.
  detail text,
  actor text,
  task_ids bigint[] not null
);
create index history_groups_by_block on counterfoil.history_groups (block);
-- Rare lines only: an ordinary send adds nothing to this index.
create index history_groups_incidents on counterfoil.history_groups (reason, at)
  where reason in ('complaint', 'lease_expired', 'poison');

-- History is append-only. Erasure may clear `detail` and take a name out of `actor`, and a purge removes a task.
create trigger history_is_append_only
  before update of block, at, version, attempt, learned_provider_id, state, reason, worker, source, code
  on counterfoil.history_groups for each statement execute function counterfoil.refuse_rewrite();
create trigger history_actor_is_only_erased
  before update of actor on counterfoil.history_groups for each row
  when (new.actor is distinct from old.actor and coalesce(new.actor, '') not like '%[erased]%')
  execute function counterfoil.refuse_rewrite();
create trigger history_tasks_are_only_removed
  before update of task_ids on counterfoil.history_groups for each row when (not new.task_ids <@ old.task_ids)
  execute function counterfoil.refuse_rewrite();

create table counterfoil.provider_ids (task_id bigint not null, provider_id text collate "C" not null);
create index provider_ids_by_id on counterfoil.provider_ids (provider_id);

-- An attempt's id begins with its task's id, unless version 0.1.0 made it. This table finds the tasks of those, and
-- nothing is added to it after this migration.
create table counterfoil.older_attempt_ids (attempt_id uuid primary key, task_id bigint not null);

-- These have no key either: see `11_replica_identity.sql`.
alter table counterfoil.history_groups replica identity full;
alter table counterfoil.provider_ids replica identity full;

-- Turns an attempt of version 0.1.0 into an object. That version stored a list with a place for each field, and the
-- times of acceptance and of the last report as offsets from the attempt's start.
create function counterfoil.attempt_with_names(old jsonb) returns jsonb language sql immutable as $$
  select jsonb_strip_nulls(coalesce(nullif(old -> 12, 'null'), '{}') || jsonb_build_object(
    'id', old -> 0, 'provider', old -> 1, 'worker', old -> 2, 'from', old -> 3, 'startedAt', old -> 4,
    'status', old -> 5, 'reason', old -> 6, 'providerId', old -> 7,
    'acceptedAt', (old ->> 4)::numeric + (old ->> 8)::numeric, 'lastReportAt', (old ->> 4)::numeric + (old ->> 9)::numeric,
    'reports', old -> 10, 'checks', old -> 11))
$$;
