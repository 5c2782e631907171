-- From here on, a process of version 0.1.0 cannot change a task, so the later steps copy rows that hold still. A send
-- that it has under way cannot be recorded: its lease runs out, and the task becomes `uncertain`.
lock table counterfoil.tasks, counterfoil.task_states, counterfoil.history, counterfoil.superseded_messages
  in share row exclusive mode;
lock table counterfoil.workers, counterfoil.duties in access exclusive mode;

create function counterfoil.refuse_while_upgrading() returns trigger language plpgsql as $$
begin
  raise exception 'The database is newer than this version of Counterfoil, so this process has stopped sending. Upgrade Counterfoil.';
end $$;

create trigger refuse_while_upgrading before insert or update or delete on counterfoil.tasks
  for each statement execute function counterfoil.refuse_while_upgrading();

create trigger refuse_while_upgrading before insert or update or delete on counterfoil.task_states
  for each statement execute function counterfoil.refuse_while_upgrading();

create trigger refuse_while_upgrading before insert or update or delete on counterfoil.history
  for each statement execute function counterfoil.refuse_while_upgrading();

create trigger refuse_while_upgrading before insert or update or delete on counterfoil.superseded_messages
  for each statement execute function counterfoil.refuse_while_upgrading();

-- What each process runs with, so that they can be compared: its channels, its settings by path with no secret among
-- them, and a digest of each template that it brought along.
alter table counterfoil.workers
  add column channels text[] not null default '{}',
  add column settings jsonb,
  add column templates jsonb not null default '{}';

-- `90_allow_writes` drops the triggers above, but this one stays. Only a heartbeat of version 0.1.0 has no settings, so
-- an old process that is left running keeps getting an error that says why it sends nothing.
create function counterfoil.refuse_old_process() returns trigger language plpgsql as $$
begin
  raise exception 'The database is newer than this version of Counterfoil, so this process has stopped sending. Upgrade Counterfoil.';
end $$;

create trigger refuse_old_process before insert on counterfoil.workers
  for each row when (new.settings is null) execute function counterfoil.refuse_old_process();

-- An old process does not know the new name, so it cannot take a job such as retention away from a new one.
alter table counterfoil.duties rename to singleton_jobs;
