-- Bounces, providers' lists and STOPs hold for every tenant. The rest stays with the default tenant.
with page as (
  select id from counterfoil.suppressions where id > coalesce($1::text::bigint, 0) order by id limit 2000
), shared as (
  update counterfoil.suppressions
  set tenant = '*', noted_by = case when source not like 'provider:%' then tenant end
  where id = any(array(select id from page)) and tenant = 'default'
    and (reason in ('hard_bounce', 'soft_bounce', 'provider_list')
      or (reason = 'opted_out' and channel = 'sms' and source like 'provider:%'))
)
select max(id)::text as cursor, 100 * max(id)::float8 / (select max(id) from counterfoil.suppressions) as percent from page
