-- The indexes are already built, so this only changes the catalog.
lock table counterfoil.all_events, counterfoil.all_template_revisions, counterfoil.all_event_recipients,
  counterfoil.all_pending, counterfoil.all_attachments, counterfoil.all_refusals in access exclusive mode;

alter table counterfoil.all_events drop constraint events_pkey,
  add constraint events_pkey primary key using index new_events_pkey;
alter table counterfoil.all_template_revisions drop constraint template_revisions_pkey,
  add constraint template_revisions_pkey primary key using index new_template_revisions_pkey;
alter table counterfoil.all_event_recipients drop constraint event_recipients_pkey,
  add constraint event_recipients_pkey primary key using index new_event_recipients_pkey;
alter table counterfoil.all_pending drop constraint pending_pkey,
  add constraint pending_pkey primary key using index new_pending_pkey;
alter table counterfoil.all_attachments drop constraint attachments_pkey,
  add constraint attachments_pkey primary key using index new_attachments_pkey;

drop index counterfoil.events_unsealed;
alter index counterfoil.new_events_unsealed rename to events_unsealed;
drop index counterfoil.refusals_by_event;
alter index counterfoil.new_refusals_by_event rename to refusals_by_event;
