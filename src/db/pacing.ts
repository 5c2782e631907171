import { setImmediate, setTimeout as sleep } from "node:timers/promises";

const TURN_MS = 2;
const REST_PER_WORK = 2;
const MAX_REST_MS = 100;

/**
 * Call it after a pass that found little to do. Most of a pass's cost is the same however many rows it has, so under
 * load the next should wait for more rows. The wait is in proportion to how long the pass took, and so is short on an
 * idle machine.
 */
export function restAfter(startedAt: number): Promise<void> {
  return sleep(Math.min(MAX_REST_MS, (performance.now() - startedAt) * REST_PER_WORK));
}

/**
 * Paces a long loop over a page. Other transactions get to send their next statements meanwhile, so that Postgres does
 * not stand idle, and a receipt does not wait for a page of bulk.
 */
export class Pacer {
  /** The time that the loop itself has taken, without the turns of others. */
  workedMs: number = 0;
  private turnStartedAt: number = performance.now();

  /** Call it after each item. */
  giveWay(): Promise<void> | undefined {
    const turnMs = performance.now() - this.turnStartedAt;
    if (turnMs < TURN_MS) return undefined;
    this.workedMs += turnMs;
    return setImmediate().then(() => {
      this.turnStartedAt = performance.now();
    });
  }
}
