import type { Config } from "../config/config.js";
import { CHANNELS, type Channel } from "../providers/adapter.js";
import { hashAddress, normalizeAddress } from "../recipients/address.js";
import { consentRefusal, type Profile } from "../recipients/consent.js";
import { isTimeZone } from "../recipients/quiet-hours.js";
import { DEFAULT_CATEGORY } from "../templates/definition.js";
import type { Template } from "../templates/template.js";
import type { Draft } from "./draft.js";
import { type EventRecipient, profileOf } from "./event-recipients.js";

/** A template that is missing, or no longer compiles, is the refusal that it causes. */
export type TemplateOrRefusal = Template | NonNullable<Draft["refusal"]>;

export function timeZoneOf(profile: Profile, config: Config): string {
  return profile.timeZone && isTimeZone(profile.timeZone) ? profile.timeZone : config.timeZone;
}

function draftFor<Of extends EventRecipient>(
  recipient: Of,
  channel: Channel,
  category: string,
  config: Config,
): Draft<Of> {
  const profile = profileOf(recipient);
  const written = (channel === "email" ? profile.email : profile.phone)?.trim();
  const normalized = written ? normalizeAddress(channel, written, config.channels.sms?.defaultRegion) : undefined;
  const address = normalized?.ok ? normalized.address : (written?.toLowerCase() ?? "");
  const needsOptIn = config.channels[channel]?.requireOptIn === true;
  const optedIn = !needsOptIn || profile.optIn?.includes(channel) === true;
  const unwanted = consentRefusal({ channel, category, preferences: recipient.preferences, optedIn });

  let refusal: Draft["refusal"];
  if (!normalized) refusal = { reason: "no_address" };
  else if (unwanted) refusal = { reason: unwanted };
  else if (!normalized.ok) refusal = { reason: "invalid_address", detail: normalized.problem };
  return {
    recipient,
    channel,
    category,
    templateRevision: recipient.event.templateRevision,
    address: address || null,
    addressHash: address ? hashAddress(address) : null,
    country: normalized?.ok ? normalized.country : undefined,
    timeZone: channel === "sms" ? timeZoneOf(profile, config) : null,
    needsStoredOptIn: needsOptIn && !recipient.given?.optIn?.includes(channel),
    isFallback: false,
    content: undefined,
    payload: null,
    payloadHash: null,
    sizeBytes: 0,
    segments: 0,
    refusal,
  };
}

/**
 * A draft for each of a recipient's channels, and never none, judged on address and consent. `channelsElsewhere` are
 * those that only other processes have: they get a skip, so that nobody's text goes missing without a record.
 */
export function screen<Of extends EventRecipient>(
  recipient: Of,
  template: TemplateOrRefusal,
  config: Config,
  channelsElsewhere: readonly Channel[] = [],
): Draft<Of>[] {
  const { event } = recipient;
  const usable = "channels" in template ? template : undefined;
  const configured = CHANNELS.filter((channel) => config.channels[channel] || channelsElsewhere.includes(channel));
  const asked = event.channels ? configured.filter((channel) => event.channels?.includes(channel)) : configured;
  const channels = usable ? asked.filter((channel) => usable.channels.includes(channel)) : asked;

  let refusal: Draft["refusal"];
  if (recipient.given === null || event.data === null) refusal = { reason: "erased" };
  else if (event.cancelled) refusal = { reason: event.cancelled };
  else if ("reason" in template) refusal = template;
  else if (channels.length === 0) refusal = { reason: "no_channel" };

  return (channels.length > 0 ? channels : (event.channels ?? configured)).map((channel) => {
    const draft = draftFor(recipient, channel, usable?.category ?? DEFAULT_CATEGORY, config);
    draft.isFallback = channel === "sms" && usable?.smsIsFallback === true && channels.includes("email");
    const isMissing = !config.channels[channel] && draft.address !== null;
    draft.refusal = refusal ?? (isMissing ? { reason: "channel_not_configured" } : draft.refusal);
    return draft;
  });
}
