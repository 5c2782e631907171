import { hashAddress } from "../../channels/address.js";
import { CHANNEL_RULES } from "../../channels/index.js";
import { ALL_TENANTS, type Transaction } from "../../db/database.js";
import { storableText } from "../../db/text.js";
import type { AddressNotice } from "../../providers/adapter.js";
import { CHOSEN_REASONS, type NewSuppression } from "../../recipients/suppressions.js";
import type { Services } from "../../services.js";

const MAX_NAME_LENGTH = 200;
const MAX_ADDRESS_LENGTH = 500;

const RECORD_NOTICE = `
  insert into counterfoil.address_notices (provider, notice_id, address_hash, channel, action, reason, at)
  values ($1, $2, $3, $4, $5, $6, counterfoil.now()) on conflict do nothing returning id`;

/**
 * A person's own choice is kept even when we cannot read the address, as it was written, so that it can be listed.
 * Any other notice about such an address gives nothing, because we could never send to it.
 */
export function suppressionOf(
  { config, log }: Pick<Services, "config" | "log">,
  provider: string,
  notice: AddressNotice,
): NewSuppression | undefined {
  const { channel, reason } = notice;
  const parsed = CHANNEL_RULES[channel].normalizeReportedAddress(notice.address, config.channels.sms?.defaultRegion);
  if (!parsed.ok) {
    if (!CHOSEN_REASONS.includes(reason)) return undefined;
    log.warn({ provider, channel, reason }, "A provider's notice has an address that cannot be read; kept as written");
  }
  const address = parsed.ok ? parsed.address : storableText(notice.address.trim().toLowerCase(), MAX_ADDRESS_LENGTH);
  const stream = storableText(notice.stream ?? "", MAX_NAME_LENGTH);
  const sender = notice.sender && storableText(notice.sender, MAX_NAME_LENGTH);
  return {
    tenant: ALL_TENANTS,
    sender,
    channel,
    address,
    addressHash: hashAddress(address),
    reason,
    stream,
    source: `provider:${provider}`,
  };
}

/** In order, and each once, so that a repeated STOP cannot undo a later START. */
export async function applyNotices(
  services: Pick<Services, "suppressions" | "config" | "log">,
  tx: Transaction,
  provider: string,
  notices: AddressNotice[],
): Promise<void> {
  for (const notice of notices) {
    const suppression = suppressionOf(services, provider, notice);
    if (!suppression) continue;
    const { addressHash, channel, reason } = suppression;
    const noticeId = notice.noticeId && storableText(notice.noticeId, MAX_NAME_LENGTH);
    const recorded = await tx.query(RECORD_NOTICE, [provider, noticeId, addressHash, channel, notice.action, reason]);
    if (recorded.length === 0) continue;
    if (notice.action === "suppress") await services.suppressions.add(tx, [suppression]);
    else await services.suppressions.lift(tx, suppression);
  }
}
