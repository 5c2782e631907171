create index concurrently audit_log_by_tenant on counterfoil.all_audit_log (tenant, id);
