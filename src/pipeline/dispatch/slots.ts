// One provider's calls in this process. A lease is a transaction, which for a provider that takes one message in a
// request costs more than the requests themselves. So while calls keep succeeding, a lease also takes the calls that
// will leave next, and those wait here for a turn.
import type { Lane } from "../../ledger/model/states.js";
import type { ProviderState } from "../../provider-state/pauses.js";
import type { Provider } from "../../provider-state/providers.js";
import { BULK_EVERY, LaneTurns } from "../common/lane-turns.js";

/**
 * The most tasks to hold when leasing ahead, counting those in the calls that may run at once. A provider that takes
 * large batches reaches it with those calls alone, so nothing is leased ahead for it.
 */
const MOST_TASKS_HELD = 500;

type ByLane<Value> = Record<Lane, Value>;

/** Bulk leaves one call free, so that a receipt never waits for a slow bulk request. */
function roomFor(lane: Lane, limit: number, taken: ByLane<number>): number {
  const room = limit - taken.transactional - taken.bulk;
  return lane === "bulk" ? Math.min(room, Math.max(1, limit - 1) - taken.bulk) : room;
}

export class Slots {
  /** From before a call's lease until its results are stored. */
  private readonly held: ByLane<number> = { transactional: 0, bulk: 0 };
  private readonly sending: ByLane<number> = { transactional: 0, bulk: 0 };
  private readonly waiting: ByLane<(() => void)[]> = { transactional: [], bulk: [] };
  private readonly turns: LaneTurns = new LaneTurns();
  private concurrency: number;
  /** The times of the latest successes, oldest first. */
  private successes: number[] = [];
  private readonly whenReleased: (() => void)[] = [];

  constructor(private readonly provider: Provider) {
    this.concurrency = provider.concurrency;
  }

  /** How many calls may be leased now. */
  free(state: ProviderState, lane: Lane): number {
    this.concurrency = state.concurrency ?? this.provider.concurrency;
    const ahead = this.leaseAhead(state);
    const room = roomFor(lane, this.concurrency + ahead, this.held);
    if (lane === "transactional" || this.held.transactional === 0) return room;
    // While receipts are being sent, bulk gets only one turn in `BULK_EVERY`. Any more bulk calls that were leased
    // ahead would wait too long for a turn.
    return Math.min(room, Math.max(1, this.concurrency - 1) + Math.floor(ahead / BULK_EVERY) - this.held.bulk);
  }

  /** How many times over the lane's calls would fill the provider's connections. */
  roundsHeld(lane: Lane): number {
    return Math.max(1, Math.ceil(this.held[lane] / this.concurrency));
  }

  /** Gives the function that releases them. */
  hold(lane: Lane, calls: number): () => void {
    this.held[lane] += calls;
    return () => {
      this.held[lane] -= calls;
      if (this.held.transactional + this.held.bulk === 0) for (const resolve of this.whenReleased.splice(0)) resolve();
    };
  }

  hasTurnFor(lane: Lane): boolean {
    return roomFor(lane, this.concurrency, this.sending) > 0;
  }

  /** Runs `request` when fewer than the provider's concurrency are running. The lanes take turns. */
  async inTurn<Result>(lane: Lane, request: () => Promise<Result>): Promise<Result> {
    await new Promise<void>((start) => {
      this.waiting[lane].push(start);
      this.startWaiting();
    });
    try {
      return await request();
    } finally {
      this.sending[lane]--;
      this.startWaiting();
    }
  }

  noteSuccess(): void {
    if (this.successes.push(performance.now()) > MOST_TASKS_HELD) this.successes.shift();
  }

  noteTrouble(): void {
    this.successes = [];
  }

  /** Resolves once nothing is held. That includes the calls that a lease still under way goes on to start. */
  async allReleased(): Promise<void> {
    if (this.held.transactional + this.held.bulk > 0) await new Promise<void>((done) => this.whenReleased.push(done));
  }

  /**
   * How many calls to lease beyond the concurrency. It is the number that succeeded within the last `leaseAhead`, since
   * about as many should leave within the next.
   */
  private leaseAhead({ status, failures, ratePerSecond }: ProviderState): number {
    // A rate limit is charged at the lease, so its calls must leave at once.
    if (status !== "ok" || failures > 0 || (ratePerSecond ?? this.provider.ratePerSecond)) return 0;
    const since = performance.now() - this.provider.leaseAhead;
    const recent = this.successes.length - 1 - this.successes.findLastIndex((at) => at < since);
    return Math.max(0, Math.min(recent, Math.floor(MOST_TASKS_HELD / this.provider.batchSize) - this.concurrency));
  }

  private startWaiting(): void {
    for (;;) {
      const lane = this.turns.order().find((each) => this.waiting[each].length > 0 && this.hasTurnFor(each));
      if (!lane) return;
      this.turns.served(lane);
      this.sending[lane]++;
      this.waiting[lane].shift()?.();
    }
  }
}
