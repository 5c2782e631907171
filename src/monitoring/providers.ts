import { type Config, configuredChannels } from "../config/config.js";
import type { Queryable } from "../db/database.js";
import type { ProviderState } from "../provider-state/pauses.js";
import type { Channel } from "../providers/adapter.js";
import type { Services } from "../services.js";

interface StateRow extends Pick<ProviderState, "name" | "status" | "ratePerSecond" | "concurrency" | "pollsPerSecond"> {
  statusSince: Date | null;
  heldUntil: Date | null;
  faultReason: string | null;
  faultCode: string | null;
  faultAt: Date | null;
  lastCallbackAt: Date | null;
}

const READ_STATES = `
  select name, status, status_since as "statusSince",
    case when hold_until > counterfoil.now() then hold_until end as "heldUntil",
    fault_reason as "faultReason", fault_code as "faultCode", fault_at as "faultAt", rate_per_second as "ratePerSecond",
    concurrency, polls_per_second as "pollsPerSecond", last_callback_at as "lastCallbackAt"
  from counterfoil.provider_states where name = any($1::text[]) order by name`;

export function channelsOf(config: Config, provider: string): Channel[] {
  return configuredChannels(config).filter((channel) => config.channels[channel]?.providers.includes(provider));
}

export function readStates(db: Queryable, { providers }: Pick<Services, "providers">): Promise<StateRow[]> {
  return db.query<StateRow>(READ_STATES, [[...providers.keys()]]);
}

/** Every configured provider that can send on the channel. A tenant may choose one that the channel does not list. */
export function providersOf({ providers }: Pick<Services, "providers">, channel: Channel): string[] {
  return [...providers.values()].filter(({ adapter }) => adapter.channels.includes(channel)).map(({ name }) => name);
}
