-- In a database that publishes all its tables, Postgres refuses to delete from one that has no key, unless told this.
lock table counterfoil.rollout_rules, counterfoil.tally_deltas in access exclusive mode;

alter table counterfoil.rollout_rules replica identity full;
alter table counterfoil.tally_deltas replica identity full;
