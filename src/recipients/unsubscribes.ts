// What a person turns off through a link is also kept by address, because a guest gets a new id with each order.
import type { Queryable } from "../db/database.js";
import { CHANNELS, type Channel } from "../providers/adapter.js";
import { sha256 } from "../sha256.js";
import type { Preferences } from "./consent.js";
import { type HashedAddress, spellingHashes } from "./spellings.js";

export interface ChannelAddress extends HashedAddress {
  channel: Channel;
}

const ADD = `
  insert into counterfoil.unsubscribes (address_hash, channel, category, recipient_hash)
  select *, $4::bytea from unnest($1::bytea[], $2::text[], $3::text[]) order by 1, 3 on conflict do nothing`;

const REMOVE_BY_ADDRESS = `
  delete from counterfoil.unsubscribes
  where tenant = counterfoil.tenant() and address_hash = any($1::bytea[]) and category = any($2::text[])`;

const REMOVE_BY_RECIPIENT = `
  delete from counterfoil.unsubscribes kept
  using unnest($1::bytea[], $2::text[], $3::text[]) as wanted (recipient_hash, category, channel)
  where kept.tenant = counterfoil.tenant() and kept.recipient_hash = wanted.recipient_hash and kept.category = wanted.category
    and coalesce(kept.channel = wanted.channel, true)`;

function categoriesSetTo(wanted: boolean, { categories = {} }: Preferences): string[] {
  return Object.keys(categories).filter((name) => categories[name] === wanted);
}

/** Keeps for these addresses whatever `change` turns off. */
export async function unsubscribeAddresses(
  tx: Queryable,
  recipientId: string,
  addresses: ChannelAddress[],
  change: Preferences,
): Promise<void> {
  const rows = addresses.flatMap(({ channel, addressHash }) => {
    const categories = [...(change[channel] === false ? [""] : []), ...categoriesSetTo(false, change)];
    return categories.map((category) => ({ addressHash, channel, category }));
  });
  if (rows.length === 0) return;
  const columns = (["addressHash", "channel", "category"] as const).map((key) => rows.map((row) => row[key]));
  await tx.query(ADD, [...columns, sha256(recipientId)]);
}

/** For the addresses' owner, who may take up a category again whichever id they left it under. */
export async function resubscribeAddresses(
  tx: Queryable,
  addresses: HashedAddress[],
  change: Preferences,
): Promise<void> {
  const categories = categoriesSetTo(true, change);
  if (categories.length > 0) await tx.query(REMOVE_BY_ADDRESS, [addresses.flatMap(spellingHashes), categories]);
}

/** Removes the unsubscribes that these recipients made themselves, where their change turns the same thing on. */
export async function resubscribeRecipients(
  tx: Queryable,
  changes: { id: string; change: Preferences }[],
): Promise<void> {
  const rows = changes.flatMap(({ id, change }) => [
    ...CHANNELS.filter((channel) => change[channel]).map((channel) => ({ id, category: "", channel })),
    ...categoriesSetTo(true, change).map((category) => ({ id, category, channel: null })),
  ]);
  if (rows.length === 0) return;
  await tx.query(REMOVE_BY_RECIPIENT, [
    rows.map(({ id }) => sha256(id)),
    rows.map(({ category }) => category),
    rows.map(({ channel }) => channel),
  ]);
}
