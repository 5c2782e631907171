create index concurrently all_tasks_copies on counterfoil.all_tasks (tenant, copy_of, event_id) where copy_of is not null;
