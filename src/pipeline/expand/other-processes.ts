// A process that lacks a channel which others have must not expand as if that channel did not exist.
import type { Transaction } from "../../db/database.js";
import { CHANNELS, type Channel } from "../../providers/adapter.js";

// One that has gone still counts for an hour, since it may only be restarting. One that went before this process
// started does not: that is how a channel is removed on purpose.
const WITH_OTHER_CHANNELS = `
  select channels, alive_until > counterfoil.now() and 'expand' = any(roles) and channels @> $2::text[] as "canTakeOver"
  from counterfoil.workers
  where not channels <@ $2::text[] and alive_until > greatest(
    counterfoil.now() - interval '1 hour', (select started_at from counterfoil.workers where id = $1))`;

export interface OtherProcesses {
  /** The channels that they have and this process lacks. */
  channels: Channel[];
  /** One of them is expanding, and has this process's channels too. */
  canTakeOver: boolean;
}

export async function readOtherProcesses(tx: Transaction, worker: string, own: Channel[]): Promise<OtherProcesses> {
  const others = own.length < CHANNELS.length ? await tx.query<OtherProcesses>(WITH_OTHER_CHANNELS, [worker, own]) : [];
  return {
    channels: CHANNELS.filter(
      (channel) => !own.includes(channel) && others.some((each) => each.channels.includes(channel)),
    ),
    canTakeOver: others.some(({ canTakeOver }) => canTakeOver),
  };
}
