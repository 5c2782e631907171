// Who gets the next page of a lane. Tenants take turns, and each tenant's events are expanded oldest first. An event
// that one turn cannot finish, because it is large or slow to render, would hold up every receipt behind it. So after
// such a turn, the events behind it get one too.
//
// All of this is kept only in memory, and only for one round: a stored cursor would miss an event that commits late.
import { restAfter } from "../../db/pacing.js";
import type { EventPosition, PageStart } from "../../ledger/store/pending.js";
import type { PageResult } from "./expand.js";

/** Rendering blocks the process, so a slow event rests for longer than it rendered, and the other stages get on. */
const REST_PER_RENDER = 2;
const STUCK_AFTER_MS = 500;

type Expand = (start: PageStart) => Promise<PageResult>;

/** Whether a page that began after one tenant and ended with another came to this one. */
function hadTurn(tenant: string, after: string, last: string): boolean {
  return after < last ? after < tenant && tenant <= last : after < tenant || tenant <= last;
}

export class ExpansionTurns {
  private afterTenant: string = "";
  /** By tenant, the unfinished event that is passed over for now, so that the events behind it get a turn. */
  private readonly resting: Map<string, EventPosition & { until: number }> = new Map();

  private afterEssentialTenant: string = "";

  private isBehind: boolean = false;
  /** When the latest turn began, while it is still running. */
  private busySince: number | undefined;

  constructor(private readonly hasEssentialCategories: boolean) {}

  /** Whether a second page at once would find work that the first cannot get to. */
  get needsHelp(): boolean {
    return this.isBehind || (this.busySince !== undefined && performance.now() - this.busySince > STUCK_AFTER_MS);
  }

  /** Expands a page of essential recipients and then one of any, and says whether there may be more to do at once. */
  async take(expand: Expand): Promise<boolean> {
    const startedAt = performance.now();
    this.busySince = startedAt;
    const moreAreEssential = this.hasEssentialCategories && (await this.takeEssential(expand));
    const hasMore = (await this.takeOldest(expand)) || moreAreEssential;
    this.isBehind = hasMore;
    if (this.busySince === startedAt) this.busySince = undefined;
    if (!hasMore) await restAfter(startedAt);
    return hasMore;
  }

  private async takeEssential(expand: Expand): Promise<boolean> {
    const page = await expand({ afterTenant: this.afterEssentialTenant, behind: [], essential: true });
    this.afterEssentialTenant = page.stoppedAtTenant ?? "";
    return page.hasMore;
  }

  private async takeOldest(expand: Expand): Promise<boolean> {
    const { afterTenant, resting } = this;
    const behind = [...resting.values()];
    const { hasMore, stoppedAtTenant, unfinished, msPerRecipient } = await expand({
      afterTenant,
      behind,
      essential: false,
    });
    if (stoppedAtTenant !== undefined) this.afterTenant = stoppedAtTenant;

    const now = performance.now();
    const rested = behind.filter(
      (event) =>
        event.until <= now &&
        resting.get(event.tenant) === event &&
        hadTurn(event.tenant, afterTenant, stoppedAtTenant ?? afterTenant),
    );
    for (const { tenant } of rested) resting.delete(tenant);
    for (const event of unfinished)
      resting.set(event.tenant, { ...event, until: now + msPerRecipient * REST_PER_RENDER });
    return hasMore || rested.length > 0 || unfinished.length > 0;
  }
}
