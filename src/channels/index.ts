import type { Config } from "../config/config.js";
import type { Channel } from "../providers/adapter.js";
import type { NormalizedAddress } from "./address.js";
import type { ChannelRules } from "./channel.js";
import { email } from "./email/index.js";
import { sms } from "./sms/index.js";

export const CHANNEL_RULES: Record<Channel, ChannelRules> = { email, sms };

/** Reads an address as the installation does: a number with no country code is in its default region. */
export function parseAddress(channel: Channel, written: string, config: Pick<Config, "channels">): NormalizedAddress {
  return CHANNEL_RULES[channel].normalizeAddress(written, config.channels.sms?.defaultRegion);
}
