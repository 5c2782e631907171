import { normalizeEmail } from "../../channels/email/address.js";
import { CHANNEL_RULES } from "../../channels/index.js";
import { CHANNELS, type Channel } from "../../providers/adapter.js";
import type { Profile } from "../../recipients/consent.js";
import { isTimeZone } from "../../recipients/quiet-hours.js";
import { readLocale } from "../../templates/locale.js";
import { type Addresses, checkAddresses } from "./addresses.js";
import {
  checkStorable,
  headerOf,
  readAddress,
  readCell,
  readChannels,
  readData,
  readFlag,
  readId,
  readWords,
  refuseCell,
} from "./cells.js";
import type { ImportOptions, Source } from "./options.js";
import { attempt, type Entry, refuse, type Warn } from "./problems.js";
import { openTable, type Row, type Schema } from "./table.js";

export interface Person extends Profile {
  id: string;
}

export interface RecipientRecord extends Person {
  optOut?: Channel[];
}

const OWNERS = ["customer", "recipient", "buyer", "contact", "user", "billing"];
const owned = (...names: string[]) => [...names, ...names.flatMap((name) => OWNERS.map((owner) => `${owner} ${name}`))];

export const RECIPIENT_ID_HEADERS = [
  ...["recipient id", "customer id", "customer number", "customer no", "kundennummer"],
  ...["user id?", "contact id?", "subscriber id?", "client id?", "member id?"],
];
export const EMAIL_HEADERS = owned("email", "email address", "mail", "e-mail-adresse", "courriel", "correo");
export const PHONE_HEADERS = [
  ...owned("phone", "phone number", "phone no", "telephone", "telephone number", "tel", "telefon", "teléfono"),
  ...owned("mobile", "mobile number", "mobile phone", "cell", "cell phone", "sms number", "msisdn"),
];

export const PERSON_FIELDS = {
  name: ["name?", ...OWNERS.map((owner) => `${owner} name`), "full name", "display name"],
  firstName: [...owned("first name"), "given name", "forename", "vorname", "prénom"],
  lastName: [...owned("last name"), "family name", "surname", "nachname"],
  email: EMAIL_HEADERS,
  phone: PHONE_HEADERS,
  locale: [...owned("locale", "language"), "lang"],
  timeZone: [...owned("time zone"), "tz"],
  optIn: owned("opt in"),
  smsOptIn: ["opt in sms", "sms consent", "sms opted in", "text opt in"],
  emailOptIn: ["opt in email", "email consent", "email opted in"],
};

const CONSENT_HEADERS =
  /unsub|subscribed|opt(ed)?out|donot(contact|email|text|send)|b(lo|la)cklist|suppress|cleantime|preferences/;

export const CONSENT_BELONGS_ELSEWHERE = {
  headers: CONSENT_HEADERS,
  advice: "may say who must not be written to. Load opt-outs first, with `import recipients` or `import suppressions`.",
};

const AUDIENCE: Schema = {
  fields: { id: RECIPIENT_ID_HEADERS, ...PERSON_FIELDS },
  required: [["id", "email", "phone"]],
  data: true,
  mustNotIgnore: CONSENT_BELONGS_ELSEWHERE,
};

const RECIPIENTS: Schema = {
  ...AUDIENCE,
  fields: {
    ...AUDIENCE.fields,
    emailOptOut: ["opt out email", "email opted out", "do not email"],
    smsOptOut: ["opt out sms", "sms opted out", "do not text"],
  },
  mustNotIgnore: {
    headers: CONSENT_HEADERS,
    advice:
      "may say who must not be written to. If yes in it means no email or SMS at all, receipts included, map it to emailOptOut or smsOptOut with --map.",
  },
};

export const ADDRESS_AS_ID =
  "With no id given, a recipient's address is its id. Preferences stored under another id do not apply to it.";

