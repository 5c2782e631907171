// Whom a message is from: its event says, or else its brand, or else the settings.
import type { Objection, OwnSender } from "../channels/channel.js";
import { CHANNEL_RULES } from "../channels/index.js";
import { type Config, configuredSender } from "../config/config.js";
import type { Channel } from "../providers/adapter.js";
import { readMailbox } from "../providers/email.js";
import { effectiveBrand } from "../tenants/brands.js";
import { maySendAs } from "../tenants/senders.js";
import type { Brand, Tenant } from "../tenants/tenants.js";
import type { EventRecipient } from "./event-recipients.js";

export interface ChosenSender extends OwnSender {
  /** Undefined for an unknown brand. */
  brand: Brand | undefined;
  objection: Objection | undefined;
}

/** Why the tenant may not send as this From or number, if it may not. */
export function senderObjection(config: Config, tenant: Tenant, channel: Channel, from: string): Objection | undefined {
  if (maySendAs(config, tenant, channel, from)) return undefined;
  const grant = CHANNEL_RULES[channel].grantNeededFor(from);
  const detail = grant ? `The tenant ${tenant.id} may not send from ${grant}` : "The sender is not one address";
  return { reason: "sender_not_allowed", detail };
}

export function chooseSender(
  recipient: EventRecipient,
  channel: Channel,
  category: string,
  config: Config,
): ChosenSender {
  const { owner, brand: brandId } = recipient.event;
  const brand = owner && effectiveBrand(config, owner, brandId);
  if (!owner || !brand) {
    // Only a tenant that is being erased cannot be read.
    const objection: Objection = owner
      ? { reason: "unknown_brand", detail: `No brand has the id ${brandId}` }
      : { reason: "erased" };
    return { brand: undefined, ownFrom: null, envelope: undefined, objection };
  }
  const configured = configuredSender(config, channel, category);
  const { ownFrom, envelope } = CHANNEL_RULES[channel].ownSender(recipient.event, brand, configured);
  let objection = ownFrom === null ? undefined : senderObjection(config, owner, channel, ownFrom);
  if (envelope?.replyTo !== undefined && !readMailbox(envelope.replyTo)) objection ??= { reason: "invalid_reply_to" };
  // A sender that was refused is not stored, so that nothing can send as it later by mistake.
  return { brand, ownFrom: objection ? null : ownFrom, envelope, objection };
}
