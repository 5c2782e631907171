import { domainToASCII } from "node:url";
import { isSupportedCountry, ParseError, type PhoneNumber, parsePhoneNumberWithError } from "libphonenumber-js";
import metadata from "libphonenumber-js/min/metadata";
import { sha256 } from "../sha256.js";

/** A `problem` never repeats the address, so it is safe to log. `country` is a phone number's ISO 3166 code. */
export type NormalizedAddress = { ok: true; address: string; country?: string } | { ok: false; problem: string };

const LONGEST_INPUT = 1000;
/** Zero-width and text-direction marks, which come along when an address is copied from a contacts app. */
const INVISIBLE = /[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;

const MAILBOX = /^[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*$/;
const DOMAIN = /^([a-z\d]([a-z\d-]{0,61}[a-z\d])?\.)+[a-z][a-z\d-]{0,61}[a-z\d]$/;
const INTERNATIONAL_DOMAIN = /^[a-z\d.\P{ASCII}-]+$/u;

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

export function normalizeAddress(channel: "email" | "sms", raw: string, defaultRegion?: string): NormalizedAddress {
  return channel === "email" ? normalizeEmail(raw) : normalizePhone(raw, defaultRegion);
}

export function hashAddress(address: string): Buffer {
  return sha256(address);
}

/** One bare address in lower-case ASCII, which no mail library or provider can read as anything else. */
export function normalizeEmail(raw: string): NormalizedAddress {
  const refuse = (cause: string): NormalizedAddress => ({ ok: false, problem: `the email address ${cause}` });
  if (raw.length > LONGEST_INPUT) return refuse("is too long");
  const text = raw.replace(INVISIBLE, "").trim();
  if (text === "") return refuse("is empty");
  if (/[\s\p{Cc}"(),:;<>]/u.test(text)) {
    if (/\p{Cc}/u.test(text)) return refuse("contains a line break or another control character");
    if (/["()<>]/.test(text)) return refuse("has a name, quotes or brackets; give the bare address");
    if (/[,;]/.test(text)) return refuse("contains a comma or semicolon; give one address");
    return refuse(text.includes(":") ? "contains a colon" : "contains a space");
  }

  const at = text.indexOf("@");
  if (at === -1) return refuse("has no @");
  if (at !== text.lastIndexOf("@")) return refuse("has more than one @");
  const mailbox = text.slice(0, at);
  if (mailbox === "") return refuse("has nothing before the @");
  if (/\P{ASCII}/u.test(mailbox)) return refuse("has a character outside ASCII before the @");
  // Some mail software decodes =?charset?…?= even here, into a different address.
  if (!MAILBOX.test(mailbox) || mailbox.includes("=?")) return refuse("has a misplaced dot or symbol before the @");

  let domain = text.slice(at + 1).toLowerCase();
  if (!DOMAIN.test(domain)) {
    domain = INTERNATIONAL_DOMAIN.test(domain) ? domainToASCII(domain) : "";
    if (!DOMAIN.test(domain)) return refuse("has no valid domain after the @");
  }
  const address = `${mailbox.toLowerCase()}@${domain}`;
  return mailbox.length > 64 || address.length > 254 ? refuse("is too long") : { ok: true, address };
}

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
