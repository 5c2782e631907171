// Decides who owns each address. One that came with a recipient may be another person's, because it was mistyped or is
// shared.

import { CHANNEL_RULES } from "../../channels/index.js";
import type { Queryable } from "../../db/database.js";
import { readOtherHolders, type UsedAddress } from "../../ledger/store/people.js";
import type { Profile } from "../../recipients/consent.js";
import { otherSpelling, spellingHashes } from "../../recipients/spellings.js";

const PHONE_DIGITS_COMPARED = 6;

/** How firmly an address is tied to a recipient. It belongs to whoever has the firmest tie. */
export const TIE = { replaced: 0, earlier: 1, latest: 2, stored: 3 } as const;

export interface TiedAddress extends UsedAddress {
  /** As it was given, which may differ from its normal form. */
  written: string[];
  tie: number;
}

export interface JudgedAddress extends TiedAddress {
  /** `shared` when another id has an equal tie, and nothing suggests that it is a different person's. */
  owner: "self" | "shared" | "other";
  otherIds: string[];
}

interface Holder {
  id: string;
  name: string | null | undefined;
  tie: number;
}

// A provider's bounce suggests that the address was mistyped. Any other suppression suggests that a real person has it.
const SUPPRESSIONS = `
  select address_hash as "addressHash", address,
    reason not in ('hard_bounce', 'soft_bounce') or source not like 'provider:%' as "showsSomeone"
  from counterfoil.suppressions
  where address_hash = any($1::bytea[]) and case tenant when '*' then true else tenant = counterfoil.tenant() end`;

// A profile keeps its addresses as they were written, so this only narrows the search. The caller normalises them.
const STORED_CANDIDATES = `
  select id, profile ->> 'name' as name, profile ->> 'email' as email, profile ->> 'phone' as phone
  from counterfoil.recipients
  where id <> $1 and (lower(btrim(profile ->> 'email')) = any($2::text[])
    or right(regexp_replace(profile ->> 'phone', '[^0-9]', '', 'g'), $4) = any($3::text[]))`;

type StoredCandidate = { id: string } & Pick<Profile, "name" | "email" | "phone">;

function readStoredCandidates(tx: Queryable, id: string, addresses: TiedAddress[]): Promise<StoredCandidate[]> {
  const emails = addresses
    .filter(({ channel }) => channel === "email")
    .flatMap(({ address, written }) => [address, ...written.map((spelling) => spelling.toLowerCase())]);
  const endings = addresses
    .filter(({ channel }) => channel === "sms")
    .map(({ address }) => address?.slice(-PHONE_DIGITS_COMPARED));
  return tx.query(STORED_CANDIDATES, [id, emails, endings, PHONE_DIGITS_COMPARED]);
}

function hasStored(candidate: StoredCandidate, { channel, address }: TiedAddress, region: string | undefined): boolean {
  const rules = CHANNEL_RULES[channel];
  const stored = rules.normalizeAddress(candidate[rules.addressField] ?? "", region);
  return stored.ok && (stored.address === address || otherSpelling(stored.address) === address);
}

function ownerOf(
  { tie, address }: TiedAddress,
  names: string[],
  others: Holder[],
  showsSomeone: boolean,
): JudgedAddress["owner"] {
  if (tie === TIE.replaced) return others.length > 0 || showsSomeone ? "other" : "self";
  if (others.some((other) => other.tie > tie)) return "other";
  const equals = others.filter((other) => other.tie === tie);
  if (equals.length === 0) return "self";
  // Only the hash is left, so this id was erased before. That erasure removed the names that could tell the two apart,
  // and left the address to the other id.
  if (address === null) return "other";
  const known = names.map((name) => name.toLowerCase());
  const isStranger = ({ name }: Holder): boolean =>
    !!name && known.length > 0 && !known.includes(name.trim().toLowerCase());
  return tie !== TIE.stored && equals.some(isStranger) ? "other" : "shared";
}

export async function judgeAddresses(
  tx: Queryable,
  { id, names }: { id: string; names: string[] },
  tied: TiedAddress[],
  defaultRegion: string | undefined,
): Promise<JudgedAddress[]> {
  type Suppression = { addressHash: Buffer; address: string | null; showsSomeone: boolean };
  const hashes = tied.flatMap(spellingHashes);
  const suppressions = await tx.query<Suppression>(SUPPRESSIONS, [hashes]);
  // An earlier erasure left only hashes. A suppression that it spared still has the address to compare.
  const addresses = tied.map((each) => ({
    ...each,
    address:
      each.address ?? suppressions.find(({ addressHash }) => addressHash.equals(each.addressHash))?.address ?? null,
  }));
  const byTask = await readOtherHolders(tx, id, hashes);
  const candidates = await readStoredCandidates(tx, id, addresses);

  return addresses.map((address, index) => {
    const spellings = spellingHashes(address);
    const isThis = ({ addressHash }: { addressHash: Buffer }): boolean =>
      spellings.some((hash) => hash.equals(addressHash));
    const others: Holder[] = [
      ...byTask.filter(isThis).map((holder) => ({ ...holder, tie: holder.isLatest ? TIE.latest : TIE.earlier })),
      ...candidates
        .filter((each) => hasStored(each, address, defaultRegion))
        .map((each) => ({ id: each.id, name: each.name, tie: TIE.stored })),
    ];
    const showsSomeone = suppressions.some((suppression) => isThis(suppression) && suppression.showsSomeone);
    return {
      ...address,
      owner: ownerOf(tied[index] as TiedAddress, names, others, showsSomeone),
      otherIds: others.map((other) => other.id),
    };
  });
}
