import type { Transaction } from "../db/database.js";
import type { Channel } from "../providers/adapter.js";
import { countSoftBounces, type NewSuppression } from "../recipients/suppressions.js";
import type { ChannelPolicy } from "./model/context.js";
import type { Change } from "./store/writer.js";

// A replay may have corrected the address since: a late bounce belongs to the one that the attempt used.
const ADDRESSES_USED = `
  select case when old.task_id is null then t.address else old.address end as address,
    case when old.task_id is null then t.address_hash else old.address_hash end as "addressHash"
  from unnest($1::bigint[], $2::int[]) with ordinality as used (task_id, attempt, n)
  left join counterfoil.tasks t on t.id = used.task_id
  left join lateral (
    select * from counterfoil.superseded_messages
    where task_id = used.task_id and last_attempt >= used.attempt order by version limit 1) old on true
  order by used.n`;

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
  const addresses = await tx.query<{ address: string | null; addressHash: Buffer | null }>(ADDRESSES_USED, [
    found.map(({ task }) => task.id),
    found.map(({ effect }) => effect.attemptNumber),
  ]);

  const suppressions: NewSuppression[] = [];
  for (const [index, { task, effect }] of found.entries()) {
    const { address = null, addressHash } = addresses[index] ?? {};
    if (!addressHash) continue;
    const source = `provider:${task.attempts[effect.attemptNumber - 1]?.provider}`;
    const suppression = {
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
