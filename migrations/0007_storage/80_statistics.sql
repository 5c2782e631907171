-- Without statistics on `tenant`, the planner takes one tenant's rows for a two-hundredth of the table. An empty table is
-- left alone, because plans made for no rows are bad ones once it fills. These locks hold up no reader or writer.
lock table counterfoil.all_events, counterfoil.all_event_recipients, counterfoil.all_pending,
  counterfoil.all_attachments, counterfoil.all_refusals, counterfoil.all_recipients, counterfoil.all_consent_changes,
  counterfoil.all_tasks, counterfoil.all_task_states, counterfoil.tallies, counterfoil.history_groups,
  counterfoil.provider_ids, counterfoil.older_attempt_ids in share update exclusive mode;

do $$
declare
  name text;
begin
  foreach name in array array['all_events', 'all_event_recipients', 'all_pending', 'all_attachments', 'all_refusals',
    'all_recipients', 'all_consent_changes', 'all_tasks', 'all_task_states', 'tallies', 'history_groups', 'provider_ids',
    'older_attempt_ids'] loop
    if pg_relation_size(format('counterfoil.%I', name)) > 1000000 then
      execute format('analyze counterfoil.%I', name);
    end if;
  end loop;
end $$;
