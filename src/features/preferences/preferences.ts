// What a recipient can see and change through a signed link.

import { hashAddress } from "../../channels/address.js";
import { parseAddress } from "../../channels/index.js";
import { type Config, categoryConfig } from "../../config/config.js";
import type { Queryable } from "../../db/database.js";
import { type RecentTask, readRecentTasks } from "../../ledger/store/people.js";
import type { Channel } from "../../providers/adapter.js";
import { type AddressBlock, findBlocks } from "../../recipients/blocks.js";
import type { Preferences, Profile } from "../../recipients/consent.js";
import { addressTagOf, type LinkTarget } from "../../recipients/links.js";
import { spellingHashes } from "../../recipients/spellings.js";
import { editRecipients, readRecipient, withPreferences } from "../../recipients/store.js";
import { type ChannelAddress, resubscribeAddresses, unsubscribeAddresses } from "../../recipients/unsubscribes.js";
import type { Services } from "../../services.js";

export type LinkSource = "one_click" | "unsubscribe_page" | "preference_page";

export interface Choices {
  /** Only the optional categories, since a link cannot turn off any other. */
  categories: { name: string; label: string; wanted: boolean }[];
  /** `stopped` is by a reply of STOP. Undefined for someone who has never agreed to texts or had one. */
  texts: "on" | "off" | "stopped" | undefined;
  emailIsOff: boolean;
  locale: string | undefined;
  /** The addresses that these choices are about: at most one for each channel. */
  addresses: ChannelAddress[];
}

const REPLIED_STOP = `
  select from counterfoil.active_suppressions
  where address_hash = any($1::bytea[]) and reason = 'opted_out' and source like 'provider:%'`;

function readable(channel: Channel, written: string | null | undefined, config: Config): ChannelAddress | undefined {
  const normalized = parseAddress(channel, written ?? "", config);
  return normalized.ok
    ? { channel, address: normalized.address, addressHash: hashAddress(normalized.address) }
    : undefined;
}

/** The address that the link was sent to. A link that does not say gets the likeliest one. */
function emailOf(
  link: Omit<LinkTarget, "tenant">,
  profile: Profile,
  tasks: RecentTask[],
  config: Config,
): ChannelAddress | undefined {
  const emails = tasks.filter(({ channel, addressHash }) => channel === "email" && addressHash !== null);
  const stored = [profile.email, link.recipientId].flatMap((written) => readable("email", written, config) ?? []);
  const likeliestFirst = [
    ...emails.filter(({ category, rendered }) => rendered && category === link.category),
    ...stored,
    ...emails,
  ];
  const tagged = likeliestFirst.find(({ addressHash }) => addressHash && addressTagOf(addressHash) === link.addressTag);
  return tagged ?? likeliestFirst[0];
}

function phoneOf(profile: Profile, tasks: RecentTask[], config: Config): ChannelAddress | undefined {
  const latest = tasks.find(({ givenPhone, channel, address }) => givenPhone || (channel === "sms" && address));
  const written = latest?.givenPhone ?? profile.phone ?? latest?.address;
  return readable("sms", written, config);
}

/** Leaves out what holds only for one stream or category, and what will pass by itself. */
function stopsEverything({ reason, stream, category }: AddressBlock): boolean {
  return stream === "" && category === "" && reason !== "soft_bounce";
}

/** An opt-in may be stored, or may have come with the latest event that said anything about it. */
function consentToTexts(
  preferences: Preferences,
  profile: Profile,
  tasks: RecentTask[],
  needsNoOptIn: boolean,
): Choices["texts"] {
  if (preferences.sms !== undefined) return preferences.sms ? "on" : "off";
  const optIns = [profile.optIn, tasks.find(({ givenOptIn }) => givenOptIn)?.givenOptIn];
  if (needsNoOptIn || optIns.some((optIn) => optIn?.includes("sms"))) return "on";
  return tasks.some(({ channel, rendered, erased }) => channel === "sms" && rendered && !erased) ? "off" : undefined;
}

/** It is `stopped` only when a reply of START would lift all that stops the texts. */
async function textsTo(db: Queryable, phone: ChannelAddress, blocks: AddressBlock[]): Promise<Choices["texts"]> {
  const stops = blocks.filter(stopsEverything);
  if (stops.length === 0) return "on";
  const replies = await db.query(REPLIED_STOP, [spellingHashes(phone)]);
  return replies.length === stops.length ? "stopped" : "off";
}

export async function readChoices(
  { db, config }: Pick<Services, "db" | "config">,
  link: Omit<LinkTarget, "tenant">,
): Promise<Choices> {
  const { preferences = {}, profile = {} } = (await readRecipient(db, link.recipientId)) ?? {};
  const tasks = await readRecentTasks(db, link.recipientId);
  const email = emailOf(link, profile, tasks, config);
  const phone = config.channels.sms && phoneOf(profile, tasks, config);
  const addresses = [email, phone].filter((address) => address !== undefined);
  const blocks = await findBlocks(db, addresses);
  const blocksOf = (address: ChannelAddress | undefined): AddressBlock[] =>
    (address && blocks.get(addresses.indexOf(address))) ?? [];

  const texts =
    config.channels.sms && consentToTexts(preferences, profile, tasks, !!phone && !config.channels.sms.requireOptIn);
  const left = blocksOf(email ?? phone).map(({ category }) => category);
  return {
    categories: Object.keys(config.categories)
      .filter((name) => categoryConfig(config, name)?.optional)
      .map((name) => ({
        name,
        label:
          categoryConfig(config, name)?.label ?? name.charAt(0).toUpperCase() + name.slice(1).replace(/[_-]/g, " "),
        wanted: preferences.categories?.[name] !== false && !left.includes(name),
      })),
    texts: texts === "on" && phone ? await textsTo(db, phone, blocksOf(phone)) : texts,
    emailIsOff: preferences.email === false || blocksOf(email).some(stopsEverything),
    locale: profile.locale,
    addresses,
  };
}

/** Stores the change under the recipient's id, and under their addresses for any other id that has them. */
export async function choose(
  { db }: Pick<Services, "db">,
  id: string,
  { addresses }: Choices,
  change: Preferences,
  source: LinkSource,
): Promise<void> {
  if (Object.keys(change).length === 0) return;
  await db.transaction(
    async (tx) => {
      await editRecipients(tx, [{ id, edit: withPreferences(change) }], source);
      await resubscribeAddresses(tx, addresses, change);
      await unsubscribeAddresses(tx, id, addresses, change);
    },
    { byIndex: true },
  );
}
