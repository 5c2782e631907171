import type { Queryable } from "../db/database.js";
import type { Channel } from "../providers/adapter.js";
import { SENDER_STATES, type SenderState } from "./senders.js";

export const PAUSE_SCOPES = ["dispatch", "channel", "provider", "batch"] as const;
export type PauseScope = (typeof PAUSE_SCOPES)[number];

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
      where (scope, key) in (('dispatch', ''), ('channel', $2::text), ('provider', name))) as paused,
    rate_per_second as "ratePerSecond", concurrency, polls_per_second as "pollsPerSecond",
    ${SENDER_STATES} as senders
  from unnest($1::text[]) with ordinality as wanted (name, n) join counterfoil.provider_states using (name)
  order by n`;

const PAUSE = `
  insert into counterfoil.pauses values ($1, $2, counterfoil.now(), $3, $4) on conflict do nothing returning scope`;

/** In the order given. A pause of all dispatch, or of `channel`, shows as a pause of each. */
export async function readProviderStates(db: Queryable, names: string[], channel?: Channel): Promise<ProviderState[]> {
  const readAt = performance.now();
  const states = await db.query<Omit<ProviderState, "readAt">>(READ_STATES, [names, channel ?? ""]);
  return states.map((state) => ({ ...state, readAt }));
}

/** The key is empty for the scope `dispatch`. False when it was paused already. */
export async function pause(
  db: Queryable,
  what: { scope: PauseScope; key: string; actor: string; reason?: string },
): Promise<boolean> {
  return (await db.query(PAUSE, [what.scope, what.key, what.actor, what.reason])).length > 0;
}
