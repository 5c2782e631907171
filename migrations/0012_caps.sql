-- SMS caps ------------------------------------------------------------------------------------

-- One row for each number, recipient and prefix, and one for segments. Its row lock is all that a charge needs.
create table counterfoil.sms_cap_usage (
  key text collate "C" primary key,
  -- How much was used in each slice of the cap's window, by the epoch millisecond at which that use stops counting.
  slices jsonb not null,
  -- When the latest slice stops counting.
  expires_at timestamptz not null
) with (fillfactor = 70);
create index sms_cap_usage_by_expiry on counterfoil.sms_cap_usage (expires_at);

insert into counterfoil.sms_cap_usage
select key, jsonb_object_agg(counterfoil.to_ms(expires_at)::bigint::text, used), max(expires_at)
from counterfoil.sms_usage where expires_at > counterfoil.now() group by key;

drop table counterfoil.sms_usage;

-- Earlier versions charged a text when it was queued or replayed, unless it was a fallback. Those that still wait are
-- listed here, so that their lease does not charge them again.
create table counterfoil.precharged_texts (
  task_id bigint primary key,
  -- A later replay starts another round, which is charged.
  round_start integer not null,
  expires_at timestamptz not null
);
create index precharged_texts_by_expiry on counterfoil.precharged_texts (expires_at);

insert into counterfoil.precharged_texts
select id, round_start, greatest(next_at, counterfoil.now()) + interval '30 days'
from counterfoil.all_task_states
where state = 'queued' and channel = 'sms' and reason not in ('awaiting_fallback', 'fallback_needed');

-- Cancellations -------------------------------------------------------------------------------

-- `at` moves with each cancel, since a cancel overrides the replays before it. `first_at` is the time that people see.
alter table counterfoil.all_cancellations
  add column first_at timestamptz,
  -- How many waiting tasks the sweep's present pass has left alone because they were replayed after the cancel.
  add column spared integer not null default 0;
update counterfoil.all_cancellations set first_at = at;
alter table counterfoil.all_cancellations alter column first_at set not null;
call counterfoil.create_tenant_view('cancellations');
