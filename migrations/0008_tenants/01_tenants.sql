lock table counterfoil.api_keys, counterfoil.audit_log in access exclusive mode;

create table counterfoil.all_brands (
  tenant text collate "C" not null default counterfoil.tenant() references counterfoil.tenants on delete cascade,
  id text collate "C" not null,
  fields jsonb not null,
  -- The domain of `from`, and the `smsFrom`, if the installation's admin gave them to the tenant by storing them here.
  granted_domain text,
  granted_sms_from text,
  updated_at timestamptz not null,
  primary key (tenant, id)
);
call counterfoil.create_tenant_view('brands');

-- A key with no tenant belongs to the installation. A tenant's keys go with it, or they would open a later tenant of
-- the same id.
alter table counterfoil.api_keys add column tenant text collate "C" references counterfoil.tenants on delete cascade;
drop index counterfoil.api_keys_live_names;
create unique index api_keys_live_names on counterfoil.api_keys (tenant, name) nulls not distinct where revoked_at is null;

-- An entry about the whole installation has the tenant *, so the view `audit_log` never shows it.
alter table counterfoil.audit_log add column tenant text collate "C" not null default counterfoil.tenant();
alter table counterfoil.audit_log rename to all_audit_log;
call counterfoil.create_tenant_view('audit_log');
