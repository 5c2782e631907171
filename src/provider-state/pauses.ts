import { DEFAULT_TENANT, type Queryable } from "../db/database.js";
import type { Channel } from "../providers/adapter.js";
import type { PauseScope } from "./pause-scopes.js";
import { SENDER_STATES, type SenderState } from "./senders.js";

export const PROVIDER_STATUSES = ["ok", "breaker_open", "account_paused"] as const;

/** A provider's state as all workers share it. The three limits are an operator's overrides. */
export interface ProviderState {
  name: string;
  status: (typeof PROVIDER_STATUSES)[number];
  failures: number;
  /** It is slowed down, or its next probe is not yet due. */
  held: boolean;
  /** By an operator. */
  paused: boolean;
  ratePerSecond: number | null;
  concurrency: number | null;
  pollsPerSecond: number | null;
  senders: SenderState[];
  /** On this process's monotonic clock. */
  readAt: number;
}

const READ_STATES = `
  select name, status, failures, coalesce(hold_until > counterfoil.now(), false) as held,
    exists (
      select from counterfoil.pauses
      where tenant = '${DEFAULT_TENANT}' and (scope, key) in (('dispatch', ''), ('channel', $2::text), ('provider', name))) as paused,
    rate_per_second as "ratePerSecond", concurrency, polls_per_second as "pollsPerSecond",
    ${SENDER_STATES} as senders
  from unnest($1::text[]) with ordinality as wanted (name, n) join counterfoil.provider_states using (name)
  order by n`;

const PAUSE = `
  insert into counterfoil.pauses (tenant, scope, key, at, actor, reason) values ($1, $2, $3, counterfoil.now(), $4, $5)
  on conflict do nothing returning scope`;

const RESUME = "delete from counterfoil.pauses where tenant = $1 and scope = $2 and key = $3 returning scope";

/** The key is empty for the scope `dispatch`, and is the tenant's id for the scope `tenant`. */
export interface PauseTarget {
  scope: PauseScope;
  key: string;
}

/** A batch is the handle's tenant's. Pauses of the whole installation are stored under the default tenant. */
function ownerOf(db: Queryable, { scope, key }: PauseTarget): string {
  if (scope === "batch") return db.tenant;
  return scope === "tenant" ? key : DEFAULT_TENANT;
}

/** In the order given. A pause of all dispatch, or of `channel`, shows as a pause of each. */
export async function readProviderStates(db: Queryable, names: string[], channel?: Channel): Promise<ProviderState[]> {
  const readAt = performance.now();
  const states = await db.query<Omit<ProviderState, "readAt">>(READ_STATES, [names, channel ?? ""]);
  return states.map((state) => ({ ...state, readAt }));
}

/** False when it was paused already. */
export async function pause(db: Queryable, what: PauseTarget & { actor: string; reason?: string }): Promise<boolean> {
  return (await db.query(PAUSE, [ownerOf(db, what), what.scope, what.key, what.actor, what.reason])).length > 0;
}

/** False when it was not paused. */
export async function resume(db: Queryable, what: PauseTarget): Promise<boolean> {
  return (await db.query(RESUME, [ownerOf(db, what), what.scope, what.key])).length > 0;
}
