-- Marks the earlier entries that are about the whole installation.
with page as (
  select id from counterfoil.all_audit_log where id > coalesce($1::text::bigint, 0) order by id limit 5000
), marked as (
  update counterfoil.all_audit_log set tenant = '*'
  where id = any(array(select id from page))
    and action ~ '^(key|console|provider|rollout|webhooks?)[.]|[.](pause|resume)$'
    and action !~ '^(batch|event)[.]'
)
select max(id)::text as cursor, 100 * max(id)::float8 / (select max(id) from counterfoil.all_audit_log) as percent from page
