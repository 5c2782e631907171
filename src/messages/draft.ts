import { hashAddress, type NormalizedAddress } from "../channels/address.js";
import type { Envelope, Objection } from "../channels/channel.js";
import { CHANNEL_RULES, parseAddress } from "../channels/index.js";
import { type Config, isSensitive } from "../config/config.js";
import type { StoredMessage } from "../ledger/store/tasks-table.js";
import { CHANNELS, type Channel } from "../providers/adapter.js";
import type { Profile } from "../recipients/consent.js";
import { isTimeZone } from "../recipients/quiet-hours.js";
import { DEFAULT_CATEGORY } from "../templates/definition.js";
import type { Content } from "../templates/payload.js";
import type { DigestSettings, Template } from "../templates/template.js";
import type { Brand } from "../tenants/tenants.js";
import { copiesFor } from "./copies.js";
import { type EventRecipient, profileOf, type StoredEvent } from "./event-recipients.js";
import { chooseSender } from "./sender.js";

/** The message for one recipient and channel, before it is a task. `draftMessages` fills it in. */
export interface Draft<Of extends EventRecipient = EventRecipient> extends StoredMessage {
  recipient: Of;
  channel: Channel;
  /** Undefined when the recipient has no address. */
  parsedAddress: NormalizedAddress | undefined;
  optedIn: boolean;
  /** The channel on whose outcome it waits. */
  fallbackFor: Channel | undefined;
  /** Set when it waits for a digest. Its own message, a digest of one, only proves that its data can be rendered. */
  digest: DigestSettings | undefined;
  /** Undefined for an unknown brand. */
  brand: Brand | undefined;
  envelope: Envelope | undefined;
  /** Its `content` may go to a provider, and must not be shown to anyone. */
  sensitive: boolean;
  content: Content | undefined;
  segments: number;
  /** Why it has no message that could be sent. */
  refusal: Objection | undefined;
  /** Why it is not sent, although it has been rendered: it is left to the old sender, or has expired. */
  withheld: Objection | undefined;
  /** The end of the quiet hours in which it would leave. */
  quietUntil: number | undefined;
}

export function timeZoneOf(profile: Profile, { owner }: StoredEvent, config: Config): string {
  return profile.timeZone && isTimeZone(profile.timeZone) ? profile.timeZone : (owner?.timeZone ?? config.timeZone);
}

/** A draft with its address and sender, and as yet no message. */
function newDraft<Of extends EventRecipient>(
  recipient: Of,
  channel: Channel,
  category: string,
  config: Config,
): Draft<Of> {
  const rules = CHANNEL_RULES[channel];
  const profile = profileOf(recipient);
  const { event, copy } = recipient;
  const written = (copy ? copy.address : profile[rules.addressField])?.trim();
  const parsedAddress = written ? parseAddress(channel, written, config) : undefined;
  const address = parsedAddress?.ok ? parsedAddress.address : written?.toLowerCase() || null;
  const needsOptIn = !copy && config.channels[channel]?.requireOptIn === true;
  const { brand, ownFrom, envelope, objection } = chooseSender(recipient, channel, category, config);
  const sensitive = isSensitive(config, category);
  return {
    recipient,
    channel,
    category,
    templateRevision: event.content ? null : event.templateRevision,
    address,
    addressHash: address ? hashAddress(address) : null,
    redirected: false,
    parsedAddress,
    timeZone: rules.keepsTimeZone ? timeZoneOf(profile, event, config) : null,
    optedIn: !needsOptIn || profile.optIn?.includes(channel) === true,
    needsStoredOptIn: needsOptIn && !recipient.given?.optIn?.includes(channel),
    fallbackFor: undefined,
    digest: undefined,
    ownFrom,
    brand,
    envelope,
    sensitive,
    content: undefined,
    payload: null,
    payloadHash: null,
    sizeBytes: 0,
    segments: 0,
    refusal: copy && sensitive ? { reason: "sensitive_not_copied" } : objection,
    withheld: undefined,
    quietUntil: undefined,
  };
}

/**
 * A draft for each of a recipient's channels, and never none. In place of a template that is missing or broken, give
 * the objection that says so. `channelsElsewhere` are those that only other processes have: they get a skip, so that
 * nobody's text goes missing without a record.
 */
export function newDrafts<Of extends EventRecipient>(
  recipient: Of,
  template: Template | Objection,
  config: Config,
  channelsElsewhere: readonly Channel[] = [],
): Draft<Of>[] {
  const { event } = recipient;
  const usable = "channels" in template ? template : undefined;
  // A digest needs a task even on a channel that has left the settings, or its events would wait on that one for ever.
  const otherChannels = event.carried ? CHANNELS : channelsElsewhere;
  const configured = CHANNELS.filter((channel) => config.channels[channel] || otherChannels.includes(channel));
  const asked = event.channels ? configured.filter((channel) => event.channels?.includes(channel)) : configured;
  const channels = usable ? asked.filter((channel) => usable.channels.includes(channel)) : asked;

  const drafted = channels.length > 0 ? channels : (event.channels ?? configured);
  const possible = recipient.copy ? drafted.filter((channel) => CHANNEL_RULES[channel].allowsCopies) : drafted;

  return possible.map((channel) => {
    const draft = newDraft(recipient, channel, usable?.category ?? event.category ?? DEFAULT_CATEGORY, config);
    const first = usable && CHANNEL_RULES[channel].fallbackFor(usable);
    if (first && channels.includes(first)) draft.fallbackFor = first;
    if ("reason" in template) draft.refusal = template;
    else if (channels.length === 0) draft.refusal = { reason: "no_channel" };
    else if (!config.channels[channel] && draft.address !== null) draft.refusal = { reason: "channel_not_configured" };
    return draft;
  });
}

/** Adds a draft for each cc and bcc, if one of a recipient's drafts is an email. Their preferences do not apply to it. */
export function withCopies<Of extends EventRecipient>(
  drafts: Draft<Of>[],
  template: Template | Objection,
  config: Config,
  channelsElsewhere?: readonly Channel[],
): Draft<Of>[] {
  const original = drafts.find(({ channel }) => CHANNEL_RULES[channel].allowsCopies);
  if (!original?.recipient.event.email) return drafts;
  const { recipient, address } = original;
  const copies = copiesFor(recipient.event, address).map((copy) => ({ ...recipient, preferences: null, copy }));
  return drafts.concat(copies.flatMap((copy) => newDrafts(copy, template, config, channelsElsewhere)));
}
