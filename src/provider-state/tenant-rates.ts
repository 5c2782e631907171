// A tenant's `ratePerSecond`: a token bucket that all workers and both channels share. Like a provider's, it holds one
// second's worth, and at least one token.
import type { Queryable } from "../db/database.js";
import type { Channel } from "../providers/adapter.js";

/** A tenant with no tokens is asked about again within these bounds, the upper one in case its rate has been raised. */
const MIN_WAIT_MS = 10;
const MAX_WAIT_MS = 1_000;

// It is never part of a longer transaction, because a frozen worker must not hold the rows. The channel that took the
// last tokens gets none while the other is waiting for some, or a backlog of emails would keep every text from going.
const TAKE = `
  insert into counterfoil.tenant_budgets as old (tenant, per_second, tokens, taken, counted_at, last_channel)
  select id, rate_per_second, capacity - least(floor(capacity), $2), least(floor(capacity), $2), counterfoil.now(), $3
  from counterfoil.tenants, greatest(rate_per_second, 1) capacity
  where id = any($1::text[]) and rate_per_second is not null order by id
  on conflict (tenant) do update set (per_second, tokens, taken, counted_at, last_channel, other_waits_until) = (
    select excluded.per_second, filled - given, given, greatest(old.counted_at, excluded.counted_at),
      case when given > 0 then $3 else old.last_channel end,
      case when old.last_channel = $3 then old.other_waits_until
        when given = 0 then excluded.counted_at + interval '${2 * MAX_WAIT_MS} milliseconds' end
    from least(greatest(excluded.per_second, 1),
        old.tokens + excluded.per_second * greatest(0, date_part('epoch', excluded.counted_at - old.counted_at))) filled,
      lateral (select case when old.last_channel = $3 and old.other_waits_until > excluded.counted_at then 0
        else least(floor(filled), $2) end as given) decided)
  returning tenant, taken, (1 - tokens) / per_second * 1000 as "waitMs"`;

// In the order of `TAKE`, so that the two cannot deadlock.
const REFUND = `
  with locked as (select tenant from counterfoil.tenant_budgets where tenant = any($1::text[]) order by tenant for update)
  update counterfoil.tenant_budgets budget set tokens = tokens + ($2::int[])[array_position($1::text[], budget.tenant)]
  where tenant = any(array(select tenant from locked))`;

/** One process's use of tenants' rates, for one channel. */
export class TenantRates {
  /** When each tenant that had no tokens will have one, on the monotonic clock. */
  private readonly spentUntil: Map<string, number> = new Map();

  constructor(
    private readonly db: Queryable,
    private readonly channel: Channel,
  ) {}

  isSpent(tenant: string): boolean {
    if ((this.spentUntil.get(tenant) ?? 0) > performance.now()) return true;
    this.spentUntil.delete(tenant);
    return false;
  }

  /** Takes up to `wanted` tokens for each, and gives how many it got. A tenant that has no rate is left out. */
  async take(tenants: string[], wanted: number): Promise<Map<string, number>> {
    if (tenants.length === 0) return new Map();
    const parameters = [tenants, wanted, this.channel];
    const rows = await this.db.query<{ tenant: string; taken: number; waitMs: number }>(TAKE, parameters);
    for (const { tenant, taken, waitMs } of rows) {
      if (taken === 0)
        this.spentUntil.set(tenant, performance.now() + Math.min(Math.max(waitMs, MIN_WAIT_MS), MAX_WAIT_MS));
    }
    return new Map(rows.map(({ tenant, taken }) => [tenant, taken]));
  }

  /** Gives back what was taken, less a token for each of the tasks that were leased. */
  async refund(taken: Map<string, number>, leased: { tenant: string }[]): Promise<void> {
    if (taken.size === 0) return;
    const left = new Map(taken);
    for (const { tenant } of leased) left.set(tenant, (left.get(tenant) ?? 0) - 1);
    const unused = [...left].filter(([, tokens]) => tokens > 0);
    if (unused.length > 0)
      await this.db.query(REFUND, [unused.map(([tenant]) => tenant), unused.map(([, tokens]) => tokens)]);
  }
}
