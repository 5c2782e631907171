// Tenants take turns at a queue, so that one tenant's backlog does not delay another's receipt.
import { limitsOf, type Share, type TenantLimits, type TenantList } from "../../ledger/store/waiting-tenants.js";

/** A list that was made faster than this is made again for each pass. */
const CHEAP_LIST_MS = 2;
/** A slower list is reused for this many times as long as it took to make, which bounds its cost to the database. */
const USE_PER_MAKE = 20;
const MAX_LIST_AGE_MS = 1_000;

/** A large lease gives each tenant this many tasks, if it has them. Fewer would multiply the counts that it writes. */
const LARGE_LEASE_SHARE = 10;
/** A smaller lease has room for this many tenants before any of them gets a second task. */
const TENANTS_PER_LEASE = 50;
/** Room that some tenants leave unused goes to the others, in up to this many statements in all. */
const MAX_ROUNDS = 3;

/** A tenant whose turn it is, and the most that its rate lets it send. */
export interface Turn {
  tenant: string;
  allowance: number;
}

/** Which tenant a lease served last, and which ones it found to have no more tasks. */
export interface TurnsTaken {
  last: string | undefined;
  /** Those with nothing left in the queue. */
  emptied: string[];
}

/** The tenants that wait in one queue, and whose turn it is at each provider. */
export class TenantTurns {
  private ids: string[] = [];
  private limits: TenantList["limits"] = {};
  private usableUntil: number = 0;
  /** By provider. */
  private readonly latest: Map<string, { tenant: string; at: number }> = new Map();

  get isEmpty(): boolean {
    return this.ids.length === 0;
  }

  get needsListing(): boolean {
    return this.isEmpty || performance.now() >= this.usableUntil;
  }

  get allPaused(): boolean {
    return this.ids.every((id) => this.limitsOf(id)?.paused);
  }

  update(list: TenantList | null): void {
    const { ids = [], limits = {}, tookMs = 0 } = list ?? {};
    this.ids = ids;
    this.limits = limits;
    this.usableUntil =
      tookMs < CHEAP_LIST_MS ? 0 : performance.now() + Math.min(tookMs * USE_PER_MAKE, MAX_LIST_AGE_MS);
  }

  limitsOf(tenant: string): TenantLimits | undefined {
    return limitsOf(this.limits, tenant);
  }

  /** When the provider last took from this queue, on the monotonic clock. */
  servedAt(provider: string): number {
    return this.latest.get(provider)?.at ?? 0;
  }

  /** Up to `most` of the tenants that are wanted, starting after the one that the provider served last. */
  next(provider: string, most: number, isWanted: (tenant: string) => boolean): string[] {
    const { ids } = this;
    const last = this.latest.get(provider)?.tenant ?? "";
    const start = Math.max(
      0,
      ids.findIndex((id) => id > last),
    );
    const tenants: string[] = [];
    for (let step = 0; step < ids.length && tenants.length < most; step++) {
      const id = ids[(start + step) % ids.length] as string;
      if (isWanted(id)) tenants.push(id);
    }
    return tenants;
  }

  served(provider: string, { last, emptied }: TurnsTaken): void {
    if (last !== undefined) this.latest.set(provider, { tenant: last, at: performance.now() });
    const gone = new Set(emptied);
    if (gone.size > 0) this.ids = this.ids.filter((id) => !gone.has(id));
  }
}

/** Locks up to `limit` rows, in equal shares among these tenants. `lock` gives its rows in the order of its shares. */
export async function lockInTurns<Row extends { id: number; tenant: string }>(
  turns: Turn[],
  limit: number,
  lock: (shares: Share[], limit: number) => Promise<Row[]>,
): Promise<TurnsTaken & { rows: Row[] }> {
  const rows = new Map<number, Row>();
  const counts = new Map<string, number>();
  const countOf = (tenant: string): number => counts.get(tenant) ?? 0;
  const emptied: string[] = [];
  let waiting = turns;
  for (let round = 0; round < MAX_ROUNDS && waiting.length > 0; round++) {
    const room = limit - rows.size;
    const each = Math.max(
      Math.ceil(room / waiting.length),
      Math.min(LARGE_LEASE_SHARE, Math.ceil(limit / TENANTS_PER_LEASE)),
    );
    const shares = waiting.map(({ tenant, allowance }) => {
      const skip = countOf(tenant);
      return { tenant, skip, limit: Math.min(each, allowance - skip) };
    });
    const found = await lock(shares, room);
    for (const row of found) {
      rows.set(row.id, row);
      counts.set(row.tenant, countOf(row.tenant) + 1);
    }

    // When the room ran out, nothing is known of the last tenant's remainder, or of the tenants behind it.
    const last = found.length === room ? found.at(-1)?.tenant : undefined;
    const reached =
      last === undefined
        ? shares
        : shares.slice(
            0,
            shares.findIndex(({ tenant }) => tenant === last),
          );
    const short = new Set(
      reached.filter((share) => countOf(share.tenant) < share.skip + share.limit).map(({ tenant }) => tenant),
    );
    emptied.push(...short);
    if (last !== undefined) return { rows: [...rows.values()], last, emptied };
    waiting = waiting.filter(({ tenant, allowance }) => !short.has(tenant) && countOf(tenant) < allowance);
  }
  return { rows: [...rows.values()], last: turns.at(-1)?.tenant, emptied };
}
