lock table counterfoil.tenants, counterfoil.fragment_sets in access exclusive mode;

-- How far a tenant's erasure has come, so that any process can go on with it.
alter table counterfoil.tenants
  add column erasure_step text,
  add column erased_rows bigint not null default 0,
  -- The transactions that were open when it began and have not ended, as {id, pid}. Null until they have been listed.
  add column awaited_transactions jsonb;
create index tenants_being_erased on counterfoil.tenants (erasing_since) where erasing_since is not null;

-- The text of a tenant's own template is the tenant's, and is erased with it.
alter table counterfoil.fragment_sets add column tenant text collate "C" not null default 'default';
