import type { Guard } from "../config/guard.js";
import type { Channel } from "../providers/adapter.js";

/** A domain allows no subdomain of it. The address that others are redirected to is allowed without being listed. */
export function isAllowed({ allow, redirect }: Guard, channel: Channel, address: string): boolean {
  if (address === redirect[channel]) return true;
  return allow.some((entry) => (entry.startsWith("@") ? address.endsWith(entry) : address === entry));
}
