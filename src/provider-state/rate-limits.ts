import type { Queryable } from "../db/database.js";

/** A token bucket that all workers share. It holds one second's worth, and at least one token. */
export interface Budget {
  provider: string;
  kind: "send" | "poll";
  perSecond: number;
}

const REGISTER = `
  insert into counterfoil.budgets
  select provider, kind, 0, 'epoch' from unnest($1::text[]) provider, unnest('{send,poll}'::text[]) kind order by 1, 2
  on conflict do nothing`;

// A statement of its own, never part of a transaction: a frozen worker must not hold the row.
const TAKE = `
  with filled as (
    select least(greatest($3::float8, 1),
      tokens + $3::float8 * greatest(0, date_part('epoch', counterfoil.now() - counted_at))) as tokens
    from counterfoil.budgets where provider = $1 and kind = $2 for update)
  update counterfoil.budgets budget
  set tokens = filled.tokens - least(floor(filled.tokens), $4), counted_at = greatest(counted_at, counterfoil.now())
  from filled where provider = $1 and kind = $2 and filled.tokens >= 1
  returning least(floor(filled.tokens), $4) as taken`;

const REFUND = "update counterfoil.budgets set tokens = tokens + $3 where provider = $1 and kind = $2";

export async function registerBudgets(db: Queryable, providers: string[]): Promise<void> {
  await db.query(REGISTER, [providers]);
}

/** Gives how many of the tokens wanted it got. */
export async function takeBudget(
  db: Queryable,
  { provider, kind, perSecond }: Budget,
  wanted: number,
): Promise<number> {
  return (await db.query<{ taken: number }>(TAKE, [provider, kind, perSecond, wanted]))[0]?.taken ?? 0;
}

export async function refundBudget(db: Queryable, { provider, kind }: Budget, unused: number): Promise<void> {
  if (unused > 0) await db.query(REFUND, [provider, kind, unused]);
}
