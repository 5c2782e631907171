import { formatDuration } from "../../../duration.js";
import { amount, figure, tenantCommand } from "../../../words.js";
import type { Queue, Waiter } from "../schema.js";

export function explainCommand({ tenant, eventId, recipientId }: Waiter): string {
  return tenantCommand(tenant, "explain", eventId, recipientId);
}

export function nameOf({ stage, channel, lane }: Queue): string {
  return `${channel ? `${channel} ` : ""}${stage} (${lane})`;
}

/** A line for each queue that has anything waiting. */
export function backlog(queues: Queue[]): string[] {
  return queues
    .filter(({ count }) => count > 0)
    .map((queue) => {
      const { stage, count, oldestAgeMs, p95AgeMs, ratePerSecond, drainMs } = queue;
      const waiting = amount(count, stage === "expand" ? "recipient" : "task");
      const ages = `oldest ${formatDuration(oldestAgeMs)}, p95 ${formatDuration(p95AgeMs)}`;
      const flow =
        drainMs === null ? "none leaving" : `${figure(ratePerSecond)}/s, ${formatDuration(drainMs)} to drain`;
      return `${nameOf(queue)}: ${waiting} waiting, ${ages}; ${flow}`;
    });
}
