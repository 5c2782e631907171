-- What providers report in pieces, or keep on lists of their own.
lock table counterfoil.suppressions in share row exclusive mode;

-- The receipts so far of a text that was sent in several segments.
create table counterfoil.segment_receipts (
  attempt_id uuid primary key,
  -- The provider's own count of segments, where it differed from ours.
  segments integer,
  delivered text[] not null default '{}',
  created_at timestamptz not null
);
create index segment_receipts_by_age on counterfoil.segment_receipts (created_at);

-- The suppressions that were seen on a provider's own list. Only these can be lifted when the list drops them.
create table counterfoil.listed_suppressions (
  suppression_id bigint not null references counterfoil.suppressions on delete cascade,
  provider text not null,
  -- The streams that the listing covered. One that covers fewer does not show that the entry has gone.
  streams text[] not null,
  seen_at timestamptz not null,
  primary key (suppression_id, provider)
);

-- How the reading of each provider's list has gone.
create table counterfoil.suppression_syncs (
  provider text primary key,
  -- When the latest listing that was read to its end began.
  listed_at timestamptz,
  -- Listings that have failed since then, and the latest error.
  failures integer not null default 0,
  error text,
  -- Complaints and opt-outs that left the list together, and were kept here.
  kept integer not null default 0,
  kept_at timestamptz
);

-- Recent lifts, which a provider's list may not show yet.
create table counterfoil.provider_lifts (
  address_hash bytea not null,
  provider text not null,
  reasons text[] not null,
  at timestamptz not null,
  primary key (address_hash, provider)
);
