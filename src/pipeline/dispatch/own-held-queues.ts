// The held queues of the senders that events and brands gave. A marketplace may have thousands, and reading them all
// would slow every other sender's messages. So a dispatcher works on one page of them at a time.
import { type Config, isEssential } from "../../config/config.js";
import type { OwnHeldQueue, OwnQueuePage } from "../../ledger/store/waiting-tenants.js";
import type { Queue } from "./queues.js";
import { TenantTurns } from "./tenant-turns.js";

const PAGE_SIZE = 100;
/** So few queues are cheap enough to read in every pass. */
const FEW = 5;
const REUSE_MS = 250;
/** The dispatcher stays on a page while it finds work there, but the other pages must have their probes too. */
const MAX_STAY_MS = 5_000;

export class OwnHeldQueues {
  private byKey: Map<string, Queue> = new Map();
  private after: OwnHeldQueue | undefined;
  /** The end of the current page, if it was full. */
  private last: OwnHeldQueue | undefined;
  private readAt: number = Number.NEGATIVE_INFINITY;
  private turnedAt: number = 0;
  private foundWork: boolean = false;

  constructor(private readonly config: Config) {}

  get queues(): Queue[] {
    return [...this.byKey.values()].filter(({ tenants }) => !tenants.isEmpty);
  }

  /**
   * The page to read now. Its limit is 0, so that nothing is read, while the page that was read last is fresh enough.
   */
  nextPage(): OwnQueuePage {
    const now = performance.now();
    const areFew = this.after === undefined && this.byKey.size <= FEW;
    if (!areFew && now - this.readAt < REUSE_MS) return { after: undefined, limit: 0 };
    if (!this.foundWork || now - this.turnedAt > MAX_STAY_MS) {
      this.after = this.last;
      this.turnedAt = now;
    }
    return { after: this.after, limit: PAGE_SIZE };
  }

  update({ limit }: OwnQueuePage, page: OwnHeldQueue[]): void {
    if (limit === 0) return;
    this.readAt = performance.now();
    this.foundWork = false;
    this.last = page[PAGE_SIZE - 1];
    this.byKey = new Map(
      page.map((held) => {
        const { lane, category, ownFrom } = held;
        const key = `${lane} ${category} ${ownFrom}`;
        const tenants = this.byKey.get(key)?.tenants ?? new TenantTurns();
        tenants.update(held.tenants);
        return [key, { lane, essential: isEssential(this.config, category), held, tenants }];
      }),
    );
  }

  served({ held }: Queue): void {
    if (held?.ownFrom !== undefined) this.foundWork = true;
  }
}
