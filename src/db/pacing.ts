import { setImmediate } from "node:timers/promises";

const TURN_MS = 2;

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
