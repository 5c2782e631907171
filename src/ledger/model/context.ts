import type { ChannelConfig } from "../../config/channels.js";
import type { Config } from "../../config/config.js";
import type { Channel } from "../../providers/adapter.js";
import type { Lane } from "./states.js";

export interface ProviderTraits {
  confirmsDelivery: boolean;
  canPoll: boolean;
  /** An uncertain attempt can be asked about, by a search or by repeating its request. */
  canLookUp: boolean;
  canRepeat?: boolean;
  expectsCallbacks: boolean;
}

export type ChannelPolicy = Pick<
  ChannelConfig,
  "retry" | "poll" | "horizon" | "settleTime" | "onUncertain" | "softBounces"
> & {
  windowMs: Record<Lane, number>;
  countAccepted: boolean;
};

/** All that a decision depends on, beside the task and the command. */
export interface DecisionContext {
  now: number;
  worker: string;
  random: () => number;
  policy: ChannelPolicy;
  traitsOf: (provider: string) => ProviderTraits;
}

/** Falls back on the other channel, so that tasks still close after theirs has left the configuration. */
export function channelPolicy(config: Config, channel: Channel): ChannelPolicy {
  const settings = config.channels[channel] ?? config.channels.email ?? config.channels.sms;
  if (!settings) throw new Error("No channel is configured");
  return {
    ...settings,
    windowMs: {
      transactional: settings.slo.window ?? config.slo.window,
      bulk: settings.slo.bulkWindow ?? config.slo.bulkWindow,
    },
    countAccepted: settings.slo.countAccepted,
  };
}
