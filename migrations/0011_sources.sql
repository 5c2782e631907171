-- How often a source of events has ignored, refused or given up on something. Both names come from fixed lists.
create table counterfoil.source_drops (
  source text collate "C" not null,
  cause text collate "C" not null,
  count bigint not null,
  last_at timestamptz not null,
  primary key (source, cause)
);

-- `record_at` is now the next time that a payment is looked at. A null deadline counts as passed, which is what
-- `record_at` meant for the rows that were stored before these columns.
alter table counterfoil.stripe_payments
  add column invoice_id text collate "C",
  -- A hash of the customer, currency and amount, to find the invoice when no event names it.
  add column match_key text collate "C",
  add column address_deadline timestamptz,
  add column invoice_deadline timestamptz,
  add column expires_at timestamptz;
create index stripe_payments_by_invoice on counterfoil.stripe_payments (invoice_id) where invoice_id is not null;
create index stripe_payments_by_match on counterfoil.stripe_payments (match_key) where match_key is not null;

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

-- For search. A stored phone number is kept as it was written, and its last seven digits are the same in any spelling.
create index recipients_by_phone on counterfoil.all_recipients (tenant, right(regexp_replace(profile ->> 'phone', '[^0-9]', '', 'g'), 7))
  where profile ->> 'phone' is not null;
