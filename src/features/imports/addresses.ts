import { CHANNEL_RULES } from "../../channels/index.js";
import { CHANNELS, type Channel } from "../../providers/adapter.js";
import { checkAddress } from "./cells.js";
import type { ImportOptions } from "./options.js";
import { attempt, refuse, type Warn } from "./problems.js";

export interface Addresses {
  email?: string;
  phone?: string;
}

export interface WrittenAddresses extends Addresses {
  /** Whether a message could go by a channel, given a good address. */
  canSend(channel: Channel): boolean;
  /** Names an address's place in the file. */
  where(field: keyof Addresses): string;
}

const LONGEST_ADDRESS = 500;

/**
 * Normalises the addresses of someone who is about to be written to. One bad address does not hold back a message that
 * can go to the other: it is passed on as written, so that its task fails with a reason, as it would over HTTP. When
 * nothing could be sent the row is refused instead, which keeps its id free for the corrected row.
 */
export function checkAddresses(
  written: WrittenAddresses,
  { region, serverRegion }: Pick<ImportOptions, "region" | "serverRegion">,
  warn: Warn,
): Addresses {
  const checked = CHANNELS.flatMap((channel) => {
    const field = CHANNEL_RULES[channel].addressField;
    const text = written[field];
    if (!text) return [];
    return [
      { field, channel, text, ...attempt(0, () => checkAddress(text, channel, region, () => written.where(field))) },
    ];
  });
  const isReachable = checked.some((address) => "record" in address && written.canSend(address.channel));
  const addresses: Addresses = {};
  for (const address of checked) {
    const { field, channel, text } = address;
    if ("record" in address) {
      addresses[field] = address.record;
      continue;
    }
    if (!isReachable) refuse(address.problem);
    warn(`${address.problem}, so no ${CHANNEL_RULES[channel].nouns.message} goes to it`);
    // A bad address is passed on only if the server will refuse it too. A number that is invalid in the file's region
    // may be valid in the server's, and would then reach a stranger.
    const failsOnServer = !CHANNEL_RULES[channel].normalizeAddress(text, serverRegion).ok;
    if (failsOnServer && text.length <= LONGEST_ADDRESS) addresses[field] = text;
  }
  return addresses;
}
