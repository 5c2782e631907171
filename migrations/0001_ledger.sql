-- No foreign keys: they cost a tenth of the throughput, and `counterfoil verify` checks the same links.

-- The one clock. Milliseconds, so that a time survives a round trip through JavaScript.
create function counterfoil.now() returns timestamptz language sql stable
  as $$ select date_trunc('milliseconds', statement_timestamp()) $$;

create function counterfoil.to_ms(moment timestamptz) returns float8 language sql stable
  as $$ select round(date_part('epoch', moment) * 1000) $$;

create function counterfoil.from_ms(ms float8) returns timestamptz language sql immutable
  as $$ select to_timestamp(ms / 1000) $$;

-- Events --------------------------------------------------------------------------------------

create table counterfoil.events (
  id text collate "C" primary key,
  type text not null,
  content_hash bytea not null,
  occurred_at timestamptz not null,
  recorded_at timestamptz not null,
  send_at timestamptz,
  expires_at timestamptz,
  batch text collate "C",
  lane text not null,
  channels text[],
  -- Channels that the rollout left to the old sender.
  shadow_channels text[] not null,
  -- Null until a template of this type exists.
  template_revision integer,
  is_open boolean not null,
  -- Too large to count row by row, so it has its own tallies.
  tallied boolean not null,
  attachment_count smallint not null,
  data_bytes integer not null,
  data jsonb,
  -- What has been removed: nothing, the content, or the history too. The row itself is the idempotency key.
  purged text not null default 'nothing' check (purged in ('nothing', 'content', 'history')),
  -- The latest activity that the purge has seen. The periods are counted from here.
  active_at timestamptz,
  -- The last recipient of a stage that took more than one step.
  purged_to text collate "C",
  -- Its content may name someone who was erased, so it goes as soon as the other recipients have been served.
  purge_early boolean not null default false
);
create index events_unsealed on counterfoil.events (batch) where is_open;

create table counterfoil.event_recipients (
  event_id text collate "C" not null,
  recipient_id text collate "C" not null,
  fields jsonb,
  primary key (event_id, recipient_id)
);

create table counterfoil.attachments (
  event_id text collate "C" not null,
  position smallint not null,
  filename text not null,
  content_type text not null,
  sha256 bytea not null,
  content bytea not null,
  primary key (event_id, position)
);

-- Recipients that have no tasks yet. The key is the order of expansion.
create table counterfoil.pending (
  lane text collate "C" not null,
  occurred_at timestamptz not null,
  event_id text collate "C" not null,
  recipient_id text collate "C" not null,
  recorded_at timestamptz not null,
  due_at timestamptz not null,
  primary key (lane, occurred_at, event_id, recipient_id)
);
create index pending_by_age on counterfoil.pending (lane, recorded_at);

-- Events that were refused. It keeps the cause and none of the content.
create table counterfoil.refusals (
  id bigint generated always as identity primary key,
  at timestamptz not null,
  event_id text collate "C",
  status text not null,
  field text,
  problem text not null
);
create index refusals_by_event on counterfoil.refusals (event_id);

-- A null matches anything, and the most specific rule wins. With no rule, Counterfoil sends.
create table counterfoil.rollout_rules (
  channel text,
  event_type text,
  template_revision integer,
  percent numeric(5, 2) not null check (percent between 0 and 100),
  updated_at timestamptz not null,
  unique nulls not distinct (channel, event_type, template_revision)
);

create table counterfoil.cancellations (
  scope text not null check (scope in ('event', 'batch')),
  key text collate "C" not null,
  at timestamptz not null,
  actor text not null,
  -- How far the sweep has got through the scope's tasks; null once it has finished.
  swept_to bigint,
  primary key (scope, key)
);
create index cancellations_unswept on counterfoil.cancellations (at) where swept_to is not null;

-- Templates -----------------------------------------------------------------------------------

create table counterfoil.template_revisions (
  type text not null,
  revision integer not null,
  definition jsonb not null,
  source text not null check (source in ('built_in', 'folder', 'api', 'rollback')),
  created_at timestamptz not null,
  created_by text,
  restored_from integer,
  primary key (type, revision)
);

-- The markup that messages share. A payload names its set, so it reads the same under any later renderer.
create table counterfoil.fragment_sets (
  id text primary key,
  fragments jsonb not null
);

-- Recipients ----------------------------------------------------------------------------------

create table counterfoil.recipients (
  id text collate "C" primary key,
  profile jsonb not null default '{}',
  preferences jsonb not null default '{}',
  updated_at timestamptz not null,
  erased_at timestamptz
);

