-- Finds the tenants that have tasks with some reason, without asking each tenant.
create index concurrently tallies_by_reason on counterfoil.tallies (reason) where scope = 'all';
