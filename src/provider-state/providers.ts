import { pathToFileURL } from "node:url";
import {
  type Config,
  configuredChannels,
  describeIssues,
  invalidConfig,
  type ProviderConfig,
} from "../config/config.js";
import type { ProviderTraits } from "../ledger/model/context.js";
import type { Adapter, AdapterContext, ProviderType } from "../providers/adapter.js";
import { PROVIDER_TYPES } from "../providers/registry.js";

/** A configured provider, with its type's defaults filled in. */
export interface Provider
  extends Pick<ProviderConfig, "type" | "timeout" | "breaker" | "leaseAhead" | "syncSuppressionsEvery"> {
  name: string;
  adapter: Adapter;
  traits: ProviderTraits;
  batchSize: number;
  /** For each process and channel. */
  concurrency: number;
  /** For all processes together, as is `pollsPerSecond`. */
  ratePerSecond: number | undefined;
  pollsPerSecond: number;
}

/** What adapters keep in the database. */
type AdapterStorage = Pick<AdapterContext, "segmentTally" | "records">;

/** The traits of a provider that is no longer configured: nothing can be asked of it. */
export const NO_TRAITS: ProviderTraits = {
  confirmsDelivery: true,
  canPoll: false,
  canLookUp: false,
  expectsCallbacks: false,
};

async function loadType(name: string, type: string, module: unknown): Promise<ProviderType> {
  if (type !== "custom") {
    const load = Object.hasOwn(PROVIDER_TYPES, type) ? PROVIDER_TYPES[type] : undefined;
    if (load) return load();
    const known = [...Object.keys(PROVIDER_TYPES), "custom"].join(", ");
    throw invalidConfig([`providers.${name}.type: must be one of ${known}`]);
  }
  if (typeof module !== "string") throw invalidConfig([`providers.${name}.module: must be the path of the adapter`]);
  const loaded: { default?: ProviderType } = await import(pathToFileURL(module).href).catch((error: Error) => {
    throw invalidConfig([`providers.${name}.module: cannot be loaded: ${error.message}`]);
  });
  if (typeof loaded.default?.create === "function") return loaded.default;
  throw invalidConfig([`providers.${name}.module: must export a provider type as its default`]);
}

async function openProvider(
  name: string,
  config: ProviderConfig,
  publicUrl: string | undefined,
  storage: AdapterStorage,
): Promise<Provider> {
  const { type, timeout, breaker, leaseAhead, syncSuppressionsEvery, ...limited } = config;
  const { concurrency: wanted, batchSize, ratePerSecond, pollsPerSecond, ...own } = limited;
  const { module, ...custom } = own;
  const { settings, defaults, create } = await loadType(name, type, module);
  const parsed = settings.safeParse(type === "custom" ? custom : own);
  if (!parsed.success) throw invalidConfig(describeIssues(parsed.error, ["providers", name]));

  const concurrency = wanted ?? defaults.concurrency;
  const callbackUrl = publicUrl && `${publicUrl}/callbacks/${name}`;
  const adapter = await create(parsed.data, { name, timeoutMs: timeout, concurrency, callbackUrl, ...storage });
  return {
    name,
    type,
    timeout,
    breaker,
    leaseAhead,
    syncSuppressionsEvery,
    adapter,
    concurrency,
    batchSize: Math.min(batchSize ?? adapter.maxBatchSize, adapter.maxBatchSize),
    ratePerSecond: ratePerSecond ?? defaults.ratePerSecond,
    pollsPerSecond: pollsPerSecond ?? defaults.pollsPerSecond,
    traits: {
      confirmsDelivery: adapter.confirmsDelivery,
      canPoll: adapter.poll !== undefined,
      canLookUp: adapter.lookUp !== undefined || adapter.idempotency !== undefined,
      canRepeat: adapter.idempotency !== undefined,
      expectsCallbacks: adapter.expectsCallbacks,
    },
  };
}

export async function closeProviders(providers: ReadonlyMap<string, Provider>): Promise<void> {
  await Promise.all([...providers.values()].map(({ adapter }) => adapter.close()));
}

export async function openProviders(
  config: Config,
  segmentTally?: AdapterStorage["segmentTally"],
  records?: AdapterStorage["records"],
): Promise<Map<string, Provider>> {
  const providers = new Map<string, Provider>();
  try {
    for (const [name, settings] of Object.entries(config.providers)) {
      providers.set(name, await openProvider(name, settings, config.http.publicUrl, { segmentTally, records }));
    }
    for (const channel of configuredChannels(config)) {
      const unfit = config.channels[channel]?.providers.find(
        (name) => !providers.get(name)?.adapter.channels.includes(channel),
      );
      if (unfit) throw invalidConfig([`channels.${channel}.providers: "${unfit}" cannot send ${channel}`]);
    }
    return providers;
  } catch (error) {
    await closeProviders(providers);
    throw error;
  }
}
