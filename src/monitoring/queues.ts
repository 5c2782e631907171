import { type Config, configuredChannels } from "../config/config.js";
import { channelPolicy } from "../ledger/model/context.js";
import { LANES, type Lane } from "../ledger/model/states.js";
import type { Channel } from "../providers/adapter.js";
import { STAGES, type Stage } from "./schema.js";

/** They add up to less than the window, so a message that is nearly late in every stage still makes it. */
const WARN_AT_SHARE_OF_WINDOW: Record<Stage, number> = { expand: 0.2, dispatch: 0.3, confirm: 0.4 };

/** Late work is a slowdown, rather than a few stragglers, from this share. The alert rules have the same number. */
export const BROAD_SHARE = 0.05;

export interface QueueId {
  stage: Stage;
  channel: Channel | null;
  lane: Lane;
}

export interface QueueLimits extends QueueId {
  windowMs: number;
  warnAfterMs: number;
}

export function queueKey({ stage, channel, lane }: QueueId): string {
  return `${stage}/${channel ?? ""}/${lane}`;
}

/** Every queue of this installation, in the order of the flow. Expansion serves all channels, so it takes their shortest window. */
export function listQueues(config: Config): QueueLimits[] {
  const channels = configuredChannels(config);
  return STAGES.flatMap((stage) =>
    (stage === "expand" ? [null] : channels).flatMap((channel) =>
      LANES.map((lane) => {
        const windows = (channel ? [channel] : channels).map((each) => channelPolicy(config, each).windowMs[lane]);
        const windowMs = Math.min(...windows);
        const chosen = lane === "transactional" ? config.monitoring.warnAfter[stage] : undefined;
        const warnAfterMs = Math.min(windowMs, chosen ?? Math.round(windowMs * WARN_AT_SHARE_OF_WINDOW[stage]));
        return { stage, channel, lane, windowMs, warnAfterMs };
      }),
    ),
  );
}