/** Everything but the id and data. */
export function readContact(row: Row, addresses: Addresses): Omit<Person, "id" | "data"> {
  const name =
    readWords(row, "name") ?? [readWords(row, "firstName", 249), readWords(row, "lastName", 249)].join(" ").trim();
  if (/^#\d+$/.test(name)) refuseCell(row, "name", "looks like an order number; --ignore the column");
  const locale = readCell(row, "locale");
  const timeZone = readCell(row, "timeZone");
  if (timeZone && !isTimeZone(timeZone)) refuseCell(row, "timeZone", "is not a time zone, such as Europe/London");
  return withoutBlanks({
    name: name || undefined,
    ...addresses,
    locale: locale && (readLocale(locale) ?? refuseCell(row, "locale", "is not a language tag, such as de or en-GB")),
    timeZone,
    optIn: readOptIn(row),
  });
}

/** The addresses of a row that sends a message. See `checkAddresses`. */
export function readAddressesToSend(row: Row, options: ImportOptions, warn: Warn): Addresses {
  const canSend = (channel: Channel): boolean =>
    (readChannels(row, "channels")?.includes(channel) ?? true) &&
    (!CHANNEL_RULES[channel].defaults.requireOptIn || (readOptIn(row)?.includes(channel) ?? false));
  const where = (field: string): string => headerOf(row, field);
  return checkAddresses(
    { email: readCell(row, "email"), phone: readCell(row, "phone"), canSend, where },
    options,
    warn,
  );
}

/** The id of someone for whom the file gives none. */
export function addressAsId({ email, phone }: Addresses): string | undefined {
  return email && normalizeEmail(email).ok ? email : phone;
}

export function openRecipients(path: string, options: ImportOptions): Promise<Source<RecipientRecord>> {
  return openPeople<RecipientRecord>(path, RECIPIENTS, options, (row) => {
    const entry = attempt(row.line, () => {
      if (row.problem) refuse(row.problem);
      const email = readAddress(row, "email", "email", options.region);
      const phone = readAddress(row, "phone", "sms", options.region);
      return { ...readPerson(row, { email, phone }), ...readOptOut(row) };
    });
    if ("record" in entry || row.problem) return [entry];
    // A mistyped number must not leave someone who has opted out open to messages until the row is put right.
    const rescued = attempt(row.line, () => {
      const id = row.layout.byField.id ? readId(row, "id") : readAddress(row, "email", "email", undefined);
      checkStorable(id);
      return { id: id ?? refuse("has no id"), ...readOptOut(row) };
    });
    return "record" in rescued && rescued.record.optOut ? [entry, rescued] : [entry];
  });
}

export function openAudience(path: string, options: ImportOptions): Promise<Source<Person>> {
  return openPeople(path, AUDIENCE, options, (row) => [
    attempt(row.line, (warn) => {
      if (row.problem) refuse(row.problem);
      return readPerson(row, readAddressesToSend(row, options, warn));
    }),
  ]);
}

export function withoutBlanks<T extends object>(object: T): T {
  const kept: Partial<T> = {};
  for (const key in object) if (object[key] !== undefined) kept[key] = object[key];
  return kept as T;
}

async function openPeople<T>(
  path: string,
  schema: Schema,
  options: ImportOptions,
  convert: (row: Row) => Entry<T>[],
): Promise<Source<T>> {
  const table = await openTable(path, schema, options);
  const notes = new Set<string>();
  return {
    table,
    notes,
    async *entries(onProgress) {
      for await (const row of table.rows(onProgress)) {
        for (const entry of convert(row)) {
          if ("record" in entry && !row.layout.byField.id) notes.add(ADDRESS_AS_ID);
          yield entry;
        }
      }
    },
  };
}

function readPerson(row: Row, addresses: Addresses): Person {
  const contact = readContact(row, addresses);
  const hasIds = row.layout.byField.id !== undefined;
  const id = hasIds ? readId(row, "id") : addressAsId(addresses);
  if (id === undefined) refuse(hasIds ? "has no id" : "has no id, email address or phone number");
  const data = readData(row);
  if (data && Buffer.byteLength(JSON.stringify(data)) > 16_384) refuse("has more than 16 KB of data");
  const person = data ? { id, ...contact, data } : { id, ...contact };
  checkStorable(person);
  return person;
}

function readOptOut(row: Row): Pick<RecipientRecord, "optOut"> {
  const optOut = CHANNELS.filter((channel) => readFlag(row, `${channel}OptOut`));
  return optOut.length > 0 ? { optOut } : {};
}

function readOptIn(row: Row): Channel[] | undefined {
  if (/^(true|false|yes|no|y|n|0|1)$/i.test(row.values.optIn ?? "")) {
    refuseCell(row, "optIn", "does not say which channel; map the column to smsOptIn or emailOptIn with --map");
  }
  const listed = readChannels(row, "optIn");
  const flags = { email: readFlag(row, "emailOptIn"), sms: readFlag(row, "smsOptIn") };
  if (!listed && flags.email === undefined && flags.sms === undefined) return undefined;
  return CHANNELS.filter((channel) => flags[channel] ?? listed?.includes(channel));
}
