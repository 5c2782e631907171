import type { Objection } from "../channels/channel.js";
import { CHANNEL_RULES } from "../channels/index.js";
import type { Config } from "../config/config.js";
import type { StoredMessage } from "../ledger/store/tasks-table.js";
import { CHANNELS, type Channel } from "../providers/adapter.js";
import { hashAddress, type NormalizedAddress } from "../recipients/address.js";
import type { Profile } from "../recipients/consent.js";
import { isTimeZone } from "../recipients/quiet-hours.js";
import { DEFAULT_CATEGORY } from "../templates/definition.js";
import type { Content } from "../templates/payload.js";
import type { DigestSettings, Template } from "../templates/template.js";
import { type EventRecipient, profileOf } from "./event-recipients.js";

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
  content: Content | undefined;
  segments: number;
  /** Why it has no message that could be sent. */
  refusal: Objection | undefined;
  /** Why it is not sent, although it has been rendered: it is left to the old sender, or has expired. */
  withheld: Objection | undefined;
  /** The end of the quiet hours in which it would leave. */
  quietUntil: number | undefined;
}

export function timeZoneOf(profile: Profile, config: Config): string {
  return profile.timeZone && isTimeZone(profile.timeZone) ? profile.timeZone : config.timeZone;
}

/** A draft with its address, and as yet no decision or message. */
export function newDraft<Of extends EventRecipient>(
  recipient: Of,
  channel: Channel,
  category: string,
  config: Config,
): Draft<Of> {
  const rules = CHANNEL_RULES[channel];
  const profile = profileOf(recipient);
  const written = profile[rules.addressField]?.trim();
  const parsedAddress = written ? rules.parseAddress(written, config) : undefined;
  const address = parsedAddress?.ok ? parsedAddress.address : written?.toLowerCase() || null;
  const needsOptIn = config.channels[channel]?.requireOptIn === true;
  return {
    recipient,
    channel,
    category,
    templateRevision: recipient.event.templateRevision,
    address,
    addressHash: address ? hashAddress(address) : null,
    redirected: false,
    parsedAddress,
    timeZone: rules.keepsTimeZone ? timeZoneOf(profile, config) : null,
    optedIn: !needsOptIn || profile.optIn?.includes(channel) === true,
    needsStoredOptIn: needsOptIn && !recipient.given?.optIn?.includes(channel),
    fallbackFor: undefined,
    digest: undefined,
    content: undefined,
    payload: null,
    payloadHash: null,
    sizeBytes: 0,
    segments: 0,
    refusal: undefined,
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
  const configured = CHANNELS.filter((channel) => config.channels[channel] || channelsElsewhere.includes(channel));
  const asked = event.channels ? configured.filter((channel) => event.channels?.includes(channel)) : configured;
  const channels = usable ? asked.filter((channel) => usable.channels.includes(channel)) : asked;

  return (channels.length > 0 ? channels : (event.channels ?? configured)).map((channel) => {
    const draft = newDraft(recipient, channel, usable?.category ?? DEFAULT_CATEGORY, config);
    const first = usable && CHANNEL_RULES[channel].fallbackFor(usable);
    if (first && channels.includes(first)) draft.fallbackFor = first;
    if ("reason" in template) draft.refusal = template;
    else if (channels.length === 0) draft.refusal = { reason: "no_channel" };
    else if (!config.channels[channel] && draft.address !== null) draft.refusal = { reason: "channel_not_configured" };
    return draft;
  });
}
