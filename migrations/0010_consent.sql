-- Consent that holds for an address, whatever its spelling or the recipient id that it comes with.

-- Argentine and Brazilian mobile numbers are written both with and without a 9. This gives the hash of the other
-- form, or null. It repeats `otherSpelling` for the lease's statement, and a test holds the two together.
create function counterfoil.other_spelling_hash(address text) returns bytea language sql stable as $$
  select sha256(convert_to(case
    when address not like '+5%' then null
    when address ~ '^[+]549[1-3][0-9]{9}$' then '+54' || substr(address, 5)
    when address ~ '^[+]54[1-3][0-9]{9}$' then '+549' || substr(address, 4)
    when address ~ '^[+]55[0-9]{2}9[6-9][0-9]{7}$' then left(address, 5) || substr(address, 7)
    when address ~ '^[+]55[0-9]{2}[6-9][0-9]{7}$' then left(address, 5) || '9' || substr(address, 6)
  end, 'UTF8'))
$$;

-- What was turned off through a link. It holds nothing but hashes, so it outlives an erasure unchanged.
create table counterfoil.unsubscribes (
  address_hash bytea not null,
  -- Empty when it holds for every message to the address.
  category text not null,
  -- The SHA-256 of the recipient id that asked. Turning that id's preference on again removes the row.
  recipient_hash bytea not null,
  channel text not null,
  tenant text collate "C" not null default counterfoil.tenant(),
  primary key (tenant, address_hash, category, recipient_hash)
);
create index unsubscribes_by_recipient on counterfoil.unsubscribes (tenant, recipient_hash);

-- Everything that can stop a message to an address, so that one look-up finds it.
create view counterfoil.address_blocks as
  select address_hash, reason, stream, '' as category from counterfoil.active_suppressions
  union all
  select address_hash, 'unsubscribed', '', category from counterfoil.unsubscribes where tenant = counterfoil.tenant();

-- Earlier unsubscribes were kept only under the recipient's id. Those still in force now hold for the addresses too.
insert into counterfoil.unsubscribes (address_hash, category, recipient_hash, channel)
select distinct t.address_hash, asked.category, sha256(convert_to(asked.id, 'UTF8')), t.channel
from (
  select distinct r.id, turned.category
  from counterfoil.all_consent_changes c join counterfoil.all_recipients r on r.id = c.recipient_id,
  lateral (
    select key from jsonb_each(c.change -> 'categories')
    where value = 'false' and r.preferences -> 'categories' -> key = 'false'
    union all
    select '' where c.change -> 'sms' = 'false' and r.preferences -> 'sms' = 'false') turned (category)
  where c.source in ('one_click', 'unsubscribe_page', 'preference_page')) asked
join counterfoil.all_tasks t on t.recipient_id = asked.id
where t.address_hash is not null and t.payload_hash is not null
  and case asked.category when '' then t.channel = 'sms' else t.category = asked.category end;

-- Erasure may take a person's name out of `actor` and `created_by`. Any other change is refused, as before.
-- These come last, because they hold back writers until the migration commits.
create or replace trigger history_is_append_only
  before update of task_id, version, at, state, reason, worker, attempt, attempt_id, provider_id, source, code
  on counterfoil.history for each statement execute function counterfoil.refuse_rewrite();
create trigger history_actor_is_only_erased
  before update of actor on counterfoil.history for each row
  when (new.actor is distinct from old.actor and coalesce(new.actor, '') not like '%[erased]%')
  execute function counterfoil.refuse_rewrite();

create or replace trigger template_revisions_are_immutable
  before update of type, revision, definition, source, created_at, restored_from
  on counterfoil.all_template_revisions for each statement execute function counterfoil.refuse_rewrite();
create trigger template_author_is_only_erased
  before update of created_by on counterfoil.all_template_revisions for each row
  when (new.created_by is distinct from old.created_by and coalesce(new.created_by, '') not like '%[erased]%')
  execute function counterfoil.refuse_rewrite();
