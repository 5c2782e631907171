-- Keys ----------------------------------------------------------------------------------------
-- The tenant leads every key that holds a caller's own ids. A task's id is unique in the whole installation, because a
-- provider's callback names a task and no tenant.

alter table counterfoil.all_events drop constraint events_pkey, add primary key (tenant, id);
alter table counterfoil.all_event_recipients drop constraint event_recipients_pkey, add primary key (tenant, event_id, recipient_id);
alter table counterfoil.all_attachments drop constraint attachments_pkey, add primary key (tenant, event_id, position);
alter table counterfoil.all_pending drop constraint pending_pkey, add primary key (tenant, lane, occurred_at, event_id, recipient_id);
alter table counterfoil.all_template_revisions drop constraint template_revisions_pkey, add primary key (tenant, type, revision);
alter table counterfoil.all_cancellations drop constraint cancellations_pkey, add primary key (tenant, scope, key);
alter table counterfoil.pauses drop constraint pauses_pkey, add primary key (tenant, scope, key);
alter table counterfoil.all_recipients drop constraint recipients_pkey, add primary key (tenant, id);
alter table counterfoil.tallies drop constraint tallies_pkey, add primary key (tenant, scope, key, channel, lane, state, reason);
alter table counterfoil.all_tasks drop constraint tasks_event_id_recipient_id_channel_key,
  add constraint tasks_idempotency_key unique (tenant, event_id, recipient_id, channel);

drop index counterfoil.events_unsealed;
create index events_unsealed on counterfoil.all_events (tenant, batch) where is_open;
drop index counterfoil.refusals_by_event;
create index refusals_by_event on counterfoil.all_refusals (tenant, event_id);
drop index counterfoil.consent_changes_by_recipient;
create index consent_changes_by_recipient on counterfoil.all_consent_changes (tenant, recipient_id, id);
drop index counterfoil.tasks_by_recipient;
create index tasks_by_recipient on counterfoil.all_tasks (tenant, recipient_id, id);
drop index counterfoil.tasks_by_address;
create index tasks_by_address on counterfoil.all_tasks (tenant, address_hash) where address_hash is not null;
drop index counterfoil.tasks_by_order;
create index tasks_by_order on counterfoil.all_tasks (tenant, order_id) where order_id is not null;
drop index counterfoil.tasks_by_batch;
create index tasks_by_batch on counterfoil.all_tasks (tenant, batch, id) where batch is not null;
drop index counterfoil.tasks_by_tallied_event;
create index tasks_by_tallied_event on counterfoil.all_tasks (tenant, event_id, id) where tallied;