create table counterfoil.consent_changes (
  id bigint generated always as identity primary key,
  recipient_id text collate "C" not null,
  at timestamptz not null,
  source text not null,
  change jsonb not null
);
create index consent_changes_by_recipient on counterfoil.consent_changes (recipient_id, id);

-- One row a reason, so that a START lifts the opt-out and leaves a bounce in force.
create table counterfoil.suppressions (
  id bigint generated always as identity primary key,
  -- The hash holds on after erasure has removed the address.
  address_hash bytea not null,
  channel text not null,
  reason text not null,
  -- Empty when it holds for every stream.
  stream text not null default '',
  address text,
  note text,
  source text not null,
  created_at timestamptz not null,
  expires_at timestamptz,
  unique (address_hash, channel, reason, stream)
);

create view counterfoil.active_suppressions as
  select * from counterfoil.suppressions where expires_at is null or expires_at > counterfoil.now();

create table counterfoil.soft_bounces (
  address_hash bytea not null,
  attempt_id uuid not null,
  at timestamptz not null,
  primary key (address_hash, attempt_id)
);

-- What providers have told us about an address: STOP, START, a bounce, a reactivation.
create table counterfoil.address_notices (
  id bigint generated always as identity primary key,
  provider text not null,
  notice_id text,
  address_hash bytea not null,
  channel text not null,
  action text not null,
  reason text not null,
  at timestamptz not null,
  unique (provider, notice_id)
);
create index address_notices_by_address on counterfoil.address_notices (address_hash);

-- Texts and segments counted against the abuse caps, in slices of each cap's window.
create table counterfoil.sms_usage (
  key text collate "C" not null,
  expires_at timestamptz not null,
  used integer not null,
  primary key (key, expires_at)
);
create index sms_usage_by_expiry on counterfoil.sms_usage (expires_at);

-- Tasks ---------------------------------------------------------------------------------------

-- An id takes 43 bits of a standing.
create sequence counterfoil.task_ids maxvalue 8796093022206;

-- What was decided. Only replay and erasure change it, so its payload and search indexes stay out of every transition.
create table counterfoil.tasks (
  id bigint primary key,
  event_id text collate "C" not null,
  recipient_id text collate "C" not null,
  channel text collate "C" not null,
  -- How many tasks this recipient got for this event.
  sibling_count smallint not null,
  batch text collate "C",
  tallied boolean not null,
  -- The event's `data.orderId`, for search. Only the first of the recipient's tasks has it.
  order_id text collate "C",
  category text not null,
  template_revision integer,
  address text,
  address_hash bytea,
  -- Set for texts, whose quiet hours are checked again at each lease.
  time_zone text,
  -- The opt-in came from the stored recipient, so it can be withdrawn there.
  needs_stored_opt_in boolean not null,
  payload text,
  payload_hash bytea,
  -- About what it weighs on the wire, attachments included.
  size_bytes integer not null,
  queued_at timestamptz not null,
  -- A replay overrides the cancellations that came before it.
  replayed_at timestamptz,
  erased_at timestamptz,
  unique (event_id, recipient_id, channel)
);
create index tasks_by_recipient on counterfoil.tasks (recipient_id, id);
create index tasks_by_address on counterfoil.tasks (address_hash) where address_hash is not null;
create index tasks_by_order on counterfoil.tasks (order_id) where order_id is not null;
create index tasks_by_batch on counterfoil.tasks (batch, id) where batch is not null;
create index tasks_by_tallied_event on counterfoil.tasks (event_id, id) where tallied;

-- What a task held before a replay changed its address or content.
create table counterfoil.superseded_messages (
  task_id bigint not null,
  version integer not null,
  -- The attempts up to this number carried this message.
  last_attempt integer not null,
  template_revision integer,
  address text,
  address_hash bytea,
  payload text,
  payload_hash bytea,
  primary key (task_id, version)
);
create index superseded_messages_by_address on counterfoil.superseded_messages (address_hash);

