import { CHANNEL_RULES } from "../../channels/index.js";
import { CHANNELS } from "../../providers/adapter.js";

/** An SQL expression: the name of the recipient's field that holds the address, for the channel in this column. */
export function addressFieldOf(channelColumn: string): string {
  const cases = CHANNELS.map((channel) => `when '${channel}' then '${CHANNEL_RULES[channel].addressField}'`);
  return `case ${channelColumn} ${cases.join(" ")} end`;
}
