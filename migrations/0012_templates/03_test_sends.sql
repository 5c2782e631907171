lock table counterfoil.all_pending in access exclusive mode;

-- A test send has no time by which it is due, which keeps it out of the delivery objective.
alter table counterfoil.all_pending alter column due_at drop not null;