-- Where each task stands. Only the ledger's writer changes it, but for the renewal of a lease.
create table counterfoil.task_states (
  id bigint primary key,
  version integer not null,
  channel text collate "C" not null,
  lane text collate "C" not null,
  batch text collate "C",
  tallied_event text collate "C",
  state text collate "C" not null,
  reason text collate "C" not null,
  provider text collate "C",
  -- The next attempt, the lease's end, or the next check, as the state has it. Null waits on something else.
  next_at timestamptz,
  -- Where the objective's window starts. Null for a fallback text that has not been called on.
  due_at timestamptz,
  -- Where the horizon starts: when it was due, accepted or replayed.
  waiting_since timestamptz,
  expires_at timestamptz,
  closed_at timestamptz,
  met_objective boolean not null,
  possible_duplicate boolean not null,
  withdrawn text,
  fallback_task_id bigint,
  -- How many attempts came before the latest replay.
  round_start integer not null,
  -- A list for each attempt: see `StoredAttempt`.
  attempts json not null
);
create index task_states_due on counterfoil.task_states (channel, lane, next_at)
  where state in ('queued', 'retry_wait');
create index task_states_leased on counterfoil.task_states (next_at) where state = 'in_flight';
create index task_states_checks on counterfoil.task_states (provider, lane, next_at)
  where state in ('accepted', 'uncertain');
create index task_states_unsent on counterfoil.task_states (channel, lane, waiting_since)
  where state in ('queued', 'retry_wait');
create index task_states_unconfirmed on counterfoil.task_states (channel, lane, waiting_since)
  where state in ('accepted', 'uncertain');
create index task_states_expiring on counterfoil.task_states (expires_at)
  where state in ('queued', 'retry_wait') and expires_at is not null;
create index task_states_parked on counterfoil.task_states (batch) where reason = 'batch_paused';

