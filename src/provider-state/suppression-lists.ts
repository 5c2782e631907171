// What the sync of providers' suppression lists shares with lifts and with findings.
import type { Config } from "../config/config.js";
import type { Queryable } from "../db/database.js";
import type { NewSuppression } from "../recipients/suppressions.js";

/** Postmark can take a minute to show a lift. */
const LIST_LAG_MS = 120_000;

const NOTE_LIFT = `
  insert into counterfoil.provider_lifts values ($1, $2, $3, counterfoil.now())
  on conflict (address_hash, provider) do update set reasons = excluded.reasons, at = excluded.at`;

const WITHDRAW_LIFT = "delete from counterfoil.provider_lifts where address_hash = $1 and provider = $2";

const RECENT_LIFTS = `
  select address_hash as "addressHash", reasons from counterfoil.provider_lifts
  where provider = $1 and at > counterfoil.from_ms($2)`;

// A sync that read the recent lifts just before one was committed would put that suppression straight back. So a lift
// waits for the pages that syncs are storing, and later pages wait for the lift.
const LOCK_FOR_LIFT = "select pg_advisory_xact_lock('counterfoil.provider_lifts'::regclass::oid::int, 0)";
const LOCK_FOR_SYNC = "select pg_advisory_xact_lock_shared('counterfoil.provider_lifts'::regclass::oid::int, 0)";

const FORGET_LIFTS = "delete from counterfoil.provider_lifts where at < counterfoil.now() - interval '1 day'";

// One failure is often a passing outage, which has findings of its own.
const TROUBLED_SYNCS = `
  select * from (
    select provider, case when failures >= 2 then error end as error,
      case when kept_at > counterfoil.now() - interval '7 days' then kept else 0 end as kept
    from counterfoil.suppression_syncs) syncs
  where error is not null or kept > 0 order by provider`;

export interface SyncTrouble {
  provider: string;
  /** Why its list cannot be read. */
  error: string | null;
  /** How many complaints and opt-outs lately left its list together, and were kept. */
  kept: number;
}

/** The streams that categories name, beside each provider's default one. */
export function configuredStreams({ categories }: Pick<Config, "categories">): string[] {
  return [...new Set(Object.values(categories).flatMap(({ stream }) => stream ?? []))];
}

/** Call it first in a transaction that lifts suppressions and notes the lift. */
export async function holdBackSyncs(tx: Queryable): Promise<void> {
  await tx.query(LOCK_FOR_LIFT);
}

/** Keeps a listing that is under way, or is out of date, from putting the suppression back. */
export async function noteLift(db: Queryable, provider: string, addressHash: Buffer, reasons: string[]): Promise<void> {
  await db.query(NOTE_LIFT, [addressHash, provider, reasons]);
}

export async function withdrawLift(db: Queryable, provider: string, addressHash: Buffer): Promise<void> {
  await db.query(WITHDRAW_LIFT, [addressHash, provider]);
}

/** Leaves out the entries that were lifted here so recently that a listing begun at `listedAt` may still have them. */
export async function withoutRecentLifts(
  db: Queryable,
  provider: string,
  listedAt: number,
  entries: NewSuppression[],
): Promise<NewSuppression[]> {
  await db.query(LOCK_FOR_SYNC);
  const lifts = await db.query<{ addressHash: Buffer; reasons: string[] }>(RECENT_LIFTS, [
    provider,
    listedAt - LIST_LAG_MS,
  ]);
  const reasonsByHash = new Map(lifts.map(({ addressHash, reasons }) => [addressHash.toString("hex"), reasons]));
  return entries.filter(({ addressHash, reason }) => !reasonsByHash.get(addressHash.toString("hex"))?.includes(reason));
}

export async function forgetOldLifts(db: Queryable): Promise<void> {
  await db.query(FORGET_LIFTS);
}

export function readSyncTrouble(db: Queryable): Promise<SyncTrouble[]> {
  return db.query<SyncTrouble>(TROUBLED_SYNCS);
}
