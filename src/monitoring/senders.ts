import { channelOfAddress } from "../channels/address.js";
import type { Config } from "../config/config.js";
import type { Queryable } from "../db/database.js";
import { type Dated, iso } from "../http/common/schemas.js";
import { hasHeldTasks } from "../ledger/store/held-tasks.js";
import { isSameSender, type Sender, sendersOf } from "../provider-state/senders.js";
import type { HeldSender } from "./schema.js";

type Row = Dated<Omit<HeldSender, "channel">, "since" | "probeAt"> & { provider: string; isInUse: boolean };

const READ_HELD = `
  select provider, from_address as "from", nullif(stream, '') as stream, held_since as since,
    fault_reason as reason, fault_code as code, probe_at as "probeAt",
    ${hasHeldTasks("from_address")} or from_address in (
      select unnest(array[fields ->> 'from', fields ->> 'smsFrom']) from counterfoil.all_brands) is true as "isInUse"
  from counterfoil.senders where held_since is not null order by held_since`;

/** By provider. A sender that no setting, brand or waiting task names holds nothing up, and is left out. */
export async function readHeldSenders(db: Queryable, config: Config): Promise<Map<string, HeldSender[]>> {
  const held = new Map<string, HeldSender[]>();
  for (const { provider, isInUse, ...row } of await db.query<Row>(READ_HELD)) {
    const channel = channelOfAddress(row.from);
    if (!config.channels[channel] || !Object.hasOwn(config.providers, provider)) continue;
    if (!isInUse && !sendersOf(config, channel).some((sender) => isSameSender(sender, row))) continue;
    const senders = held.get(provider) ?? [];
    senders.push({ ...row, channel, since: iso(row.since), probeAt: iso(row.probeAt) });
    held.set(provider, senders);
  }
  return held;
}

export function describeHold(provider: string, { from, stream }: Sender): string {
  return `${provider} refuses the sender ${from}${stream ? ` on the stream ${stream}` : ""}`;
}
