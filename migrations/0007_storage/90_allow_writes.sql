-- The tasks are in their new form, and may be changed again.
lock table counterfoil.all_tasks, counterfoil.superseded_messages in access exclusive mode;

drop function counterfoil.refuse_while_upgrading() cascade;
