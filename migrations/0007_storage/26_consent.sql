-- Consent that holds for an address, whatever its spelling or the recipient id that it comes with.

-- Argentine and Brazilian mobile numbers are written both with and without a 9. This gives the hash of the other
-- form, or null. It repeats `otherSpelling` for the lease's statement, and a test compares the two.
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
