import type { PauseInForce, Worker } from "../../monitoring/schema.js";
import { aliveWith } from "../../monitoring/workers.js";
import type { ProviderStatus, Queue } from "./schema.js";

interface SendingState {
  pauses: PauseInForce[];
  providers: ProviderStatus[];
  workers: Worker[];
}

function isStopped({ stage, channel }: Queue, { pauses, providers, workers }: SendingState): boolean {
  // Callbacks drain the confirm stage even when no worker has that role.
  if (stage === "confirm") return false;
  if (aliveWith(workers, stage) === 0) return true;
  if (!channel) return false;
  if (pauses.some(({ scope, key }) => scope === "dispatch" || (scope === "channel" && key === channel))) return true;
  return !providers.some(({ channels, status, paused }) => channels.includes(channel) && status === "ok" && !paused);
}

/** A queue's rate is that of the last half minute. It says nothing of a queue that has been stopped since. */
export function clearDrainTimesOfStopped(queues: Queue[], state: SendingState): void {
  for (const queue of queues) if (queue.count > 0 && isStopped(queue, state)) queue.drainMs = null;
}
