import { hashAddress } from "../../channels/address.js";
import { CHANNEL_RULES } from "../../channels/index.js";
import type { Config } from "../../config/config.js";
import type { Queryable } from "../../db/database.js";
import { readAddressesUsed, readEventsNaming, readTaskIdsOf } from "../../ledger/store/people.js";
import { CHANNELS, type Channel } from "../../providers/adapter.js";
import type { Profile } from "../../recipients/consent.js";
import { spellingHashes } from "../../recipients/spellings.js";
import { readRecipient } from "../../recipients/store.js";
import { notFound } from "../../refused.js";
import { readKeptOrdersOf } from "../../sources/orders/kept.js";
import { type JudgedAddress, judgeAddresses, TIE, type TiedAddress } from "./ownership.js";

const SHARING_IDS_SHOWN = 100;

/** Where one recipient id appears, and every name and address that has gone with it. */
export interface Person {
  id: string;
  stored: Awaited<ReturnType<typeof readRecipient>>;
  eventIds: string[];
  unexpanded: number;
  taskIds: number[];
  names: string[];
  /** Every address that has come with the id, including those that are someone else's. */
  addresses: JudgedAddress[];
  /** The addresses that are this person's alone, both as they were written and normalised. */
  ownAddresses: string[];
  /** Their hashes in every spelling, also for those that are already erased. */
  ownHashes: Buffer[];
  /** The hashes of addresses that another id has an equal claim to. */
  sharedHashes: Buffer[];
}

const GIVEN = `
  select distinct fields ->> 'name' as name, fields ->> 'email' as email, fields ->> 'phone' as phone
  from counterfoil.event_recipients where event_id = any($2::text[]) and recipient_id = $1`;

function distinct(values: (string | null | undefined)[]): string[] {
  return [...new Set(values.map((value) => value?.trim() ?? ""))].filter((value) => value !== "");
}

type Written = [channel: Channel, spelling: string | null | undefined];

function writtenIn(profile: Profile): Written[] {
  return CHANNELS.map((channel) => [channel, profile[CHANNEL_RULES[channel].addressField]]);
}

/** One entry for each address, with its firmest tie to the recipient. */
function tieAddresses(
  stored: Written[],
  given: Written[],
  used: Awaited<ReturnType<typeof readAddressesUsed>>,
  defaultRegion: string | undefined,
): TiedAddress[] {
  const byHash = new Map<string, TiedAddress>();
  const entryFor = (found: Omit<TiedAddress, "written">): TiedAddress => {
    const key = found.addressHash.toString("hex");
    const entry = byHash.get(key) ?? { ...found, written: [] };
    entry.address ??= found.address;
    byHash.set(key, entry);
    return entry;
  };
  const addWritten = ([channel, spelling]: Written, tie: number): void => {
    const text = spelling?.trim();
    if (!text) return;
    const normalized = CHANNEL_RULES[channel].normalizeAddress(text, defaultRegion);
    const address = normalized.ok ? normalized.address : text.toLowerCase();
    entryFor({ channel, address, addressHash: hashAddress(address), tie }).written.push(text);
  };

  // The first mention of an address decides its tie, so the firmest evidence is read first.
  for (const written of stored) addWritten(written, TIE.stored);
  const hasCurrent = new Set([...byHash.values()].map(({ channel }) => channel));
  for (const { channel, address, addressHash, replaced } of used) {
    const tie = replaced ? TIE.replaced : hasCurrent.has(channel) ? TIE.earlier : TIE.latest;
    entryFor({ channel, address, addressHash, tie });
    hasCurrent.add(channel);
  }
  for (const written of given) addWritten(written, hasCurrent.has(written[0]) ? TIE.earlier : TIE.latest);
  return [...byHash.values()];
}

/** Throws for an id that appears nowhere, so that a mistyped one is never reported as erased. */
export async function findPerson(tx: Queryable, id: string, config: Config): Promise<Person> {
  const stored = await readRecipient(tx, id);
  const events = await readEventsNaming(tx, id);
  // A source may keep a buyer who has had no message yet.
  const buyers = (await readKeptOrdersOf(tx, id, [])).map(({ details }) => details.buyer as Profile);
  if (!stored && events.length + buyers.length === 0) throw notFound("recipient with that id");
  const eventIds = events.map((event) => event.id);
  const taskIds = await readTaskIdsOf(tx, id);
  const given = [...(await tx.query<Profile>(GIVEN, [id, eventIds])), ...buyers];
  const names = distinct([stored?.profile.name, ...given.map(({ name }) => name)]);

  const region = config.channels.sms?.defaultRegion;
  const idAsAddress = writtenIn({
    email: id.includes("@") ? id : undefined,
    phone: /^\+\d+$/.test(id) ? id : undefined,
  });
  const storedAddresses = [...writtenIn(stored?.profile ?? {}), ...idAsAddress];
  const tied = tieAddresses(storedAddresses, given.flatMap(writtenIn), await readAddressesUsed(tx, id), region);
  const addresses = await judgeAddresses(tx, { id, names }, tied, region);
  const own = addresses.filter(({ owner }) => owner === "self");
  return {
    id,
    stored,
    eventIds,
    unexpanded: events.filter(({ unexpanded }) => unexpanded).length,
    taskIds,
    names,
    addresses,
    ownAddresses: spellingsOf(own),
    ownHashes: own.flatMap(spellingHashes),
    sharedHashes: addresses.filter(({ owner }) => owner === "shared").flatMap(spellingHashes),
  };
}

export function spellingsOf(addresses: TiedAddress[]): string[] {
  return distinct(addresses.flatMap(({ address, written }) => [...written, address]));
}

/**
 * Other ids with an address that is tied to this person at least so firmly. A guest checkout gives one person a new
 * id for each order; a household gives several people one address.
 */
export function idsSharingAddress({ addresses }: Person, leastTie: number): string[] {
  const ids = addresses.filter(({ tie }) => tie >= leastTie).flatMap(({ otherIds }) => otherIds);
  return [...new Set(ids)].sort().slice(0, SHARING_IDS_SHOWN);
}
