import { type Config, configuredChannels } from "../config/config.js";
import type { Queryable } from "../db/database.js";
import { type Dated, iso } from "../http/shared/schemas.js";
import { isSameSender, type Sender, sendersOf } from "../provider-state/senders.js";
import type { HeldSender } from "./schema.js";

type Row = Dated<Omit<HeldSender, "channel">, "since" | "probeAt"> & { provider: string };

const READ_HELD = `
  select provider, from_address as "from", nullif(stream, '') as stream, held_since as since,
    fault_reason as reason, fault_code as code, probe_at as "probeAt"
  from counterfoil.senders where held_since is not null order by held_since`;

/** By provider. A sender that has left the configuration holds nothing up, and is left out. */
export async function readHeldSenders(db: Queryable, config: Config): Promise<Map<string, HeldSender[]>> {
  const held = new Map<string, HeldSender[]>();
  for (const { provider, ...row } of await db.query<Row>(READ_HELD)) {
    const channel = configuredChannels(config).find(
      (each) =>
        config.channels[each]?.providers.includes(provider) &&
        sendersOf(config, each).some((sender) => isSameSender(sender, row)),
    );
    if (!channel) continue;
    const sender = { ...row, channel, since: iso(row.since), probeAt: iso(row.probeAt) };
    held.set(provider, [...(held.get(provider) ?? []), sender]);
  }
  return held;
}

export function describeHold(provider: string, { from, stream }: Sender): string {
  return `${provider} refuses the sender ${from}${stream ? ` on the stream ${stream}` : ""}`;
}
