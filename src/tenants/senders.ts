import type { SenderSettings } from "../channels/channel.js";
import { CHANNEL_RULES } from "../channels/index.js";
import type { Channel } from "../providers/adapter.js";
import type { Tenant } from "./tenants.js";

/**
 * Whether a tenant may send as the `from` of an event, or as the `from` or `smsFrom` of a brand. Only what the
 * installation's admin gave counts: the tenant's `senderDomains`, a sender that the admin stored in one of its brands
 * and, for the default tenant, the settings. So a domain that is taken away also stops the brands that use it.
 */
export function maySendAs(settings: SenderSettings, tenant: Tenant, channel: Channel, from: string): boolean {
  const rules = CHANNEL_RULES[channel];
  const grant = rules.grantNeededFor(from);
  return grant !== undefined && rules.isGranted(grant, tenant, settings);
}
