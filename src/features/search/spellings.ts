// What a customer reads out or pastes is seldom what was stored, so search looks up each thing that it could stand for.

import { parsePhoneNumberFromString } from "libphonenumber-js";
import metadata from "libphonenumber-js/min/metadata";
import { hashAddress } from "../../channels/address.js";
import { normalizePhone } from "../../channels/sms/address.js";
import type { Config } from "../../config/config.js";
import { addressHashes } from "../tasks/list.js";

/** The index `recipients_by_phone` holds this many of a number's last digits. */
const TAIL_DIGITS = 7;
const WRAPPING = /^[\s"'“”‘’«»<]+|[\s"'“”‘’«»>.,;:!?。]+$/g;
/** The word for an order in each language of the built-in receipt, and then any word for its number. */
const ORDER_LABEL = /^(order|bestellung|commande|pedido|注文番号)\s*((number|no|nr|id)\b\.?|n[°º])?\s*:?\s*/i;
const EMAIL = /[^\s<>():;,"]+@[^\s<>():;,"]+/g;
const PHONE = /^[+(]*\d[\d\s().\p{Pd}/]*$/u;
const INTERNATIONAL_PREFIX = /^(0011|00|011)/;

export interface Spellings {
  /** For the ids of events, recipients, attempts and providers' messages, in which case matters. */
  ids: string[];
  orderIds: string[];
  addressHashes: Buffer[];
  /** In E.164. Empty when the query is no phone number. */
  phones: string[];
  phoneTail: string;
}

const distinct = (values: string[]): string[] => [...new Set(values)].filter((value) => value !== "");
const digitsOf = (text: string): string => text.replace(/\D/g, "");

function orderIdsOf(text: string): string[] {
  const bare = [text, text.replace(ORDER_LABEL, "")].map((each) => each.replace(/^#+\s*/, ""));
  return distinct(bare.flatMap((each) => [each, each.replace(/\s/g, "")]))
    .flatMap((each) => [each, each.toUpperCase(), each.toLowerCase()])
    .flatMap((each) => [each, `#${each}`]);
}

const ALL_CALLING_CODES = Object.keys(metadata.country_calling_codes);

/** The calling codes of the default region and of the countries that texts may go to. */
function usedCallingCodes({ channels }: Config): string[] {
  const countries = [channels.sms?.defaultRegion ?? [], channels.sms?.allowCountries ?? []].flat();
  return ALL_CALLING_CODES.filter((code) =>
    metadata.country_calling_codes[code]?.some((country) => countries.includes(country)),
  );
}

/** A number without its country is read as each of these countries would read it. All of them give about a hundred. */
function phonesOf(text: string, callingCodes: string[] = ALL_CALLING_CODES): string[] {
  const digits = digitsOf(text);
  if (!PHONE.test(text) || digits.length < TAIL_DIGITS || digits.length > 20) return [];
  const readings = text.includes("+")
    ? [parsePhoneNumberFromString(`+${digits}`)]
    : [
        parsePhoneNumberFromString(`+${digits.replace(INTERNATIONAL_PREFIX, "")}`),
        ...callingCodes.map((defaultCallingCode) => parsePhoneNumberFromString(digits, { defaultCallingCode })),
      ];
  return distinct(readings.flatMap((reading) => (reading?.isPossible() ? reading.number : [])));
}

/** Across tenants, each spelling is looked up once for each tenant, so fewer countries are tried for a phone number. */
export function spellingsOf(query: string, config: Config, { acrossTenants }: { acrossTenants: boolean }): Spellings {
  const unwrapped = query.replace(WRAPPING, "");
  const plain = unwrapped.normalize("NFKC").replace(/\p{Cf}/gu, "");
  const phones = phonesOf(plain.replace(/^tel:\s*/i, ""), acrossTenants ? usedCallingCodes(config) : undefined);
  // In "Name <address>" the name may be an address too, and the real one comes last.
  const written = distinct([query, plain, plain.match(EMAIL)?.at(-1) ?? ""]);
  const hashes = [...written.flatMap((each) => addressHashes(each, config)), ...phones.map(hashAddress)];
  return {
    ids: distinct([query, unwrapped]),
    orderIds: distinct([query, query.replace(/^#+/, ""), unwrapped, ...orderIdsOf(plain)]),
    addressHashes: [...new Map(hashes.map((hash) => [hash.toString("hex"), hash])).values()],
    phones,
    phoneTail: digitsOf(plain).slice(-TAIL_DIGITS),
  };
}

/** Whether a phone number, as a shop wrote it, is the one that is searched for. */
export function isWantedPhone(written: string, { phones, phoneTail }: Spellings, config: Config): boolean {
  // Parsing thousands of phone numbers would be most of the search's time.
  if (phones.length === 0 || !digitsOf(written).endsWith(phoneTail)) return false;
  const normalized = normalizePhone(written, config.channels.sms?.defaultRegion);
  return (normalized.ok ? [normalized.address] : phonesOf(written.trim())).some((phone) => phones.includes(phone));
}
