// What stops a message to an address, whichever recipient id it comes with: suppressions and unsubscribes.
import type { Queryable } from "../db/database.js";
import { type HashedAddress, spellingHashes } from "./spellings.js";
import { SUPPRESSION_REASONS, type SuppressionReason } from "./suppressions.js";

export interface AddressBlock {
  reason: SuppressionReason | "unsubscribed";
  /** Empty for every stream. */
  stream: string;
  /** Empty for every category. */
  category: string;
}

type Blocks = AddressBlock[] | null | undefined;

const FIND = `
  select wanted.n, reason, stream, category
  from unnest($1::text[], $2::bytea[]) with ordinality as wanted (tenant, address_hash, n),
  lateral (select * from counterfoil.address_blocks_of(wanted.tenant, array[wanted.address_hash]) offset 0) found`;

/**
 * By position in `addresses`, each of which is the handle's tenant's unless it names another. An email address and a
 * phone number never share a hash, so no channel is needed.
 */
export async function findBlocks(
  db: Queryable,
  addresses: (HashedAddress & { tenant?: string })[],
): Promise<Map<number, AddressBlock[]>> {
  const found = new Map<number, AddressBlock[]>();
  const wanted: { hash: Buffer; index: number }[] = [];
  addresses.forEach((address, index) => {
    for (const hash of spellingHashes(address)) wanted.push({ hash, index });
  });
  if (wanted.length === 0) return found;
  const columns = [wanted.map(({ index }) => addresses[index]?.tenant ?? db.tenant), wanted.map(({ hash }) => hash)];
  for (const { n, ...block } of await db.query<AddressBlock & { n: number }>(FIND, columns)) {
    const { index } = wanted[n - 1] as { index: number };
    found.set(index, [...(found.get(index) ?? []), block]);
  }
  return found;
}

export function unsubscribeRefusal(blocks: Blocks, category: string): "preference_off" | "category_off" | undefined {
  if (!blocks) return undefined;
  const left = blocks.filter(({ reason }) => reason === "unsubscribed").map((block) => block.category);
  if (left.includes("")) return "preference_off";
  return left.includes(category) ? "category_off" : undefined;
}

export function suppressionRefusal(
  blocks: Blocks,
  stream: string | undefined,
): `suppressed_${SuppressionReason}` | undefined {
  if (!blocks) return undefined;
  const applying = blocks.filter((block) => block.stream === "" || block.stream === stream);
  const strongest = SUPPRESSION_REASONS.find((reason) => applying.some((block) => block.reason === reason));
  return strongest && `suppressed_${strongest}`;
}
