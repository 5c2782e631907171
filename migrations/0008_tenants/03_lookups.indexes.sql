create index concurrently audit_log_by_tenant on counterfoil.all_audit_log (tenant, id);
create index concurrently refusals_of_tenants on counterfoil.all_refusals (at) where field = 'tenant';
