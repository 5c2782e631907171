import type { Transaction } from "../db/database.js";
import type { Channel } from "../providers/adapter.js";
import { countSoftBounces, type NewSuppression } from "../recipients/suppressions.js";
import type { ChannelPolicy } from "./model/context.js";
import { readAddressesOfAttempts } from "./store/sent-messages.js";
import type { Change } from "./store/writer.js";

/** The suppressions that these changes call for. Soft bounces are counted on the way. */
export async function suppressionsCausedBy(
  tx: Transaction,
  changes: Change[],
  policies: Record<Channel, ChannelPolicy>,
): Promise<NewSuppression[]> {
  const found = changes
    .filter(({ decisions }) => decisions.some(({ effect }) => effect))
    .flatMap(({ decisions }) => decisions.flatMap(({ task, effect }) => (effect ? [{ task, effect }] : [])));
  if (found.length === 0) return [];
  const addresses = await readAddressesOfAttempts(
    tx,
    found.map(({ task, effect }) => ({ taskId: task.id, attemptNumber: effect.attemptNumber })),
  );

  const suppressions: NewSuppression[] = [];
  for (const [index, { task, effect }] of found.entries()) {
    const { address = null, addressHash } = addresses[index] ?? {};
    if (!addressHash) continue;
    const source = `provider:${task.attempts[effect.attemptNumber - 1]?.provider}`;
    const suppression = {
      tenant: task.tenant,
      sender: task.attempts[effect.attemptNumber - 1]?.from ?? undefined,
      channel: task.channel,
      address,
      addressHash,
      reason: effect.kind,
      stream: effect.stream,
      source,
    };
    if (effect.kind !== "soft_bounce") {
      suppressions.push(suppression);
      continue;
    }
    const { limit, suppressFor } = policies[task.channel].softBounces;
    if ((await countSoftBounces(tx, addressHash, effect.attemptId, limit.windowMs)) >= limit.count) {
      suppressions.push({ ...suppression, expiresAt: tx.now + suppressFor });
    }
  }
  return suppressions;
}
