-- From here on, a process of version 0.1.0 cannot change a task, so the later steps copy rows that hold still. A send
-- that it has under way cannot be recorded: its lease runs out, and the task becomes `uncertain`.
lock table counterfoil.tasks, counterfoil.task_states, counterfoil.history, counterfoil.superseded_messages
  in share row exclusive mode;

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
