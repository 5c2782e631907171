lock table counterfoil.all_template_revisions in access exclusive mode;

-- True for a revision that `templates push` sent from a folder, as opposed to an edit. Null for one of version 0.1.0.
alter table counterfoil.all_template_revisions add column pushed boolean;
call counterfoil.create_tenant_view('template_revisions');

-- Changed files of the server's folder that were not installed, because they would have replaced an edit.
create table counterfoil.template_conflicts (
  type text collate "C" primary key,
  definition jsonb not null,
  found_at timestamptz not null
);

-- The revisions that the current tenant can use: its own, and the default tenant's from before its first. A tenant's
-- first revision of a type is numbered after the default tenant's latest, so to each tenant a number means one revision
-- for ever, and events and tasks need to store nothing but the number.
create view counterfoil.usable_template_revisions as
  select r.*, r.tenant <> counterfoil.tenant() as inherited
  from counterfoil.all_template_revisions r
  where r.tenant in (counterfoil.tenant(), 'default')
    and (r.tenant = counterfoil.tenant() or not exists (
      select from counterfoil.all_template_revisions own
      where own.tenant = counterfoil.tenant() and own.type = r.type and own.revision <= r.revision));

-- The revision that a new event of this tenant gets. `event_row` repeats the rule, to spare a checkout the call.
create function counterfoil.latest_revision(of_tenant text, of_type text) returns integer language sql stable as $$
  select coalesce(
    (select max(revision) from counterfoil.all_template_revisions where tenant = of_tenant and type = of_type),
    (select max(revision) from counterfoil.all_template_revisions where tenant = 'default' and type = of_type))
$$;
