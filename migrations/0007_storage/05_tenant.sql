-- The tenant that a statement works for. Counterfoil sets it for each transaction: to a tenant's id, or to * for work
-- that spans tenants. On any other connection it is unset, which means `default`.
create function counterfoil.no_tenant_named() returns text language plpgsql stable as $$
begin
  raise exception 'This statement uses a tenant''s data without naming the tenant';
end $$;

create function counterfoil.tenant() returns text language sql stable as $$
  select case current_setting('counterfoil.tenant', true)
    when '*' then counterfoil.no_tenant_named()
    else coalesce(nullif(current_setting('counterfoil.tenant', true), ''), 'default') end
$$;

-- What tenants own is in tables named `all_NAME`. The view `NAME` reads and writes only the current tenant's rows.
-- Call this again after adding a column to such a table.
create procedure counterfoil.create_tenant_view(name text) language plpgsql as $$
begin
  execute format('create or replace view counterfoil.%I as
    select * from counterfoil.%I where tenant = counterfoil.tenant() with check option', name, 'all_' || name);
end $$;

-- Gives an existing table to the default tenant. With a default that is the same for every row, no row is rewritten.
create procedure counterfoil.divide_by_tenant(name text) language plpgsql as $$
begin
  execute format('alter table counterfoil.%I add column tenant text collate "C" not null default counterfoil.tenant()', name);
  execute format('alter table counterfoil.%I rename to %I', name, 'all_' || name);
  call counterfoil.create_tenant_view(name);
end $$;

-- A null setting means that the installation's own applies.
create table counterfoil.tenants (
  id text collate "C" primary key,
  name text,
  locale text,
  time_zone text,
  -- By channel, the names of providers in order of failover.
  providers jsonb not null default '{}',
  sender_domains text[] not null default '{}',
  rate_per_second double precision check (rate_per_second > 0),
  created_at timestamptz not null default counterfoil.now(),
  updated_at timestamptz not null default counterfoil.now(),
  -- From this moment nothing is recorded or sent for the tenant, and its keys no longer work. Recording takes no lock on
  -- this row, so a checkout that began earlier can still commit an event afterwards.
  erasing_since timestamptz check (erasing_since is null or id <> 'default')
);
insert into counterfoil.tenants (id) values ('default');
