lock table counterfoil.tasks, counterfoil.all_tasks in access exclusive mode;

-- True when the guard sent the message to its redirect address in place of the recipient's.
alter table counterfoil.all_tasks add column redirected boolean not null default false;
call counterfoil.create_tenant_view('tasks');
