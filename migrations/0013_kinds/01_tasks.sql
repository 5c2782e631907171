lock table counterfoil.tasks, counterfoil.all_tasks, counterfoil.task_states, counterfoil.all_task_states
  in access exclusive mode;

alter table counterfoil.all_tasks
  -- The From or number that its event or brand gave it. When this is null, the settings decide at each attempt.
  add column own_from text,
  -- For a cc or bcc, the recipient whose message it copies. A copy has no row in `event_recipients`.
  add column copy_of text collate "C";
call counterfoil.create_tenant_view('tasks');

alter table counterfoil.all_task_states add column sensitive boolean not null default false;
call counterfoil.create_tenant_view('task_states');

-- Sensitive tasks that will not be sent again, and whose message or event may still have to be wiped.
create table counterfoil.pending_wipes (
  id bigint generated always as identity primary key,
  task_id bigint not null,
  due_at timestamptz not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
create index pending_wipes_due on counterfoil.pending_wipes (due_at);

-- The category that an event's messages have, or will have once it is expanded.
create function counterfoil.category_of(of_tenant text, of_type text, of_revision integer, has_content boolean, own_category text)
returns text language sql stable as $$
  select coalesce(own_category, case when not has_content then (
    select r.definition ->> 'category' from counterfoil.all_template_revisions r
    where r.tenant in (of_tenant, 'default') and r.type = of_type
      and r.revision = coalesce(of_revision, counterfoil.latest_revision(of_tenant, of_type))
    order by r.tenant = 'default' limit 1) end, 'receipt')
$$;
