lock table counterfoil.tallies in exclusive mode;

-- The tenant * holds the whole installation's counts, so that reading them takes no longer with many tenants.
insert into counterfoil.tallies (tenant, scope, key, channel, lane, state, reason, entered, departed)
select '*', scope, key, channel, lane, state, reason, sum(entered), sum(departed)
from counterfoil.tallies where scope = 'all' group by scope, key, channel, lane, state, reason;

create view counterfoil.tally_deltas_by_tenant as
  select tenant, channel, lane, state, reason, entered, departed, ctid as row from counterfoil.tally_deltas where tenant <> '*'
  union all
  select unnest(tenants), channel, lane, state, reason, unnest(entered_each), unnest(departed_each), ctid
  from counterfoil.tally_deltas where tenant = '*';

create or replace view counterfoil.tally_deltas_by_scope as
  select scoped.scope, scoped.key, channel, lane, state, reason, entered, departed, delta.ctid as row, scoped.tenant
  from counterfoil.tally_deltas delta,
    lateral (values ('*', 'all', ''), (delta.tenant, 'batch', batch), (delta.tenant, 'event', tallied_event))
      as scoped (tenant, scope, key)
  where scoped.key is not null
  union all
  select 'all', '', channel, lane, state, reason, entered, departed, row, tenant from counterfoil.tally_deltas_by_tenant;

-- Each tenant's emails by the hour, for its bounce and complaint rates. Hours older than a day are deleted.
create table counterfoil.email_hours (
  tenant text collate "C" not null,
  hour timestamptz not null,
  sent bigint not null,
  bounces bigint not null,
  primary key (tenant, hour)
) with (fillfactor = 70);

-- The sum of each tenant's bounces in `email_hours`, so that the doctor need not read every tenant's hours.
create table counterfoil.bounce_totals (
  tenant text collate "C" primary key,
  bounces bigint not null
) with (fillfactor = 70);

-- An email counts as sent when its attempt ends in anything but a retry. The reasons that are left out here put off a
-- task that was already waiting, and end no attempt.
create view counterfoil.email_deltas as
  select tenant, row,
    case state when 'in_flight' then departed when 'retry_wait' then -entered else 0 end as sent,
    case state when 'failed_terminal' then entered else 0 end as bounces
  from counterfoil.tally_deltas_by_tenant
  where channel = 'email' and (state = 'in_flight' or (state, reason) = ('failed_terminal', 'hard_bounce')
    or (state = 'retry_wait' and reason !~ '^(batch|tenant)_|^(quiet_hours|sender_held)$'));
