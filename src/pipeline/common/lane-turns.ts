import type { Lane } from "../../ledger/model/states.js";

/** Bulk goes first on one turn in this many, so that it is never starved. */
export const BULK_EVERY = 5;

/** Shares one worker's passes between the lanes. */
export class LaneTurns {
  private sinceBulk: number = 0;

  order(): readonly Lane[] {
    return this.sinceBulk >= BULK_EVERY - 1 ? ["bulk", "transactional"] : ["transactional", "bulk"];
  }

  /** The lane was offered capacity, whether or not it had work for it. */
  served(lane: Lane, turns: number = 1): void {
    this.sinceBulk = lane === "bulk" ? 0 : this.sinceBulk + turns;
  }
}
