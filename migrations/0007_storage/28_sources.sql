-- How often a source of events has ignored, refused or given up on something. Both names come from fixed lists.
create table counterfoil.source_drops (
  source text collate "C" not null,
  cause text collate "C" not null,
  count bigint not null,
  last_at timestamptz not null,
  primary key (source, cause)
);

-- What Stripe has said about an invoice, kept for the receipts of the payments that pay it.
create table counterfoil.stripe_invoices (
  id text collate "C" primary key,
  -- Emptied once its payments have all had their receipts.
  accounts jsonb not null default '{}',
  amount_paid bigint,
  match_key text collate "C",
  -- The amount of each payment that has had its receipt, by event id. It is 0 for one that was only matched by amount.
  payments jsonb not null default '{}',
  -- When to count it as having no payment. Null once that has been looked at.
  overdue_at timestamptz,
  expires_at timestamptz not null
);
create index stripe_invoices_by_match on counterfoil.stripe_invoices (match_key) where match_key is not null;
create index stripe_invoices_overdue on counterfoil.stripe_invoices (overdue_at) where overdue_at is not null;
create index stripe_invoices_by_expiry on counterfoil.stripe_invoices (expires_at);
