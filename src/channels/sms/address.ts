import { isSupportedCountry, ParseError, type PhoneNumber, parsePhoneNumberWithError } from "libphonenumber-js";
import metadata from "libphonenumber-js/min/metadata";
import { INVISIBLE, LONGEST_INPUT, type NormalizedAddress } from "../address.js";

const LONG_E164 = /^\+[1-9]\d{10,14}$/;
const SCIENTIFIC = /^\+?\d+([.,]\d+)?e[+-]?\d+$/i;
const DECIMAL = /^\+?\d{8,}[.,]00?$/;
/** Mexico dropped the 1 before its mobile numbers in 2019, but networks and address books still write it. */
const OLD_MEXICAN_MOBILE = /^\+521(\d{10})$/;
const CACHED_RANGES = 50_000;
const PHONE_PROBLEMS: Record<string, string> = {
  INVALID_COUNTRY: "has an unknown country code",
  TOO_SHORT: "is too short",
  TOO_LONG: "is too long",
};

/** The country of each range of numbers that has parsed as valid E.164. */
const rangeCountries = new Map<string, string>();

/** E.164. A number need only be possible: lists of assigned ranges go stale, and the provider has the last word. */
export function normalizePhone(raw: string, defaultRegion?: string): NormalizedAddress {
  if (!LONG_E164.test(raw)) return parsePhone(raw, defaultRegion);
  const range = rangeOf(raw);
  const country = rangeCountries.get(range);
  if (country) return { ok: true, address: raw, country };

  const parsed = parsePhone(raw, undefined);
  if (parsed.ok && parsed.address === raw && parsed.country) {
    if (rangeCountries.size === CACHED_RANGES) rangeCountries.clear();
    rangeCountries.set(range, parsed.country);
  }
  return parsed;
}

/** Providers give a number in its international form, but not all of them write the plus. */
export function normalizeReportedPhone(raw: string, defaultRegion?: string): NormalizedAddress {
  const asWritten = normalizePhone(raw, defaultRegion);
  return asWritten.ok ? asWritten : normalizePhone(`+${raw.trim()}`);
}

/** The digits that decide a number's country, and its length. In North America, outside 5xx, few of them do. */
function rangeOf(e164: string): string {
  const deciding = e164[1] === "1" && e164[2] !== "5" ? 6 : -4;
  return `${e164.slice(0, deciding)}/${e164.length}`;
}

function parsePhone(raw: string, defaultRegion: string | undefined): NormalizedAddress {
  const refuse = (cause: string): NormalizedAddress => ({ ok: false, problem: `the phone number ${cause}` });
  if (raw.length > LONGEST_INPUT) return refuse("is too long");
  const text = raw.replace(INVISIBLE, "").normalize("NFKC").trim().replace(/^\(\+/, "+(");
  if (text === "") return refuse("is empty");
  if (SCIENTIFIC.test(text)) {
    return refuse("is in scientific notation, so a spreadsheet has dropped digits; format the column as text");
  }
  if (DECIMAL.test(text)) return refuse("was saved as a decimal number; format the column as text");
  if (/[\p{L}#,;~]/u.test(text)) return refuse("contains letters, an extension or a second number");
  const region = defaultRegion?.toUpperCase() ?? "";
  const defaultCountry = isSupportedCountry(region) ? region : undefined;
  if (!defaultCountry && !text.startsWith("+")) {
    return refuse("does not start with + and a country code, and no known default region is set");
  }

  let number: PhoneNumber;
  try {
    number = parsePhoneNumberWithError(text, { defaultCountry, extract: false });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    return refuse(PHONE_PROBLEMS[error.message] ?? "is not a number");
  }
  if (OLD_MEXICAN_MOBILE.test(number.number)) {
    return parsePhone(number.number.replace(OLD_MEXICAN_MOBILE, "+52$1"), undefined);
  }
  if (!number.isPossible() || number.number.length > 16)
    return refuse("has the wrong number of digits for its country");
  // An unassigned number under a shared calling code goes to that code's main country.
  const country = number.country ?? metadata.country_calling_codes[number.countryCallingCode]?.[0];
  return country ? { ok: true, address: number.number, country } : { ok: true, address: number.number };
}
