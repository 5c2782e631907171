import type { Queryable, Transaction } from "../db/database.js";
import type { Channel } from "../providers/adapter.js";
import { spellingHashes } from "./spellings.js";

/** Strongest first: the first that applies is the one that a skip names. */
export const SUPPRESSION_REASONS = [
  "complaint",
  "opted_out",
  "hard_bounce",
  "manual",
  "provider_list",
  "soft_bounce",
] as const;
export type SuppressionReason = (typeof SUPPRESSION_REASONS)[number];

export interface NewSuppression {
  channel: Channel;
  /** Null once it has been erased. */
  address: string | null;
  addressHash: Buffer;
  reason: SuppressionReason;
  /** Empty for every stream. */
  stream: string;
  source: string;
  note?: string;
  expiresAt?: number;
}

export interface ActiveSuppression {
  reason: SuppressionReason;
  stream: string;
}

/** The reasons that are the person's own decision, and not a fact about their mailbox or phone. */
export const CHOSEN_REASONS: readonly SuppressionReason[] = ["complaint", "opted_out"];

const TAKES_OVER = `(
  known.reason = any($9::text[]) and known.source like 'provider:%' and excluded.source not like 'provider:%'
  and coalesce(excluded.expires_at > counterfoil.now(), true))`;

// A provider's notice or list cannot bring back an address that was erased. A repeat changes only the expiry,
// except that the shop's record of a person's choice takes over from a provider's, so that no START can lift it.
const ADD = `
  insert into counterfoil.suppressions as known
    (address_hash, channel, reason, stream, address, note, source, created_at, expires_at)
  select distinct on (address_hash, channel, reason, stream)
    address_hash, channel, reason, stream,
    case when source not like 'provider:%'
      or not exists (select from counterfoil.erased_addresses where address_hash = new.address_hash) then address end,
    note, source, counterfoil.now(), counterfoil.from_ms(expires_at)
  from unnest($1::bytea[], $2::text[], $3::text[], $4::text[], $5::text[], $6::text[], $7::text[], $8::float8[])
    as new (address_hash, channel, reason, stream, address, note, source, expires_at)
  order by address_hash, channel, reason, stream, expires_at desc nulls first
  on conflict (address_hash, channel, reason, stream) do update
  set expires_at = case when known.expires_at < coalesce(excluded.expires_at, 'infinity')
      then excluded.expires_at else known.expires_at end,
    source = case when ${TAKES_OVER} then excluded.source else known.source end,
    note = case when ${TAKES_OVER} then excluded.note else known.note end
  where known.expires_at < coalesce(excluded.expires_at, 'infinity') or ${TAKES_OVER}
  returning address_hash as "addressHash", channel, reason, stream, address, source`;

// A provider can take back a person's choice only where a provider reported it.
const LIFT = `
  with forgiven as (
    delete from counterfoil.soft_bounces where address_hash = any($1::bytea[]) and coalesce($3 = 'soft_bounce', true))
  delete from counterfoil.suppressions
  where address_hash = any($1::bytea[]) and channel = $2 and coalesce(reason = $3, true) and coalesce(stream = $4, true)
    and ($5::text not like 'provider:%' or source like 'provider:%' or reason <> all($6::text[]))
  returning reason, stream, address, address_hash as "addressHash"`;

const COUNT_SOFT_BOUNCES = `
  with added as (
    insert into counterfoil.soft_bounces values ($1, $2, counterfoil.now()) on conflict do nothing returning 1)
  select (select count(*) from added) + count(*) as count from counterfoil.soft_bounces
  where address_hash = $1 and at > counterfoil.now() - $3 * interval '1 millisecond'`;

/** Runs inside the transaction that added or lifted the suppressions. */
export type SuppressionListener = (
  tx: Transaction,
  action: "added" | "lifted",
  suppressions: Omit<NewSuppression, "note" | "expiresAt">[],
) => Promise<void>;

/** The one way in and out of the suppression list. */
export class Suppressions {
  private readonly listeners: SuppressionListener[] = [];

  onChange(listener: SuppressionListener): void {
    this.listeners.push(listener);
  }

  /** Gives those that were new, or were extended. */
  async add(tx: Transaction, suppressions: NewSuppression[]): Promise<NewSuppression[]> {
    if (suppressions.length === 0) return [];
    const keys = ["addressHash", "channel", "reason", "stream", "address", "note", "source", "expiresAt"] as const;
    const columns = keys.map((key) => suppressions.map((suppression) => suppression[key]));
    const added = await tx.query<NewSuppression>(ADD, [...columns, CHOSEN_REASONS]);
    if (added.length > 0) for (const listener of this.listeners) await listener(tx, "added", added);
    return added;
  }

  /** Lifts them for every spelling of the address. A reason or stream that is left out matches any. */
  async lift(
    tx: Transaction,
    which: Pick<NewSuppression, "channel" | "address" | "addressHash" | "source"> & Partial<ActiveSuppression>,
  ): Promise<ActiveSuppression[]> {
    const lifted = await tx.query<ActiveSuppression>(LIFT, [
      spellingHashes(which),
      which.channel,
      which.reason,
      which.stream,
      which.source,
      CHOSEN_REASONS,
    ]);
    const described = lifted.map((suppression) => ({ ...which, ...suppression }));
    if (lifted.length > 0) for (const listener of this.listeners) await listener(tx, "lifted", described);
    return lifted;
  }
}

/** Records one, and gives how many the address has had in the window. */
export async function countSoftBounces(
  tx: Queryable,
  addressHash: Buffer,
  attemptId: string,
  windowMs: number,
): Promise<number> {
  const [row] = await tx.query<{ count: number }>(COUNT_SOFT_BOUNCES, [addressHash, attemptId, windowMs]);
  return row?.count ?? 0;
}
