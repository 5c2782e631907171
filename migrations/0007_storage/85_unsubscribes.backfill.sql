-- Earlier unsubscribes were kept only under the recipient's id. Those still in force now hold for the addresses too.
-- This runs after the keys have changed, when an old process can no longer store an unsubscribe that would be missed.
with page as (
  select id, recipient_id, source, change from counterfoil.all_consent_changes
  where id > coalesce($1::text::bigint, 0) order by id limit 2000
), asked as (
  select distinct r.id, turned.category
  from page c join counterfoil.all_recipients r on r.tenant = 'default' and r.id = c.recipient_id,
  lateral (
    select key from jsonb_each(c.change -> 'categories')
    where value = 'false' and r.preferences -> 'categories' -> key = 'false'
    union all
    select '' where c.change -> 'sms' = 'false' and r.preferences -> 'sms' = 'false') turned (category)
  where c.source in ('one_click', 'unsubscribe_page', 'preference_page')
), copied as (
  insert into counterfoil.unsubscribes (address_hash, category, recipient_hash, channel)
  select distinct t.address_hash, asked.category, sha256(convert_to(asked.id, 'UTF8')), t.channel
  from asked, lateral (
    select * from counterfoil.all_tasks where tenant = 'default' and recipient_id = asked.id offset 0) t
  where t.address_hash is not null and t.payload_hash is not null
    and case asked.category when '' then t.channel = 'sms' else t.category = asked.category end
  on conflict do nothing
)
select max(id)::text as cursor, 100 * max(id)::float8 / (select max(id) from counterfoil.all_consent_changes) as percent
from page
