// Removes addresses from suppressions and from the webhook messages about them. Their hashes stay, so they still hold.
import type { Queryable } from "../../db/database.js";
import { withoutOtherTenantsAddresses } from "../../ledger/store/people.js";

// A provider's notice that is being stored at this moment cannot see our new rows in `erased_addresses`, and would
// store the address again. The lock waits for that transaction, and makes later ones wait for ours.
const LOCK_SUPPRESSIONS = "lock table counterfoil.suppressions in share row exclusive mode";

// A shared suppression that keeps its address for another tenant's sake stops being this tenant's entry, and the view
// `active_suppressions` then hides the address from this tenant.
const ERASE_OWN = `
  with remembered as (
    insert into counterfoil.erased_addresses (address_hash) select unnest($1::bytea[]) on conflict do nothing
  ), unsent_webhooks as (
    update counterfoil.webhook_messages set address = null where address_hash = any($1) and tenant = counterfoil.tenant())
  update counterfoil.suppressions
  set address = case when tenant = '*' then address end, note = null,
    noted_by = case when address is null then noted_by end
  where address_hash = any($1) and coalesce(noted_by, tenant) = counterfoil.tenant()`;

const ERASE_SHARED = `
  with unsent_webhooks as (
    update counterfoil.webhook_messages set address = null where address_hash = any($1::bytea[]) and tenant = '*')
  update counterfoil.suppressions set address = null where address_hash = any($1::bytea[]) and tenant = '*'`;

const STORED_IN_SHARED = `
  select address_hash as hash from counterfoil.suppressions
  where address_hash = any($1::bytea[]) and address is not null and tenant = '*'
  union
  select address_hash from counterfoil.webhook_messages
  where address_hash = any($1::bytea[]) and address is not null and tenant = '*'`;

/** Erases them from what tenants share, unless another tenant has written to them. */
export async function eraseSharedAddresses(tx: Queryable, hashes: Buffer[]): Promise<void> {
  const stored = (await tx.query<{ hash: Buffer }>(STORED_IN_SHARED, [hashes])).map(({ hash }) => hash);
  if (stored.length > 0) await tx.query(ERASE_SHARED, [await withoutOtherTenantsAddresses(tx, stored)]);
}

export async function eraseAddresses(tx: Queryable, hashes: Buffer[]): Promise<void> {
  await tx.query(LOCK_SUPPRESSIONS);
  await eraseSharedAddresses(tx, hashes);
  await tx.query(ERASE_OWN, [hashes]);
}
