lock table counterfoil.pauses in access exclusive mode;

-- A pause of the scope `tenant` has the tenant's id as both its key and its tenant.
alter table counterfoil.pauses drop constraint pauses_scope_check,
  add constraint pauses_scope_check check (scope in ('dispatch', 'channel', 'provider', 'batch', 'tenant'));

-- The token bucket of each tenant that has a rate.
create table counterfoil.tenant_budgets (
  tenant text collate "C" primary key references counterfoil.tenants on delete cascade,
  per_second float8 not null,
  tokens float8 not null,
  -- How many tokens the latest request got.
  taken integer not null,
  counted_at timestamptz not null,
  -- The channel that last got tokens, and until when the other one counts as waiting for them.
  last_channel text not null,
  other_waits_until timestamptz
) with (fillfactor = 50);
