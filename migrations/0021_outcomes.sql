-- What became of the last month's tasks, for the Deliverability screen and the Overview. A background sweep derives all
-- of it from the task tables, so sending writes nothing here.

-- One row for each closed task that was sent, failed or was skipped.
create table counterfoil.outcomes (
  task_id bigint primary key,
  closed_at timestamptz not null,
  -- The task's version that this row was made from.
  version integer not null,
  complained boolean not null,
  tenant text collate "C" not null,
  channel text collate "C" not null,
  outcome text collate "C" not null,
  -- These four are set only for an email that left. The domain is also null once its recipient has been erased.
  provider text collate "C",
  sender text collate "C",
  template text collate "C",
  domain text collate "C"
);
create index outcomes_by_time on counterfoil.outcomes (closed_at);
create index outcomes_in_trouble on counterfoil.outcomes (task_id)
  where complained or outcome in ('hard_bounce', 'soft_bounce', 'blocked', 'failed');
create index outcomes_in_trouble_by_tenant on counterfoil.outcomes (tenant, task_id)
  where complained or outcome in ('hard_bounce', 'soft_bounce', 'blocked', 'failed');

-- The sums of `outcomes`, by hour and by day in UTC. The tenant * holds the whole installation's.
create table counterfoil.outcome_counts (
  starts_at timestamptz not null,
  delivered integer not null,
  handed_off integer not null,
  unconfirmed integer not null,
  hard_bounces integer not null,
  soft_bounces integer not null,
  blocked integer not null,
  complaints integer not null,
  -- Every failure, with the bounces and the blocked.
  failed integer not null,
  skipped integer not null,
  sent integer generated always as (delivered + handed_off + unconfirmed + hard_bounces + soft_bounces + blocked) stored,
  troubled integer generated always as (hard_bounces + soft_bounces + blocked + complaints) stored,
  step text collate "C" not null,
  tenant text collate "C" not null,
  -- channel, provider, sender, template or domain.
  dimension text collate "C" not null,
  key text collate "C" not null,
  primary key (step, starts_at, tenant, dimension, key)
);
-- With these, a report reads only the top of each hour or day, however many domains there are. Each has a condition,
-- so that Postgres cannot choose it to look up one key, and read every domain of that day.
create index outcome_counts_busiest on counterfoil.outcome_counts (tenant, dimension, step, starts_at, sent)
  where sent > 0;
create index outcome_counts_most_troubled on counterfoil.outcome_counts (tenant, dimension, step, starts_at, troubled)
  where troubled > 0;

-- Ranges of task ids that the sweep has to look at.
create table counterfoil.outcome_checks (
  id bigint generated always as identity primary key,
  first_id bigint not null,
  last_id bigint not null,
  -- An id of the range that has no task may belong to a transaction that has yet to commit.
  awaits_missing boolean not null default false,
  created_at timestamptz not null default counterfoil.now(),
  due_at timestamptz not null default counterfoil.now()
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
create index outcome_checks_due on counterfoil.outcome_checks (due_at);

-- Every id above `unchecked_to` and up to `checked_to` has been given a check. The sweep raises `checked_to` for new
-- tasks, and lowers `unchecked_to` so that tasks from before this migration are counted too, the newest first.
create table counterfoil.outcome_cursor (
  only_row boolean primary key default true check (only_row),
  unchecked_to bigint not null,
  checked_to bigint not null
);
insert into counterfoil.outcome_cursor (unchecked_to, checked_to)
select coalesce(max(id), 0), coalesce(max(id), 0) from counterfoil.all_task_states;

-- Cancelling a batch lifts its pause, which version 0.1.0 left in place. A pause stays if it holds a replayed task.
delete from counterfoil.pauses paused using counterfoil.all_cancellations cancelled
where paused.scope = 'batch' and (cancelled.tenant, cancelled.scope, cancelled.key) = (paused.tenant, 'batch', paused.key)
  and not exists (
    select from counterfoil.all_task_states s
    where s.reason = 'batch_paused' and (s.tenant, s.batch) = (paused.tenant, paused.key));
