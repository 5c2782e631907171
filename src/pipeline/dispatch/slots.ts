import type { Lane } from "../../ledger/model/states.js";
import type { ProviderState } from "../../provider-state/pauses.js";
import type { Provider } from "../../provider-state/providers.js";

interface Hold {
  provider: Provider;
  lane: Lane;
  calls: number;
  released: Promise<void>;
}

/** One channel's calls to its providers in this process: those under way, and those being leased for. */
export class Slots {
  private readonly holds: Set<Hold> = new Set();

  /** Bulk leaves one call free, so that a receipt never waits for a slow bulk request. */
  free(provider: Provider, state: ProviderState, lane: Lane): number {
    const concurrency = state.concurrency ?? provider.concurrency;
    let free = concurrency;
    let freeForBulk = Math.max(1, concurrency - 1);
    for (const hold of this.holds) {
      if (hold.provider !== provider) continue;
      free -= hold.calls;
      if (hold.lane === "bulk") freeForBulk -= hold.calls;
    }
    return lane === "bulk" ? Math.min(free, freeForBulk) : free;
  }

  /** Gives the function that releases them. */
  hold(provider: Provider, lane: Lane, calls: number): () => void {
    let release: () => void;
    const hold = { provider, lane, calls, released: new Promise<void>((resolve) => (release = resolve)) };
    this.holds.add(hold);
    return () => {
      this.holds.delete(hold);
      release();
    };
  }

  /** Also waits for the calls that a hold turns into. */
  async allReleased(): Promise<void> {
    for (const { released } of this.holds) await released;
  }
}
