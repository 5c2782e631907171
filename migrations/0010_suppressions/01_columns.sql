lock table counterfoil.suppressions, counterfoil.erased_addresses, counterfoil.webhook_messages in access exclusive mode;

alter table counterfoil.suppressions
  -- Its owner, or * when it is shared by every tenant.
  add column tenant text collate "C" not null default counterfoil.tenant(),
  -- For a shared one that an operator entered: the only tenant that sees its note, and the key that entered it.
  add column noted_by text collate "C",
  -- For a shared STOP: the installation's number that it was sent to, if that is known.
  add column sender text;

alter table counterfoil.erased_addresses add column tenant text collate "C" not null default counterfoil.tenant();

-- A message about a shared suppression has the tenant *.
alter table counterfoil.webhook_messages add column tenant text collate "C" not null default counterfoil.tenant();
