import { channelOfAddress } from "../../channels/address.js";
import { CHANNEL_RULES, parseAddress } from "../../channels/index.js";
import { UsageError } from "../../cli/common/output.js";
import type { Config } from "../../config/config.js";
import { isAllowed } from "../../policy/guard.js";
import type { Channel, SenderToCheck } from "../../providers/adapter.js";
import type { CheckWishes } from "./check.js";

function channelOf(config: Config, flag: string, value: string): Channel {
  const channel = channelOfAddress(value);
  if (config.channels[channel]) return channel;
  const kind = channel === "email" ? "an email address" : "not an email address";
  throw new UsageError(`${flag} ${value} is ${kind}, and the configuration has no ${channel} channel`);
}

function readSender(config: Config, from: string): SenderToCheck {
  const channel = channelOf(config, "--from", from);
  const { error } = CHANNEL_RULES[channel].senderSchema.safeParse(from);
  if (error) throw new UsageError(`--from ${error.issues[0]?.message}`);
  return { channel, from };
}

/** Reads `--from` and `--to`. A test message keeps to the guard and to the allowed countries, as any other does. */
export function readWishes(config: Config, { from = [], to = [] }: { from?: string[]; to?: string[] }): CheckWishes {
  const wishes: CheckWishes = { extraSenders: from.map((sender) => readSender(config, sender)), to: {} };
  for (const written of to) {
    const channel = channelOf(config, "--to", written);
    if (wishes.to[channel]) throw new UsageError("--to takes at most one email address and one phone number");
    const parsed = parseAddress(channel, written, config);
    if (!parsed.ok) throw new UsageError(`--to ${written} cannot be used: ${parsed.problem}`);
    if (CHANNEL_RULES[channel].countryObjection(parsed.country, config)) {
      throw new UsageError(`--to ${written} is in a country that channels.sms.allowCountries does not have`);
    }
    if (config.guard && !isAllowed(config.guard, channel, parsed.address)) {
      throw new UsageError(`--to ${written} is not on the guard's allow-list`);
    }
    wishes.to[channel] = parsed.address;
  }
  return wishes;
}
