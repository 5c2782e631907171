lock table counterfoil.active_suppressions, counterfoil.suppressions, counterfoil.erased_addresses in access exclusive mode;

alter table counterfoil.suppressions drop constraint suppressions_address_hash_channel_reason_stream_key;
alter table counterfoil.erased_addresses drop constraint erased_addresses_pkey,
  add constraint erased_addresses_pkey primary key using index new_erased_addresses_pkey;

-- Whether every brand of a tenant sends its texts from a number of its own, and none from this one.
create function counterfoil.never_texts_from(of_tenant text, number text) returns boolean language plpgsql stable as $$
begin
  return of_tenant <> 'default' and (
    select coalesce(bool_or(id = 'default'), false)
      and bool_and(coalesce(granted_sms_from = fields ->> 'smsFrom' and granted_sms_from <> number, false))
    from counterfoil.all_brands where tenant = of_tenant);
end $$;

-- The suppressions that stop a tenant's messages now. Postgres inlines this function and the next into their callers.
create function counterfoil.suppressions_in_force(of_tenant text) returns setof counterfoil.suppressions
language sql stable as $$
  select * from counterfoil.suppressions
  where (expires_at is null or expires_at > counterfoil.now())
    -- As a case, this cannot use the index by tenant, which would read every shared row to find one address.
    and case tenant
      when '*' then sender is null or not counterfoil.never_texts_from(of_tenant, sender)
      else tenant = of_tenant end
$$;

-- Everything that can stop a tenant's message to one of these addresses, so that one look-up finds it.
create function counterfoil.address_blocks_of(of_tenant text, hashes bytea[])
returns table (reason text, stream text, category text) language sql stable as $$
  select reason, stream, '' from counterfoil.suppressions_in_force(of_tenant) where address_hash = any(hashes)
  union all
  select 'unsubscribed', '', category from counterfoil.unsubscribes where tenant = of_tenant and address_hash = any(hashes)
$$;

-- The same suppressions as the current tenant may read them. A shared one is shown without another tenant's note or
-- key, and without an address that this tenant has erased. It is left out where the tenant has the same one itself.
create or replace view counterfoil.active_suppressions as
  select id, address_hash, channel, reason, stream,
    case when is_own or not exists (
      select from counterfoil.erased_addresses erased
      where erased.address_hash = s.address_hash and erased.tenant = counterfoil.tenant()) then address end as address,
    case when is_own then note end as note,
    case when is_own or source like 'provider:%' then source else 'installation' end as source,
    created_at, expires_at, tenant
  from counterfoil.suppressions_in_force(counterfoil.tenant()) s,
    lateral (select tenant <> '*' or noted_by = counterfoil.tenant() as is_own) ownership
  where tenant <> '*' or not exists (
    select from counterfoil.suppressions_in_force(counterfoil.tenant()) own
    where (own.address_hash, own.channel, own.reason, own.stream) = (s.address_hash, s.channel, s.reason, s.stream)
      and own.tenant <> '*');
