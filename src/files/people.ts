import type { Channel } from "../providers/adapter.js";
import type { Profile } from "../recipients/consent.js";
import { isTimeZone } from "../recipients/quiet-hours.js";
import { readLocale } from "../templates/locale.js";
import {
  checkStorable,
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
import { attempt, refuse } from "./problems.js";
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
  /unsub|subscribed|opt(ed)?out|donot(contact|email|text|send)|b(lo|la)cklist|suppress|preferences/;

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
export function readContact(row: Row, region: string | undefined): Omit<Person, "id" | "data"> {
  const name =
    readWords(row, "name") ?? [readWords(row, "firstName", 249), readWords(row, "lastName", 249)].join(" ").trim();
  if (/^#\d+$/.test(name)) refuseCell(row, "name", "looks like an order number; name the columns with --map");
  const locale = readCell(row, "locale");
  const timeZone = readCell(row, "timeZone");
  if (timeZone && !isTimeZone(timeZone)) refuseCell(row, "timeZone", "is not a time zone, such as Europe/London");
  return withoutBlanks({
    name: name || undefined,
    email: readAddress(row, "email", "email", region),
    phone: readAddress(row, "phone", "sms", region),
    locale: locale && (readLocale(locale) ?? refuseCell(row, "locale", "is not a language tag, such as de or en-GB")),
    timeZone,
    optIn: readOptIn(row),
  });
}

export function openRecipients(path: string, options: ImportOptions): Promise<Source<RecipientRecord>> {
  return openPeople(path, RECIPIENTS, options, (row, person) => {
    const optOut = (["email", "sms"] as const).filter((channel) => readFlag(row, `${channel}OptOut`));
    return optOut.length > 0 ? { ...person, optOut } : person;
  });
}

export function openAudience(path: string, options: ImportOptions): Promise<Source<Person>> {
  return openPeople(path, AUDIENCE, options, (_, person) => person);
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
  finish: (row: Row, person: Person) => T,
): Promise<Source<T>> {
  const table = await openTable(path, schema, options);
  const notes = new Set<string>();
  const convert = (row: Row): T => {
    if (row.problem) refuse(row.problem);
    const contact = readContact(row, options.region);
    const hasIds = row.layout.byField.id !== undefined;
    const id = hasIds ? readId(row, "id") : (contact.email ?? contact.phone);
    if (id === undefined) refuse(hasIds ? "has no id" : "has no id, email address or phone number");
    if (!hasIds) notes.add(ADDRESS_AS_ID);
    const data = readData(row);
    if (data && Buffer.byteLength(JSON.stringify(data)) > 16_384) refuse("has more than 16 KB of data");
    const person = data ? { id, ...contact, data } : { id, ...contact };
    checkStorable(person);
    return finish(row, person);
  };
  return {
    table,
    notes,
    async *entries(onProgress) {
      for await (const row of table.rows(onProgress)) yield attempt(row.line, () => convert(row));
    },
  };
}

function readOptIn(row: Row): Channel[] | undefined {
  if (/^(true|false|yes|no|y|n|0|1)$/i.test(row.values.optIn ?? "")) {
    refuseCell(row, "optIn", "does not say which channel; map the column to smsOptIn or emailOptIn with --map");
  }
  const listed = readChannels(row, "optIn");
  const flags = { email: readFlag(row, "emailOptIn"), sms: readFlag(row, "smsOptIn") };
  if (!listed && flags.email === undefined && flags.sms === undefined) return undefined;
  return (["email", "sms"] as const).filter((channel) => flags[channel] ?? listed?.includes(channel));
}
