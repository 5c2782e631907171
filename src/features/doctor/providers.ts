import { configuredChannels } from "../../config/config.js";
import type { Transaction } from "../../db/database.js";
import { iso } from "../../http/common/schemas.js";
import { CALLBACK_POLL_SLOWDOWN, checkIntervalMs } from "../../ledger/model/schedule.js";
import { LANES } from "../../ledger/model/states.js";
import { type Checks, MAX_CHECKS_READ, readSoonestChecks } from "../../ledger/store/queue-heads.js";
import { channelsOf, readStates } from "../../monitoring/providers.js";
import type { PauseInForce } from "../../monitoring/schema.js";
import { readHeldSenders } from "../../monitoring/senders.js";
import { highest, sum } from "../../monitoring/sums.js";
import type { Provider } from "../../provider-state/providers.js";
import type { Services } from "../../services.js";
import type { ProviderStatus, Queue } from "./schema.js";
import type { ProviderChoice } from "./tenants.js";

/**
 * How many status checks one lane asks of a provider. A short queue has been read whole, so the answer is exact. For a
 * long one, the size comes from the tallies and the intervals are estimated from the checks that are due soonest.
 */
function laneDemand(
  { config, ledger }: Pick<Services, "config" | "ledger">,
  provider: Provider,
  inLane: Checks[],
  queues: Queue[],
): { unresolved: number; checksPerMs: number } {
  const readOf = (name: string): number => sum(inLane, (row) => (row.provider === name ? row.count : 0));
  const own = inLane.filter((row) => row.provider === provider.name);
  const intervalOf = ({ channel, checks, accepted }: Checks): number =>
    Math.max(100, checkIntervalMs(checks, { policy: ledger.settings.policies[channel] })) *
    (accepted && provider.traits.expectsCallbacks ? CALLBACK_POLL_SLOWDOWN : 1);
  const read = readOf(provider.name);
  if (read < MAX_CHECKS_READ) return { unresolved: read, checksPerMs: sum(own, (row) => row.count / intervalOf(row)) };

  const channels = channelsOf(config, provider.name);
  const peers = [...new Set(channels.flatMap((channel) => config.channels[channel]?.providers ?? []))].map(readOf);
  const total = sum(queues, ({ channel, count }) => (channel && channels.includes(channel) ? count : 0));
  const inLongQueues = total - sum(peers, (count) => (count < MAX_CHECKS_READ ? count : 0));
  const longQueues = Math.max(1, peers.filter((count) => count === MAX_CHECKS_READ).length);
  const unresolved = Math.max(read, Math.round(inLongQueues / longQueues));
  // An attempt that is checked more often is more likely to be among the soonest, so no further weighting is needed.
  return { unresolved, checksPerMs: unresolved / (sum(own, (row) => row.count * intervalOf(row)) / read) };
}

export async function readProviders(
  tx: Transaction,
  services: Pick<Services, "config" | "ledger" | "providers">,
  { queues, pauses, providerChoices }: { queues: Queue[]; pauses: PauseInForce[]; providerChoices: ProviderChoice[] },
): Promise<ProviderStatus[]> {
  const checks = await readSoonestChecks(tx, [...services.providers.keys()]);
  const held = await readHeldSenders(tx, services.config);
  return (await readStates(tx, services)).map((state): ProviderStatus => {
    const { name, faultReason, faultAt } = state;
    const provider = services.providers.get(name) as Provider;
    const lanes = LANES.map((lane) => {
      const inLane = checks.filter((row) => row.lane === lane);
      const confirming = queues.filter((queue) => queue.stage === "confirm" && queue.lane === lane);
      return laneDemand(services, provider, inLane, confirming);
    });
    const unresolved = sum(lanes, (lane) => lane.unresolved);
    const checksPerMs = sum(lanes, (lane) => lane.checksPerMs);
    return {
      name,
      type: provider.type,
      channels: configuredChannels(services.config).filter(
        (channel) =>
          channelsOf(services.config, name).includes(channel) ||
          providerChoices.some(({ providers }) => providers[channel]?.includes(name)),
      ),
      status: state.status,
      statusSince: iso(state.statusSince),
      paused: pauses.some(({ scope, key }) => scope === "provider" && key === name),
      heldUntil: iso(state.heldUntil),
      lastFault: faultReason && faultAt ? { reason: faultReason, code: state.faultCode, at: iso(faultAt) } : null,
      heldSenders: held.get(name) ?? [],
      ratePerSecond: state.ratePerSecond ?? provider.ratePerSecond ?? null,
      concurrency: state.concurrency ?? provider.concurrency,
      overridden: (state.ratePerSecond ?? state.concurrency ?? state.pollsPerSecond) !== null,
      expectsCallbacks: provider.traits.expectsCallbacks,
      lastCallbackAt: iso(state.lastCallbackAt),
      poll: {
        unresolved,
        meanIntervalMs: unresolved > 0 ? Math.round(unresolved / checksPerMs) : null,
        demandPerSecond: (checksPerMs * 1_000) / (provider.adapter.maxPollSize ?? 1),
        budgetPerSecond: state.pollsPerSecond ?? provider.pollsPerSecond,
        lagMs: highest(checks, (row) => (row.provider === name ? tx.now - row.soonest : 0)),
      },
    };
  });
}
