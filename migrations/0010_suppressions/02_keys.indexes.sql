-- The address leads these keys, so that one look-up finds both what is shared and what is a tenant's own.
create unique index concurrently suppressions_key on counterfoil.suppressions (address_hash, channel, reason, stream, tenant);
create unique index concurrently new_erased_addresses_pkey on counterfoil.erased_addresses (address_hash, tenant);

create index concurrently suppressions_by_tenant on counterfoil.suppressions (tenant, id);
create index concurrently suppressions_noted_by on counterfoil.suppressions (noted_by) where noted_by is not null;
