lock table counterfoil.all_tasks, counterfoil.all_cancellations, counterfoil.pauses, counterfoil.all_recipients,
  counterfoil.all_consent_changes, counterfoil.tallies, counterfoil.sms_usage in access exclusive mode;

alter table counterfoil.all_cancellations drop constraint cancellations_pkey,
  add constraint cancellations_pkey primary key using index new_cancellations_pkey;
alter table counterfoil.pauses drop constraint pauses_pkey,
  add constraint pauses_pkey primary key using index new_pauses_pkey;
alter table counterfoil.all_recipients drop constraint recipients_pkey,
  add constraint recipients_pkey primary key using index new_recipients_pkey;
alter table counterfoil.tallies drop constraint tallies_pkey,
  add constraint tallies_pkey primary key using index new_tallies_pkey;
alter table counterfoil.all_tasks drop constraint tasks_event_id_recipient_id_channel_key,
  add constraint tasks_idempotency_key unique using index tasks_idempotency_key;

drop index counterfoil.consent_changes_by_recipient;
alter index counterfoil.new_consent_changes_by_recipient rename to consent_changes_by_recipient;
drop index counterfoil.tasks_by_recipient;
alter index counterfoil.new_tasks_by_recipient rename to tasks_by_recipient;
drop index counterfoil.tasks_by_address;
alter index counterfoil.new_tasks_by_address rename to tasks_by_address;
drop index counterfoil.tasks_by_order;
alter index counterfoil.new_tasks_by_order rename to tasks_by_order;
drop index counterfoil.tasks_by_batch;
alter index counterfoil.new_tasks_by_batch rename to tasks_by_batch;
drop index counterfoil.tasks_by_tallied_event;
alter index counterfoil.new_tasks_by_tallied_event rename to tasks_by_tallied_event;

drop table counterfoil.sms_usage;
