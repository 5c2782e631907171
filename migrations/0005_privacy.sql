-- Retention and erasure.

create index events_by_age on counterfoil.events (purged, coalesce(active_at, recorded_at));
create index events_to_purge_early on counterfoil.events (id) where purge_early;

-- Keeps a provider's later notice, or its suppression list, from bringing an erased address back.
create table counterfoil.erased_addresses (address_hash bytea primary key);
