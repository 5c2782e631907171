-- No checkout uses these tables or views.
lock table counterfoil.tasks, counterfoil.cancellations,
  counterfoil.recipients, counterfoil.consent_changes, counterfoil.tallies, counterfoil.pauses,
  counterfoil.stripe_payments in access exclusive mode;

call counterfoil.divide_by_tenant('cancellations');
call counterfoil.divide_by_tenant('recipients');
call counterfoil.divide_by_tenant('consent_changes');
call counterfoil.divide_by_tenant('tasks');
alter table counterfoil.tallies add column tenant text collate "C" not null default counterfoil.tenant();
alter table counterfoil.pauses add column tenant text collate "C" not null default counterfoil.tenant();

-- `row` lets the roll-up take a page at a time, however many deltas checkouts wrote while no worker ran.
create or replace view counterfoil.tally_deltas_by_scope as
  select scoped.scope, scoped.key, channel, lane, state, reason, entered, departed, tally_deltas.ctid as row, tenant
  from counterfoil.tally_deltas,
    lateral (values ('all', ''), ('batch', batch), ('event', tallied_event)) as scoped (scope, key)
  where scoped.key is not null;

create or replace view counterfoil.tally_deltas_by_due as
  select due_second as due_at, channel, lane,
    entered - departed as eligible,
    case when met_objective then entered - departed else 0 end as good,
    case when met_objective and state = 'handed_off' then entered - departed else 0 end as handed_off,
    case when state in ('unexpanded', 'queued', 'retry_wait') then entered - departed else 0 end as unsent,
    ctid as row
  from counterfoil.tally_deltas
  where due_second is not null and state not like 'skipped%' and state not in ('shadowed', 'cancelled');

create or replace view counterfoil.live_tallies as
  select scope, key, channel, lane, state, reason, entered, departed, tenant from counterfoil.tallies
  union all
  select scope, key, channel, lane, state, reason, entered, departed, tenant from counterfoil.tally_deltas_by_scope;

-- `at` moves with each cancel, since a cancel overrides the replays before it. `first_at` is the time that people see.
alter table counterfoil.all_cancellations
  add column first_at timestamptz,
  -- How many waiting tasks the sweep's present pass has left alone because they were replayed after the cancel.
  add column spared integer not null default 0;
update counterfoil.all_cancellations set first_at = at;
alter table counterfoil.all_cancellations alter column first_at set not null;
call counterfoil.create_tenant_view('cancellations');

-- `record_at` is the next time that a payment is looked at. A null deadline counts as passed, so a payment that version
-- 0.1.0 stored is still recorded at its `record_at`.
alter table counterfoil.stripe_payments
  add column invoice_id text collate "C",
  -- A hash of the customer, currency and amount, to find the invoice when no event names it.
  add column match_key text collate "C",
  add column address_deadline timestamptz,
  add column invoice_deadline timestamptz,
  add column expires_at timestamptz;
create index stripe_payments_by_invoice on counterfoil.stripe_payments (invoice_id) where invoice_id is not null;
create index stripe_payments_by_match on counterfoil.stripe_payments (match_key) where match_key is not null;