-- Every transition writes to this index, and one number is far cheaper to compare than three texts and an id.
create function counterfoil.standing(reason text, state text, channel text, id bigint) returns bigint language sql immutable
  as $$ select (((hashtext(reason) # (hashtext(state) >> 1) # (hashtext(channel) >> 2)) & 1048575)::bigint << 43) + id $$;
create index task_states_by_standing on counterfoil.task_states (counterfoil.standing(reason, state, channel, id));

-- The tasks that stand so, with ids from `first` to below `before`, newest first. Two standings can share a number.
create function counterfoil.tasks_standing(reason text, state text, channel text, first bigint, before bigint)
returns setof counterfoil.task_states language sql stable as $$
  select * from counterfoil.task_states s
  where counterfoil.standing(s.reason, s.state, s.channel, s.id) >= counterfoil.standing($1, $2, $3, first)
    and counterfoil.standing(s.reason, s.state, s.channel, s.id) < counterfoil.standing($1, $2, $3, least(before, 8796093022207))
    and concat(s.reason, s.state, s.channel) = concat($1, $2, $3)
  order by counterfoil.standing(s.reason, s.state, s.channel, s.id) desc
$$;

create table counterfoil.history (
  task_id bigint not null,
  version integer not null,
  at timestamptz not null,
  state text not null,
  reason text not null,
  worker text not null,
  attempt integer,
  -- Set on the entry that began the attempt.
  attempt_id uuid,
  -- Set on the entry that first learned it.
  provider_id text collate "C",
  source text,
  code text,
  detail text,
  actor text,
  primary key (task_id, version)
);
create index history_by_attempt on counterfoil.history (attempt_id) where attempt_id is not null;
create index history_by_provider_id on counterfoil.history (provider_id) where provider_id is not null;

create function counterfoil.refuse_rewrite() returns trigger language plpgsql as $$
begin
  raise exception '% is append-only', tg_table_name;
end $$;

-- `detail` is left out: erasure clears it.
create trigger history_is_append_only
  before update of task_id, version, at, state, reason, worker, attempt, attempt_id, provider_id, source, code, actor
  on counterfoil.history for each statement execute function counterfoil.refuse_rewrite();
create trigger template_revisions_are_immutable
  before update on counterfoil.template_revisions for each statement execute function counterfoil.refuse_rewrite();

-- Callbacks that named no attempt we know, kept in case the send's own result is still on its way.
create table counterfoil.unmatched_reports (
  id bigint generated always as identity primary key,
  provider text not null,
  provider_id text collate "C",
  attempt_id text,
  verdict jsonb not null,
  received_at timestamptz not null,
  retry_at timestamptz not null
);
create index unmatched_reports_due on counterfoil.unmatched_reports (retry_at);

-- Counts --------------------------------------------------------------------------------------

-- Writers only append here, so that no counter row serialises them. A sweep rolls it into the two tables below.
-- Unexpanded recipients have the state 'unexpanded', and an empty channel and reason.
create table counterfoil.tally_deltas (
  batch text collate "C",
  tallied_event text collate "C",
  channel text not null,
  lane text not null,
  state text not null,
  reason text not null,
  due_second timestamptz,
  met_objective boolean not null,
  entered integer not null,
  departed integer not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

create table counterfoil.tallies (
  scope text not null check (scope in ('all', 'batch', 'event')),
  key text collate "C" not null,
  channel text not null,
  lane text not null,
  state text not null,
  reason text not null,
  entered bigint not null,
  departed bigint not null,
  primary key (scope, key, channel, lane, state, reason)
) with (fillfactor = 70);

-- Tasks by the time when their window started. Old buckets are merged into coarser ones.
create table counterfoil.objective_buckets (
  due_at timestamptz not null,
  channel text not null,
  lane text not null,
  eligible bigint not null,
  good bigint not null,
  -- The part of `good` that no provider confirmed.
  handed_off bigint not null,
  -- Not yet sent: queued or waiting to retry; for the empty channel, unexpanded.
  unsent bigint not null,
  primary key (due_at, channel, lane)
) with (fillfactor = 70);

create view counterfoil.tally_deltas_by_scope as
  select scoped.scope, scoped.key, channel, lane, state, reason, entered, departed
  from counterfoil.tally_deltas,
    lateral (values ('all', ''), ('batch', batch), ('event', tallied_event)) as scoped (scope, key)
  where scoped.key is not null;

create view counterfoil.tally_deltas_by_due as
  select due_second as due_at, channel, lane,
    entered - departed as eligible,
    case when met_objective then entered - departed else 0 end as good,
    case when met_objective and state = 'handed_off' then entered - departed else 0 end as handed_off,
    case when state in ('unexpanded', 'queued', 'retry_wait') then entered - departed else 0 end as unsent
  from counterfoil.tally_deltas
  where due_second is not null and state not like 'skipped%' and state not in ('shadowed', 'cancelled');

-- Readers sum these two: they include what has not been rolled up yet.
create view counterfoil.live_tallies as
  select scope, key, channel, lane, state, reason, entered, departed from counterfoil.tallies
  union all
  select scope, key, channel, lane, state, reason, entered, departed from counterfoil.tally_deltas_by_scope;

create view counterfoil.live_objective as
  select due_at, channel, lane, eligible, good, handed_off, unsent from counterfoil.objective_buckets
  union all
  select due_at, channel, lane, eligible, good, handed_off, unsent from counterfoil.tally_deltas_by_due;

-- Workers and controls ------------------------------------------------------------------------

create table counterfoil.workers (
  id text primary key,
  roles text[] not null,
  started_at timestamptz not null,
  seen_at timestamptz not null,
  alive_until timestamptz not null,
  stopped_at timestamptz
);

-- Work that one worker does at a time. Losing a duty repeats some work, and harms nothing.
create table counterfoil.duties (
  name text primary key,
  worker text not null,
  held_until timestamptz not null
);

-- Scope 'dispatch' has the empty key, and stops all sending.
create table counterfoil.pauses (
  scope text not null check (scope in ('dispatch', 'channel', 'provider', 'batch')),
  key text collate "C" not null,
  at timestamptz not null,
  actor text not null,
  reason text,
  primary key (scope, key)
);

-- One index probe a batch, however many of its tasks are parked.
create view counterfoil.resumed_batches as
  with recursive parked (batch) as (
    select min(batch) from counterfoil.task_states where reason = 'batch_paused'
    union all
    select (select min(batch) from counterfoil.task_states where reason = 'batch_paused' and batch > parked.batch)
    from parked where batch is not null)
  select batch from parked
  where batch is not null and not exists (select from counterfoil.pauses where scope = 'batch' and key = batch);

create table counterfoil.provider_states (
  name text primary key,
  status text not null default 'ok' check (status in ('ok', 'breaker_open', 'account_paused')),
  status_since timestamptz,
  failures integer not null default 0,
  -- While the status is ok, the end of a slow-down; otherwise the time of the next probe.
  hold_until timestamptz,
  fault_reason text,
  fault_code text,
  fault_at timestamptz,
  -- An operator's overrides of the configuration.
  rate_per_second float8,
  concurrency integer,
  polls_per_second float8,
  last_callback_at timestamptz
);

create table counterfoil.budgets (
  provider text not null,
  kind text not null check (kind in ('send', 'poll')),
  tokens float8 not null,
  counted_at timestamptz not null,
  primary key (provider, kind)
);

create table counterfoil.api_keys (
  id bigint generated always as identity primary key,
  name text not null,
  scope text not null check (scope in ('ingest', 'read', 'support', 'admin')),
  key_hash bytea not null unique,
  created_at timestamptz not null,
  revoked_at timestamptz
);
create unique index api_keys_live_names on counterfoil.api_keys (name) where revoked_at is null;

create table counterfoil.audit_log (
  id bigint generated always as identity primary key,
  at timestamptz not null,
  action text not null,
  -- The authenticated key, beside the person whom the request named.
  key_name text not null,
  approved_by text,
  reason text,
  event_id text collate "C",
  recipient_id text collate "C",
  details jsonb not null
);

create table counterfoil.secrets (
  name text primary key,
  value text not null
);
insert into counterfoil.secrets values ('links', gen_random_uuid()::text || gen_random_uuid()::text);

-- The lanes in which a channel has a task to send now.
create function counterfoil.due_lanes(wanted_channel text) returns text[] language plpgsql stable
set enable_seqscan = off set enable_bitmapscan = off set jit = off set plan_cache_mode = force_generic_plan as $$
begin
  return array(
    select lanes.lane from (values ('transactional'), ('bulk')) lanes (lane), lateral (
      select from counterfoil.task_states s
      where s.state in ('queued', 'retry_wait') and s.channel = wanted_channel and s.lane = lanes.lane
        and s.next_at <= counterfoil.now()
      order by s.next_at limit 1) head);
end $$;

-- Which queues have work now. Workers ask often, since NOTIFY would make every checkout take one shared
-- lock at commit; PL/pgSQL keeps the plans, so asking is cheap.
create function counterfoil.due_work(providers text[]) returns text[] language plpgsql stable
  set enable_seqscan = off set enable_bitmapscan = off set jit = off set plan_cache_mode = force_generic_plan as $$
begin
  return array(
    with lanes (lane) as (values ('transactional'), ('bulk'))
    select 'expand:' || lane from lanes,
      lateral (select from counterfoil.pending p where p.lane = lanes.lane order by p.occurred_at limit 1) head
    union all
    select 'dispatch:' || channel from unnest('{email,sms}'::text[]) channel where counterfoil.due_lanes(channel) <> '{}'
    union all
    select 'confirm:' || name from unnest(providers) name, lanes,
      lateral (
        select from counterfoil.task_states s
        where s.state in ('accepted', 'uncertain') and s.provider = name and s.lane = lanes.lane
          and s.next_at <= counterfoil.now()
        order by s.next_at limit 1) head);
end $$;

-- The same question for the sweeps. The horizons are in milliseconds.
create function counterfoil.due_sweeps(email_horizon float8, sms_horizon float8) returns text[] language plpgsql stable
  set enable_seqscan = off set enable_bitmapscan = off set jit = off set plan_cache_mode = force_generic_plan as $$
begin
  return array(
    with queues as (
      select channel, lane, counterfoil.now() - horizon * interval '1 millisecond' as overdue_before
      from (values ('email', email_horizon), ('sms', sms_horizon)) channels (channel, horizon),
        (values ('transactional'), ('bulk')) lanes (lane))
    (select 'sweep:leases' from counterfoil.task_states
      where state = 'in_flight' and next_at <= counterfoil.now() order by next_at limit 1)
    union all
    (select 'sweep:expiry' from counterfoil.task_states
      where state in ('queued', 'retry_wait') and expires_at <= counterfoil.now() order by expires_at limit 1)
    union all
    select 'sweep:horizon' from queues, lateral (
      (select from counterfoil.task_states s
        where s.state in ('queued', 'retry_wait') and s.channel = queues.channel and s.lane = queues.lane
          and s.waiting_since <= overdue_before order by s.waiting_since limit 1)
      union all
      (select from counterfoil.task_states s
        where s.state in ('accepted', 'uncertain') and s.channel = queues.channel and s.lane = queues.lane
          and s.waiting_since <= overdue_before order by s.waiting_since limit 1)) head
    union all
    (select 'sweep:cancellations' from counterfoil.cancellations where swept_to is not null limit 1)
    union all
    (select 'sweep:resumed' from counterfoil.resumed_batches limit 1)
    union all
    (select 'sweep:unmatched' from counterfoil.unmatched_reports where retry_at <= counterfoil.now() limit 1)
    union all
    (select 'sweep:stripe' from counterfoil.stripe_payments where record_at <= counterfoil.now() limit 1)
    union all
    (select 'sweep:tallies' from counterfoil.tally_deltas limit 1));
end $$;
