// One channel's queues, as one process knows them, and the order in which a provider takes from them.

import { type Config, isEssential } from "../../config/config.js";
import type { Queryable } from "../../db/database.js";
import { LANES, type Lane } from "../../ledger/model/states.js";
import type { HeldQueue } from "../../ledger/store/held-tasks.js";
import { type DueQueue, listHeldTenants, readQueues } from "../../ledger/store/waiting-tenants.js";
import type { Channel } from "../../providers/adapter.js";
import { OwnHeldQueues } from "./own-held-queues.js";
import { TenantTurns } from "./tenant-turns.js";

/** After this many essential leases in a row the others get one, so that a flood of codes cannot stop receipts. */
const ESSENTIAL_IN_A_ROW = 4;

export interface Queue extends DueQueue {
  /** Set for tasks whose sender is held, or was. The other queues are of due tasks. */
  held?: HeldQueue;
  tenants: TenantTurns;
}

export class Queues {
  private readonly due: Queue[] = LANES.flatMap((lane) =>
    [true, false].map((essential) => ({ lane, essential, tenants: new TenantTurns() })),
  );
  private held: Map<string, Queue> = new Map();
  private readonly ownHeld: OwnHeldQueues;
  /** By provider and lane. */
  private readonly essentialRuns: Map<string, number> = new Map();

  constructor(
    private readonly db: Queryable,
    private readonly config: Config,
    private readonly channel: Channel,
  ) {
    this.ownHeld = new OwnHeldQueues(config);
  }

  /** The queues that may have tasks. A held queue's tenants are not listed until `listTenants` is called. */
  async read(): Promise<Queue[]> {
    const stale = this.due.filter(({ tenants }) => tenants.needsListing);
    const ownPage = this.ownHeld.nextPage();
    const { held, own, lists } = await readQueues(this.db, this.channel, stale, ownPage);
    this.ownHeld.update(ownPage, own);
    for (const [index, { tenants }] of stale.entries()) tenants.update(lists[index] ?? null);
    this.held = new Map(
      held.map((queue) => {
        const { lane, category } = queue;
        const key = `${lane} ${category}`;
        const tenants = this.held.get(key)?.tenants ?? new TenantTurns();
        return [key, { lane, essential: isEssential(this.config, category), held: queue, tenants }];
      }),
    );
    return [...this.held.values(), ...this.ownHeld.queues, ...this.due.filter(({ tenants }) => !tenants.isEmpty)];
  }

  async listTenants({ held, tenants }: Queue): Promise<void> {
    // The queue of an event's or a brand's sender was read with its tenants.
    if (held && held.ownFrom === undefined && tenants.needsListing)
      tenants.update(await listHeldTenants(this.db, this.channel, held));
  }

  /** Whether the lane had due tasks at the last look, and only those of paused tenants. */
  hasOnlyPausedTenants(lane: Lane): boolean {
    const waiting = this.due.filter((queue) => queue.lane === lane && !queue.tenants.isEmpty);
    return waiting.length > 0 && waiting.every(({ tenants }) => tenants.allPaused);
  }

  /** One lane's queues: the essential ones first, and otherwise the one that the provider has left alone for longest. */
  inOrder(provider: string, lane: Lane, queues: Queue[]): Queue[] {
    const isEssentialsTurn = (this.essentialRuns.get(`${provider} ${lane}`) ?? 0) < ESSENTIAL_IN_A_ROW;
    const rank = ({ essential }: Queue): number => Number(essential !== isEssentialsTurn);
    return queues
      .filter((queue) => queue.lane === lane)
      .sort((a, b) => rank(a) - rank(b) || a.tenants.servedAt(provider) - b.tenants.servedAt(provider));
  }

  served(provider: string, queue: Queue): void {
    const { lane, essential } = queue;
    this.ownHeld.served(queue);
    const key = `${provider} ${lane}`;
    this.essentialRuns.set(key, essential ? (this.essentialRuns.get(key) ?? 0) + 1 : 0);
  }
}
